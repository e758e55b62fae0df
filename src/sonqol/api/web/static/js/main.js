// Signs the user in, then shows the view that the address names: `#view` or `#view/argument`.

import { report } from "./core/notices.js";
import { changeLanguage } from "./core/session.js";
import * as past from "./views/history.js";
import * as live from "./views/live.js";
import * as message from "./views/message.js";
import * as settings from "./views/settings.js";
import { requireUser } from "./views/sign-in.js";
import * as signs from "./views/signs.js";
import * as teach from "./views/teach.js";
import * as translate from "./views/translate.js";

const VIEWS = new Map(Object.entries({ translate, message, live, signs, teach, history: past, settings }));
const SIGN_IN = "#sign-in=";
const tabs = document.getElementById("tabs");
let current;

function route({ moveFocus }) {
  const [wanted, argument = ""] = location.hash.slice(1).split("/");
  const name = VIEWS.has(wanted) ? wanted : "translate";
  const section = document.getElementById(`${name}-view`);
  const heading = section.querySelector("h1");
  for (const dialog of document.querySelectorAll("dialog[open]")) dialog.close();
  for (const view of document.querySelectorAll(".view")) view.hidden = view !== section;
  for (const tab of tabs.children) {
    tab.ariaCurrent = tab.hash === `#${name === "message" ? "translate" : name}` ? "page" : null;
  }
  document.title = `${heading.textContent} · Sonqol`;
  current?.hide?.();
  if (moveFocus) {
    heading.focus();
    scrollTo(0, 0);
  }
  current = VIEWS.get(name);
  current.show(decodeURIComponent(argument));
}

/** The secret leaves the address bar, and the browser's history, before it is used. */
function takeToken() {
  if (!location.hash.startsWith(SIGN_IN)) return null;
  const token = location.hash.slice(SIGN_IN.length);
  history.replaceState(null, "", "/");
  return token;
}

document.getElementById("language").onchange = ({ target }) => changeLanguage(target.value).catch(report);
document.getElementById("open-privacy").onclick = () => document.getElementById("privacy").showModal();
// A file dropped beside its place would otherwise replace the page.
window.ondragover = window.ondrop = (event) => event.preventDefault();
window.onhashchange = () => {
  if (location.hash.startsWith(SIGN_IN)) location.reload();
  else if (current) route({ moveFocus: true });
};

const byForm = await requireUser(takeToken());
tabs.hidden = false;
route({ moveFocus: byForm });

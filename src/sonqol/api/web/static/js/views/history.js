import { get } from "../core/api.js";
import { button, el, icon, partsOf } from "../core/dom.js";
import { action } from "../core/notices.js";
import { pagedList } from "../core/paged.js";
import { explain } from "../core/problems.js";
import { _, moment } from "../core/texts.js";
import { countWords, markedSentence } from "../draft/sentence.js";
import { deleteMessage } from "./message.js";

const view = partsOf("history-view");

export const show = pagedList(view, (cursor) => get("/translations", { q: view.search.value, cursor }), row);

function row(message) {
  const doubt = message.words && countWords(message, "doubtful") && _("Doubtful");
  const details = [moment(message.created_at), message.pack, message.video, doubt].filter(Boolean);
  const remove = action(async () => {
    if (!(await deleteMessage(message.id))) return;
    await show();
    view.root.querySelector("h1").focus();
  });
  return el(
    "li",
    {},
    el("a", { href: `#message/${message.id}` }, headline(message), el("span.muted", {}, details.join(" · "))),
    button(".quiet.round", { onclick: remove, "aria-label": _("Delete") }, icon("trash")),
  );
}

function headline(message) {
  if (message.status === "done") return el("b", { lang: message.language }, markedSentence(message));
  if (message.status === "failed") return el("b.failed", {}, explain(message));
  return el("b", {}, _("Reading your signs…"));
}

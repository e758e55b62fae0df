// Tells the user what happened, and asks before anything that cannot be undone.

import { el, fill, partsOf } from "./dom.js";
import { explain } from "./problems.js";

const TOAST_MS = 7000;
const toastLine = document.getElementById("toast");
const confirmation = partsOf("confirm");
let toastTimer;

export function toast(content, kind = "") {
  fill(toastLine, content).className = kind;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => fill(toastLine), TOAST_MS);
}

/** Show an error in `place`, with a `remedy` button, or else in the open dialog, which would cover a toast. */
export function report(error, place, remedy) {
  if (error.name === "AbortError") return;
  if (error.code === "not_signed_in") return location.reload();
  const dialog = document.querySelector("dialog[open]");
  if (place) {
    fill(place, el("span", {}, explain(error)), remedy).scrollIntoView({ block: "nearest" });
    if (!place.closest(".view[hidden]")) return;
  }
  if (dialog) reportIn(dialog, error);
  else toast(explain(error), "error");
}

function reportIn(dialog, error) {
  dialog.querySelector(":scope > .error")?.remove();
  const note = el("p.note.error", { role: "alert" }, explain(error));
  dialog.querySelector(".dialog-head").after(note);
  note.scrollIntoView({ block: "nearest" });
  dialog.addEventListener("close", () => note.remove(), { once: true });
}

/** An event handler that reports its errors, and ignores a second press while it works. */
export function action(work) {
  return async (event) => {
    event.preventDefault();
    const control = event.submitter ?? event.currentTarget;
    if (control.getAttribute("aria-busy")) return;
    control.setAttribute("aria-busy", "true");
    try {
      await work(event);
    } catch (error) {
      report(error);
    } finally {
      control.removeAttribute("aria-busy");
    }
  };
}

/** Whether the user agrees. With `consent`, they must also tick that statement. */
export function confirmed({ title, text, yes, consent, kind = "danger" }) {
  const { root } = confirmation;
  const [tick, statement] = confirmation.consent.children;
  fill(confirmation.title, title);
  fill(confirmation.text, text);
  fill(confirmation.yes, yes).className = kind;
  fill(statement, consent);
  confirmation.consent.hidden = tick.disabled = !consent;
  tick.checked = false;
  root.returnValue = "";
  root.showModal();
  return new Promise((resolve) => {
    root.onclose = () => resolve(root.returnValue === "yes");
  });
}

// Hands text or a file to the user's device.

import { el } from "./dom.js";
import { toast } from "./notices.js";
import { _ } from "./texts.js";

/** Copy an element's text. Where the browser forbids that, select it for the user to copy. */
export async function copy(element) {
  try {
    await navigator.clipboard.writeText(element.value ?? element.textContent);
    toast(_("Copied."));
  } catch {
    if (element.select) element.select();
    else getSelection().selectAllChildren(element);
    toast(_("The text is selected. Copy it from there."));
  }
}

export function save(blob, name) {
  const href = URL.createObjectURL(blob);
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

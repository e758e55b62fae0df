// The signs that the user taught: watch, offer to everyone, withdraw, forget.

import { get, send } from "../core/api.js";
import { button, el, focusKey, icon } from "../core/dom.js";
import { action, confirmed } from "../core/notices.js";
import { onePack } from "../core/packs.js";
import { pagedList } from "../core/paged.js";
import { _ } from "../core/texts.js";
import { lessonDrawing, showSign, still } from "../video/drawn.js";

const SHARING = {
  private: _("Only for you"),
  offered: _("Offered, awaiting approval"),
  approved: _("Shared with everyone"),
  declined: _("Offer declined"),
};

/** Returns the function that loads the list. */
export function lessonList(view, onForgotten) {
  function tile(lesson) {
    const { id, word, sharing } = lesson;
    const drawing = lessonDrawing(id);
    const shared = sharing === "offered" || sharing === "approved";
    const share = action(async () => {
      const changed = await (shared ? send("DELETE", `/lessons/${id}/sharing`) : offer(lesson));
      if (changed) item.replaceWith(tile(changed));
      focusKey(view.list, id);
    });
    const forget = action(async () => {
      if (await forgotten(lesson)) await Promise.all([refresh(), onForgotten()]);
    });
    const watch = () => showSign(word, drawing);
    const item = el(
      "li",
      {},
      button(".tile", { onclick: watch }, still(drawing), el("b", {}, word), el("small", {}, SHARING[sharing])),
      el(
        "div.actions.small",
        { role: "group", "aria-label": word },
        button("", { onclick: share, "data-key": id }, shared ? _("Withdraw") : _("Share")),
        button(".quiet", { onclick: forget, "aria-label": _("Forget") }, icon("trash")),
      ),
    );
    return item;
  }

  const refresh = pagedList(view, (cursor) => get("/lessons", { pack: onePack().name, cursor }), tile);
  return refresh;
}

async function offer({ id, word }) {
  const consent = await confirmed({
    title: _("Offer {word} to everyone?", { word }),
    text: _("If the operator approves, it joins the pack for all users of this server. You can withdraw it at any time."),
    consent: _("I agree that the operator and all users may see this word, and a drawn figure that moves as I did."),
    yes: _("Offer it"),
    kind: "primary",
  });
  return consent && send("PUT", `/lessons/${id}/sharing`, { consent });
}

async function forgotten({ id, word }) {
  const sure = await confirmed({
    title: _("Forget {word}?", { word }),
    text: _("Your example is deleted. If you shared it, it leaves the shared pack too."),
    yes: _("Forget"),
  });
  if (sure) await send("DELETE", `/lessons/${id}`);
  return sure;
}

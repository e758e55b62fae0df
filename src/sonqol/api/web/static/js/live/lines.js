// The sentences of a live session, each ready to fix and to send.

import { button, el, fill, focusKey, icon, keepingFocus } from "../core/dom.js";
import { action } from "../core/notices.js";
import { _ } from "../core/texts.js";
import { Draft } from "../draft/draft.js";
import { notesOn } from "../draft/notes.js";
import { markedSentence } from "../draft/sentence.js";
import { editWord } from "../draft/word-dialog.js";
import { wordChips } from "../draft/words.js";

const MOST_LINES = 30;
const SETTLING_MS = 700;

export class Lines {
  #view;
  #sharing;
  #lines = [];

  constructor(view, sharing) {
    this.#view = view;
    this.#sharing = sharing;
  }

  add(message) {
    const { lines, noneYet } = this.#view;
    const [item, text, sending] = [el("li.stack.tight"), el("div.stack.tight"), el("div.actions.small")];
    const line = { item: fill(item, text, sending), text, sending };
    line.draft = Object.assign(new Draft(message, () => this.#draw(line)), { hasLandmarks: true });
    this.#draw(line);
    this.#lines.push(line);
    if (this.#lines.length > MOST_LINES) this.#lines.shift().item.remove();
    // It appears where the last one was, and must not catch a press on Send that was meant for that.
    sending.inert = true;
    setTimeout(() => (sending.inert = false), SETTLING_MS);
    noneYet.hidden = true;
    lines.prepend(item);
  }

  showSending() {
    for (const line of this.#lines) this.#drawSending(line);
  }

  #draw(line) {
    const { draft, text } = line;
    const open = (index) => editWord(draft, index).then(() => focusKey(text, index));
    const hadFocus = text.contains(document.activeElement);
    fill(
      text,
      el("p.sentence", { lang: draft.message.language }, markedSentence(draft.message)),
      el("ol.words", {}, wordChips(draft, open)),
      notesOn(draft),
    );
    if (hadFocus) focusKey(text, 0);
    this.#drawSending(line);
  }

  #drawSending({ draft, sending }) {
    const { mood, grammar } = draft.message;
    const toggle = (label, pressed, change) => {
      const onclick = action(() => draft.fix(change));
      return button("", { onclick, "aria-pressed": pressed, "data-key": label }, label);
    };
    const shown = this.#sharing.lineOf(draft.message);
    const sent = shown?.confirmed && shown.sentence === draft.message.sentence;
    const onclick = action(() => this.#sharing.confirm(draft.message));
    const send = sent
      ? button(".quiet", { "aria-disabled": true, "data-key": "send" }, icon("check"), _("Sent"))
      : button(".primary", { onclick, "data-key": "send" }, icon("send"), shown ? _("Confirm") : _("Send"));
    keepingFocus(sending, () => fill(
      sending,
      this.#sharing.link && send,
      toggle(_("Question"), mood === "question", { mood: mood === "question" ? "statement" : "question" }),
      toggle(_("Negative"), grammar.negated, { negated: !grammar.negated }),
    ));
  }
}

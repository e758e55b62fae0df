// A message's words, each with how sure it is: as chips, and as spans on the timeline.

import { button, el, icon } from "../core/dom.js";
import { _, percent } from "../core/texts.js";

const STATES = {
  signed: ["check", _("Sure")],
  doubtful: ["question", _("Doubtful")],
  unknown: ["alert", _("Unknown")],
  picked: ["pencil", _("Picked")],
  typed: ["pencil", _("Typed")],
  dropped: ["close", _("Left out")],
};

function stateOf(word) {
  return word.dropped ? "dropped" : word.state;
}

export function isCorrected(word) {
  return word.sign !== null && ["picked", "typed"].includes(word.state);
}

/** A slash between digits, as in 62/70, is part of the word. */
export function splitSynonyms(word) {
  return word.text.split(/(?<!\d)\/|\/(?!\d)/);
}

export function shortName(word) {
  return splitSynonyms(word)[0];
}

export function chipContent(word, lang) {
  const state = stateOf(word);
  const [symbol, label] = STATES[state];
  const sure = ["signed", "doubtful"].includes(state) && ` ${percent(word.choices[0].confidence)}`;
  return [el("b", { lang }, shortName(word)), " ", el("small", {}, icon(symbol), label, sure, word.notation_only && ` · ${_("From a description")}`)];
}

export function wordChips(draft, onOpen) {
  return draft.message.words.map((word, index) => {
    const attributes = { "data-key": index, "aria-haspopup": "dialog", onclick: () => onOpen(index) };
    const chip = button(`.word.state.${stateOf(word)}`, attributes, chipContent(word, draft.wordLanguage));
    return el("li", {}, chip);
  });
}

/** When a word was signed, as `[start, end]` with the clips laid end to end. Null if typed. */
export function timeOf(message, word) {
  if (word.sign === null) return null;
  const before = secondsOf(message.clip_seconds.slice(0, word.clip));
  const { start, end } = message.signs[word.sign];
  return [before + start, before + end];
}

export function wordSpans(message) {
  const share = (seconds) => `${(100 * seconds) / secondsOf(message.clip_seconds)}%`;
  return message.words.filter((word) => word.sign !== null).map((word) => {
    const [start, end] = timeOf(message, word);
    const span = el(`div.state.${stateOf(word)}`, {}, shortName(word));
    Object.assign(span.style, { left: share(start), width: share(end - start) });
    return span;
  });
}

function secondsOf(clips) {
  return clips.reduce((total, seconds) => total + seconds, 0);
}

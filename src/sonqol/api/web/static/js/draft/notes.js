// What the signer should know before they trust a sentence.

import { config } from "../core/config.js";
import { button, el } from "../core/dom.js";
import { action } from "../core/notices.js";
import { _, percent } from "../core/texts.js";
import { countWords } from "./sentence.js";
import { isCorrected, shortName } from "./words.js";

const ASSUMED = {
  past: _("past tense"),
  present: _("present tense"),
  future: _("future tense"),
  my: _("I, or mine"),
  our: _("we, or ours"),
  your: _("you, or yours"),
  their: _("they, or theirs"),
  none: _("nobody's"),
  request: _("a request"),
  feminine: _("feminine"),
  masculine: _("masculine"),
};

export function notesOn(draft) {
  const { message } = draft;
  if (message.writer === "typed") return [createWordingNote(draft)];
  const notices = Object.fromEntries(message.notices.map(({ kind, detail }) => [kind, detail]));
  const notationCount = message.words.filter((word) => word.notation_only && !word.dropped).length;
  const [unknown, doubtful] = ["unknown", "doubtful"].map((state) => countWords(message, state));
  const unsurePack = message.pack_confidence < config.doubtful;
  const packGuess = { pack: message.pack, sure: unsurePack && percent(message.pack_confidence) };
  return [
    unknown && note(".error", _("Unknown signs: {count}. Each stays a gap until you pick or type its word.", { count: unknown })),
    notices.mostly_unknown && note(".error", el("span", {}, _("Most of these signs are unknown.")), el("a.button", { href: "#teach" }, _("Teach a sign"))),
    notationCount && note(".warning", _("Signs known only from a dictionary's description: {count}. Check them.", { count: notationCount })),
    doubtful && note(".warning", _("Doubtful signs: {count}. Check them before you use the sentence.", { count: doubtful })),
    unsurePack && note(".warning", _("The pack {pack} is a guess ({sure}). If it is wrong, choose yours and sign again.", packGuess)),
    ...assumptions(draft),
    ...listAlternatives(draft),
    notices.untranslated_words && note(".warning", _("Left untranslated: {words}", { words: notices.untranslated_words })),
    message.writer === "words" && note("", _("These are your words in signing order. No grammar was applied.")),
    message.writer === "llm" && note("", _("A language model wrote this. Check that it says only what you signed.")),
    message.original && note("", _("Translated from: {text}", { text: message.original })),
    message.back_translation && note("", _("Translated back, it says: {text}", { text: message.back_translation })),
    ...offersToRemember(draft),
  ];
}

function note(kind, ...content) {
  return el(`p.note${kind}`, {}, ...content);
}

function assumptions(draft) {
  return (draft.message.assumed ?? []).map(({ feature, value, word }, index) => {
    const text = _("Assumed in “{word}”, not signed: {what}.", { word, what: ASSUMED[value] ?? value });
    const onclick = action(() => draft.fix({ confirm: [index] }));
    const otherGender = value === "feminine" ? "masculine" : "feminine";
    const changeGender = feature === "gender" && button("", { onclick: action(() => draft.fix({ gender: otherGender })) }, ASSUMED[otherGender]);
    return note(".warning", el("span", {}, text), button("", { onclick }, _("That's right")), changeGender);
  });
}

function listAlternatives(draft) {
  return draft.message.alternatives.map(({ text }, index) => {
    const onclick = action(() => draft.fix({ alternative: index }));
    return note("", el("span", {}, _("Or did you mean:")), button("", { onclick }, text));
  });
}

function createWordingNote(draft) {
  const onclick = action(() => draft.fix({ sentence: null }));
  return note("", el("span", {}, _("You typed this text.")), button("", { onclick }, _("Back to the signs")));
}

function offersToRemember(draft) {
  return draft.message.words.map((word, index) => {
    if (!isCorrected(word) || !draft.canRemember(word)) return null;
    const onclick = action(() => draft.remember(index));
    const name = el("b", { lang: draft.wordLanguage }, shortName(word));
    return note("", name, button("", { onclick }, _("Remember how I sign this")));
  });
}

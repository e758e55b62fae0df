// Fixes one word: another candidate, a synonym, a typed word, or none.

import { button, el, fill, partsOf } from "../core/dom.js";
import { action } from "../core/notices.js";
import { _, percent } from "../core/texts.js";
import { moving, signDrawing } from "../video/drawn.js";
import { isCorrected, splitSynonyms } from "./words.js";

const dialog = partsOf("word");
const adding = partsOf("add-word");
const wording = partsOf("wording");
const ROLES = { subject: _("Does it"), object: _("Receives it"), addressee: _("Is addressed") };

/** Resolves when the dialog closes. */
export function editWord(draft, index) {
  const word = draft.message.words[index];
  const signed = word.sign !== null;

  async function apply(fix) {
    await draft.fix({ words: [{ index, ...fix }] });
    dialog.root.close();
  }

  const on = (fix) => action(() => apply(fix));
  fill(dialog.title, word.state === "unknown" ? _("Which sign was this?") : word.text);
  fill(dialog.about, signed && _("Pick the sign that you meant."));
  fill(dialog.choices, word.choices.map((choice, place) => {
    return choiceTile(draft, word, choice, on({ action: "pick", choice: place }));
  }));
  const synonyms = splitSynonyms(word);
  fill(dialog.synonyms, synonyms.length > 1 && synonyms.map((text) => {
    return button("", { lang: draft.wordLanguage, onclick: on({ action: "type", text }) }, text);
  }));
  fill(dialog.structure, !word.dropped && createStructureButtons(draft.message, index, on));
  dialog.typing.reset();
  dialog.typing.onsubmit = action(({ submitter }) => {
    return apply({ action: submitter.value, text: dialog.typing.elements.text.value });
  });
  dialog.about.hidden = dialog.choices.hidden = !signed;
  dialog.remember.hidden = !draft.canRemember(word);
  dialog.remember.onclick = action(async () => {
    await draft.remember(index);
    dialog.root.close();
  });
  dialog.drop.hidden = word.dropped || draft.message.words.filter((each) => !each.dropped).length < 2;
  dialog.drop.onclick = on({ action: "drop" });
  dialog.restore.hidden = !word.dropped && !isCorrected(word);
  dialog.restore.onclick = on({ action: "restore" });
  dialog.root.showModal();
  return new Promise((resolve) => {
    dialog.root.onclose = () => {
      if (!dialog.root.open) fill(dialog.choices);
      resolve();
    };
  });
}

/** The word's position, its role in the clause, and whether a sentence starts with it. */
function createStructureButtons({ words, sentences, grammar, writer }, index, on) {
  const create = (label, fix, pressed) => button("", { onclick: on(fix), "aria-pressed": pressed }, label);
  const chosenRole = grammar.choices.find(({ source }) => source === index)?.participant;
  const startsSentence = sentences.some((sentence) => sentence.words[0] === index);
  return [
    index > 0 && create(_("Move earlier"), { action: "move", to: index - 1 }),
    index < words.length - 1 && create(_("Move later"), { action: "move", to: index + 1 }),
    index > 0 && !startsSentence && create(_("Start a new sentence here"), { action: "split" }),
    index > 0 && startsSentence && create(_("Join to the sentence before"), { action: "join" }),
    ...Object.entries(writer === "words" ? {} : ROLES).map(([role, label]) => {
      return create(label, { action: "role", role: role === chosenRole ? null : role }, role === chosenRole);
    }),
  ];
}

function choiceTile(draft, word, choice, onclick) {
  const text = choice.words.join("/");
  const tile = button(
    ".tile",
    { onclick, "aria-pressed": text === word.text && !word.dropped },
    moving(signDrawing(draft.message.pack, text)),
    el("b", { lang: draft.wordLanguage }, choice.words.slice(0, 3).join(" / ")),
    " ",
    el("small", {}, percent(choice.confidence), choice.notation_only && ` · ${_("From a description")}`),
  );
  return el("li", {}, tile);
}

export function addWord(draft) {
  adding.typing.reset();
  adding.typing.onsubmit = action(async () => {
    const { value: text } = adding.typing.elements.text;
    await draft.fix({ words: [{ action: "insert", index: draft.message.words.length, text }] });
    adding.root.close();
  });
  adding.root.showModal();
  return new Promise((resolve) => (adding.root.onclose = resolve));
}

export function editWording(draft) {
  const { text } = wording.typing.elements;
  text.value = draft.message.sentence;
  text.lang = draft.message.language;
  wording.typing.onsubmit = action(async () => {
    if (text.value.trim() && text.value !== draft.message.sentence) await draft.fix({ sentence: text.value });
    wording.root.close();
  });
  wording.root.showModal();
}

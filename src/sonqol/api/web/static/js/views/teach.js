import { get } from "../core/api.js";
import { button, el, fill, keepingFocus, partsOf } from "../core/dom.js";
import { action, report } from "../core/notices.js";
import { onePack, showPackChoice } from "../core/packs.js";
import { _ } from "../core/texts.js";
import { Capture } from "../video/capture.js";
import { lessonList } from "./lessons.js";

const WORDS_OFFERED = 14;
const view = partsOf("teach-view");
const { word: wordField, part_of_speech: kindField } = view.form.elements;
const refreshLessons = lessonList(view, refreshNeeded);
let missing = [];
let setupWords = [];

const capture = new Capture(view, {
  request() {
    if (setupWords.length) return { path: "/teachings", query: { pack: onePack().name, word: setupWords } };
    if (!view.form.reportValidity()) return null;
    const query = { pack: onePack().name, word: wordField.value, part_of_speech: kindField.value };
    return { path: "/teachings", query };
  },
  done({ taught }) {
    const { word, lookalike } = taught;
    fill(
      view.outcome,
      el("p.note", {}, _("Learned: {word}. It works in your next video.", { word })),
      lookalike && el("p.note.warning", {}, _("It looks like the sign for {other}, so the two may be mixed up.", {
        other: lookalike.words.join("/"),
      })),
    );
    const place = missing.findIndex((needed) => needed.word === wordField.value);
    askFor(place < 0 ? {} : (missing[place + 1] ?? {}));
    refreshLessons();
    refreshNeeded();
  },
});

view.form.onsubmit = (event) => {
  event.preventDefault();
  view.capture.querySelector(".actions:not([hidden]) button").focus();
};
wordField.oninput = markAsked;

function askFor({ word = "", part_of_speech: kind }) {
  wordField.value = word;
  kindField.value = kind ?? "";
  markAsked();
}

view.setup.onclick = action(async () => {
  const words = await get(`/packs/${encodeURIComponent(onePack().name)}/setup-words`);
  askFor({});
  setupWords = words;
  const list = el("ol", { lang: onePack().word_language }, words.map((word) => el("li", {}, word)));
  const instruction = _("Sign these words in one video, in order. Lower your hands for a second after each.");
  fill(view.outcome, words.length ? [el("p.note", {}, instruction), list] : el("p.note", {}, _("No suggested words are left for this pack.")));
  fill(view.asked, words.join(" · "));
});

function markAsked() {
  if (setupWords.length && view.outcome.querySelector("ol")) fill(view.outcome);
  setupWords = [];
  fill(view.asked, wordField.value);
  for (const chip of view.missing.children) {
    chip.setAttribute("aria-pressed", chip.textContent === wordField.value);
  }
}

async function refreshNeeded() {
  const pack = onePack();
  const words = await get(`/packs/${encodeURIComponent(pack.name)}/core-words`).catch(report);
  if (!words || pack !== onePack()) return;
  const unknown = words.filter((word) => !word.known);
  missing = [...unknown, ...words.filter((word) => word.known && !word.recorded)];
  view.needed.hidden = missing.length === 0;
  const known = words.length - unknown.length;
  fill(view.tally, _("{known} of {all} known", { known, all: words.length }));
  view.known.value = known / words.length || 0;
  const chips = missing.slice(0, WORDS_OFFERED).map((needed) => {
    const onclick = () => {
      askFor(needed);
      view.form.scrollIntoView({ block: "nearest" });
    };
    return button("", { lang: pack.word_language, "data-key": needed.word, onclick }, needed.word);
  });
  keepingFocus(view.missing, () => fill(view.missing, chips));
  if (!setupWords.length) markAsked();
}

export function show(word) {
  if (word) askFor({ word });
  showPackChoice(view, () => {
    wordField.lang = view.asked.lang = onePack().word_language;
    setupWords = [];
    fill(view.outcome);
    refreshLessons();
    refreshNeeded();
  });
}

export function hide() {
  capture.rest();
}

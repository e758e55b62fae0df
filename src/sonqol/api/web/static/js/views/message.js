import { follow, get, getFile, isFinished, send } from "../core/api.js";
import { button, el, fill, focusKey, icon, keepingFocus, partsOf } from "../core/dom.js";
import { copy, save } from "../core/handover.js";
import { action, confirmed, report } from "../core/notices.js";
import { aboutPack } from "../core/pack-texts.js";
import { packNamed } from "../core/packs.js";
import { _ } from "../core/texts.js";
import { Draft } from "../draft/draft.js";
import { showGrammar } from "../draft/grammar.js";
import { notesOn } from "../draft/notes.js";
import { markedSentence } from "../draft/sentence.js";
import { Voice } from "../draft/voice.js";
import { addWord, editWord, editWording } from "../draft/word-dialog.js";
import { timeOf, wordChips, wordSpans } from "../draft/words.js";
import { Player } from "../video/player.js";

const SIBLING_LANGUAGES = { kk: "ru", ru: "kk" };
const view = partsOf("message-view");
const large = partsOf("large");
const player = new Player(view, markCurrentWord);
const voice = new Voice(view);
let kept = {};
let draft, visit;

/** The newest message's videos stay in this tab, because the server deletes its copy. */
export function keepVideos(id, videos) {
  kept = { [id]: videos };
}

export async function show(id) {
  const { signal } = (visit = new AbortController());
  view.draft.hidden = true;
  fill(view.state).className = "note";
  try {
    const message = await finishedMessage(`/translations/${encodeURIComponent(id)}`, signal);
    const opened = (draft = new Draft(message, () => opened === draft && redraw()));
    fill(view.about, aboutPack(packNamed(message.pack)));
    view.saveSubtitles.hidden = message.signs.length === 0;
    redraw();
    view.draft.hidden = false;
    opened.hasLandmarks = await player.load(message, kept[id]);
    if (opened === draft) fill(view.notes, notesOn(draft));
  } catch (error) {
    if (signal.aborted) return;
    view.state.className = "note error";
    report(error, view.state);
  }
}

export function hide() {
  visit.abort();
  draft = null;
  player.unload();
  voice.forget();
}

async function finishedMessage(path, signal) {
  let message = await get(path);
  if (!isFinished(message)) {
    message = await follow(path, () => fill(view.state, _("Reading your signs…")), signal);
  }
  signal.throwIfAborted();
  fill(view.state);
  if (message.status === "failed") throw message;
  return message;
}

function redraw() {
  const { message } = draft;
  voice.forget();
  fill(view.sentence, markedSentence(message)).lang = message.language;
  const answeredNote = view.notes.contains(document.activeElement);
  fill(view.notes, notesOn(draft));
  if (answeredNote) view.speak.focus();
  view.switchLanguage.hidden = !(message.language in SIBLING_LANGUAGES) || message.writer === "typed";
  fill(view.spans, wordSpans(message));
  const onclick = () => addWord(draft).then(() => focusKey(view.words, "add"));
  const add = el("li", {}, button(".quiet", { onclick, "data-key": "add" }, icon("plus"), _("Add a word")));
  keepingFocus(view.words, () => fill(view.words, wordChips(draft, openWord), add));
  showGrammar(view.grammar, draft);
}

async function openWord(index) {
  const time = timeOf(draft.message, draft.message.words[index]);
  player.pause();
  if (time) player.seek((time[0] + time[1]) / 2);
  await editWord(draft, index);
  focusKey(view.words, index);
}

function markCurrentWord(now) {
  view.words.querySelectorAll(".word").forEach((chip, index) => {
    const time = timeOf(draft.message, draft.message.words[index]);
    chip.classList.toggle("current", Boolean(time) && time[0] <= now && now <= time[1]);
  });
}

view.speak.onclick = action(() => voice.play(draft));
view.editWording.onclick = () => editWording(draft);
view.switchLanguage.onclick = action(() => draft.fix({ to: draft.message.original ? null : SIBLING_LANGUAGES[draft.message.language] }));
view.copy.onclick = () => copy(view.sentence);
view.enlarge.onclick = () => {
  fill(large.text, markedSentence(draft.message)).lang = draft.message.language;
  large.root.showModal();
};
view.saveVoice.onclick = action(async () => save(await getFile(`${draft.path}/voice`), "sonqol.ogg"));
view.saveSubtitles.onclick = action(async () => save(await getFile(`${draft.path}/subtitles`), "sonqol.vtt"));
view.delete.onclick = action(async () => {
  if (await deleteMessage(draft.message.id)) location.hash = "history";
});

/** Resolves to whether the user went through with it. */
export async function deleteMessage(id) {
  const sure = await confirmed({
    title: _("Delete this message?"),
    text: _("This cannot be undone."),
    yes: _("Delete"),
  });
  if (sure) await send("DELETE", `/translations/${id}`);
  return sure;
}

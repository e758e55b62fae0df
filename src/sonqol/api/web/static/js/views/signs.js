import { get } from "../core/api.js";
import { config } from "../core/config.js";
import { button, el, fill, partsOf } from "../core/dom.js";
import { onePack, showPackChoice } from "../core/packs.js";
import { pagedList } from "../core/paged.js";
import { _ } from "../core/texts.js";
import { showSign, signDrawing, still, teachAddress } from "../video/drawn.js";

const PAGE_SIZE = 36;
const view = partsOf("signs-view");
const refresh = pagedList(view, load, tile);
view.topic.onchange = refresh;

function load(cursor) {
  const q = view.search.value.trim();
  view.teach.href = teachAddress(q);
  const query = { q, topic: view.topic.value, cursor, limit: PAGE_SIZE };
  return get(`/packs/${encodeURIComponent(onePack().name)}/signs`, query);
}

function tile(sign) {
  const pack = onePack();
  const drawing = signDrawing(pack.name, sign.word);
  const [word, ...synonyms] = sign.words;
  const origin = (sign.personal && _("Taught by you")) || (sign.shared && _("Shared by a signer"));
  const note = sign.notation_only && _("Drawn from a description, with no real example yet");
  const action = sign.examples
    ? { "aria-haspopup": "dialog", onclick: () => showSign(sign.word, drawing, note) }
    : { onclick: () => (location.hash = teachAddress(sign.word)) };
  return el("li", {}, button(
    ".tile",
    action,
    sign.examples ? still(drawing) : el("small.placeholder", {}, _("No example to show yet. Press to teach it.")),
    el("b", { lang: pack.word_language }, word),
    synonyms.length && el("small", { lang: pack.word_language }, synonyms.slice(0, 4).join(", ")),
    origin && el("small", {}, origin),
    note && el("small", {}, note),
  ));
}

export function show() {
  showPackChoice(view, () => {
    const { topics } = onePack();
    const selected = view.topic.value;
    const options = topics
      .map((topic) => new Option(config.topics[topic] ?? topic, topic, false, topic === selected))
      .sort((first, second) => first.text.localeCompare(second.text));
    fill(view.topic, new Option(_("All topics"), ""), options);
    view.topic.hidden = topics.length === 0;
    refresh();
  });
}

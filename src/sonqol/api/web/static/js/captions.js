// The captions-only page, for the other side of a call. The link's secret is its fragment.

import { openSocket } from "./core/api.js";
import { el, fill } from "./core/dom.js";
import { _ } from "./core/texts.js";
import { markedSentence } from "./draft/sentence.js";

const RETRY_MS = 3000;
const [status, list, signing] = ["status", "lines", "signing"].map((id) => document.getElementById(id));
let drawn = new Map();

function connect() {
  const socket = openSocket("/live/captions/watch");
  let ended = false;
  socket.onopen = () => socket.send(location.hash.slice(1));
  socket.onmessage = ({ data }) => {
    const event = JSON.parse(data);
    ended = event.code === "not_found";
    if (event.type === "captions") show(event);
  };
  socket.onclose = () => {
    if (ended) show({ lines: [], signing: [] });
    else setTimeout(connect, RETRY_MS);
    fill(status, ended ? _("This link has ended. Ask for a new one.") : _("Connection lost. Trying again…"));
  };
}

function show(captions) {
  const text = _("Connected. The signer's sentences appear here.");
  if (status.textContent !== text) fill(status, text);
  // Lines that did not change keep their elements, or a screen reader would read them again.
  const keys = captions.lines.map((line) => JSON.stringify(line));
  for (const [key, item] of drawn) if (!keys.includes(key)) item.remove();
  drawn = new Map(keys.map((key, place) => [key, drawn.get(key) ?? lineOf(captions.lines[place])]));
  [...drawn.values()].forEach((item, place) => {
    if (list.children[place] !== item) list.insertBefore(item, list.children[place] ?? null);
  });
  fill(signing, captions.signing.length && `${captions.signing.join(" ")} …`);
  signing.scrollIntoView();
}

function lineOf(line) {
  const doubt = line.doubtful.length && _("Doubtful: {words}", { words: line.doubtful.join(", ") });
  const warnings = [!line.confirmed && _("Not checked by the signer."), doubt].filter(Boolean);
  const sentence = el("span", { lang: line.language }, markedSentence(line));
  return el("li", {}, sentence, warnings.length && el("small", {}, warnings.join(" ")));
}

window.onhashchange = () => location.reload();
connect();

import { Problem } from "../core/api.js";
import { config } from "../core/config.js";
import { el, enter, fill, partsOf } from "../core/dom.js";
import { action, report } from "../core/notices.js";
import { onePack, showPackChoice } from "../core/packs.js";
import { _ } from "../core/texts.js";
import { chipContent } from "../draft/words.js";
import { Lines } from "../live/lines.js";
import { Sharing } from "../live/sharing.js";
import { Stream } from "../live/stream.js";
import { Camera } from "../video/camera.js";
import { drawLook } from "../video/overlay.js";

const ADVICE = {
  no_person: _("Keep your face, shoulders and hands in view."),
  too_dark: config.advice.too_dark,
};
// There the sentences are under the camera, and both must be in view.
const narrow = matchMedia("(max-width: 48rem)");
const view = partsOf("live-view");
const camera = new Camera(view.camera, stop);
const sharing = new Sharing(view, () => lines.showSending());
const lines = new Lines(view, sharing);
let stream = null;

async function start() {
  fill(view.problem);
  fill(view.words);
  try {
    await camera.open();
  } catch (error) {
    return stop(error);
  }
  fill(view.status, _("Starting… Wait before you sign."));
  enter(view.capture, "starting");
  view.capture.scrollIntoView({ block: narrow.matches ? "start" : "nearest" });
  const mine = (stream = new Stream(view.camera, onePack().name, {
    ready: () => stream === mine && enter(view.capture, "running"),
    look: showLook,
    sentence({ translation }) {
      lines.add(translation);
      if (sharing.link) sharing.refresh();
    },
    end: (problem) => stream === mine && stop(problem ?? new Problem("live_failed")),
  }));
}

function stop(problem) {
  stream?.finish();
  stream = null;
  camera.close();
  enter(view.capture, "idle");
  if (problem) report(problem, view.problem);
}

function showLook(look) {
  drawLook(view.overlay, view.camera.videoWidth / view.camera.videoHeight || 1, look);
  const pace = stream?.isSlow ? _("The server or the connection is slow. Signs may be misread.") : _("Live");
  const status = ADVICE[look.problem] ?? pace;
  if (view.status.textContent !== status) fill(view.status, status);
  fill(view.words, look.words.map((word, index) => {
    const tentative = index < look.settled ? "" : ".tentative";
    return el(`li.word.state.${word.state}${tentative}`, {}, chipContent(word, onePack().word_language));
  }));
}

view.start.onclick = action(start);
view.stop.onclick = () => stop();
view.reset.onclick = () => stream?.reset();
document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape" && !document.querySelector("dialog[open]")) stream?.reset();
});

export function show() {
  showPackChoice(view, stop);
  sharing.refresh();
}

export const hide = stop;

// The drawn signer.

import { address } from "../core/api.js";
import { el, fill, partsOf } from "../core/dom.js";
import { _ } from "../core/texts.js";

const playsMp4 = el("video").canPlayType('video/mp4; codecs="avc1.42E01E"');
const calm = matchMedia("(prefers-reduced-motion: reduce)");
const dialog = partsOf("sign");

export const VIDEO_FORMAT = playsMp4 ? "mp4" : "webm";

/** A drawing is a function from a format to its address. */
export function signDrawing(pack, word) {
  return (format) => address(`/packs/${encodeURIComponent(pack)}/preview`, { word, format });
}

export function lessonDrawing(id) {
  return (format) => address(`/lessons/${id}/preview`, { format });
}

export function still(drawing) {
  return el("img", { src: drawing("png"), alt: "", loading: "lazy", width: 240, height: 240 });
}

export function moving(drawing, attributes = { "aria-hidden": true }) {
  const video = el("video", { poster: drawing("png"), src: drawing(VIDEO_FORMAT), ...attributes });
  return Object.assign(video, { muted: true, loop: true, playsInline: true, autoplay: !calm.matches });
}

export function showSign(word, drawing, note) {
  const video = moving(drawing, { controls: "", "aria-label": _("The sign for {word}", { word }) });
  const pace = () => (video.playbackRate = video.defaultPlaybackRate = dialog.slow.checked ? 0.5 : 1);
  dialog.slow.onchange = pace;
  pace();
  fill(dialog.title, word);
  fill(dialog.figure, video, note && el("p.muted", {}, note));
  dialog.teach.href = teachAddress(word);
  dialog.teach.onclick = () => dialog.root.close();
  dialog.root.onclose = () => dialog.root.open || fill(dialog.figure);
  dialog.root.showModal();
}

export function teachAddress(word) {
  return `#teach/${encodeURIComponent(word)}`;
}

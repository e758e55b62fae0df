// Plays a message's clips in turn, with the tracked hands over them.
// The server keeps no video, so later on, or for a file that the browser cannot play,
// only the hands are shown.

import { get } from "../core/api.js";
import { fill, icon } from "../core/dom.js";
import { _ } from "../core/texts.js";
import { drawLook, lookAt } from "./overlay.js";

export class Player {
  #parts;
  #onTime;
  #clips = [];
  #clip;
  #time = 0;
  #frame = null;

  constructor(parts, onTime) {
    this.#parts = parts;
    this.#onTime = onTime;
    parts.toggle.onclick = () => (this.#frame ? this.pause() : this.play());
    parts.seek.oninput = () => {
      this.pause();
      this.seek(parts.seek.valueAsNumber);
    };
    parts.video.onloadeddata = parts.video.onerror = () => this.#showVideo();
    this.pause();
  }

  get #length() {
    return Number(this.#parts.seek.max);
  }

  /** Resolves to whether the server still has the landmarks. */
  async load(message, videos = []) {
    this.unload();
    let start = 0;
    const clips = message.clip_seconds.map((seconds, index) => {
      start += seconds;
      return { start: start - seconds, url: videos[index] && URL.createObjectURL(videos[index]) };
    });
    this.#clips = clips;
    this.#parts.seek.max = start;
    const path = `/translations/${message.id}/landmarks`;
    const gone = (error) => (error.code === "not_found" ? null : Promise.reject(error));
    await Promise.all(
      clips.map(async (clip, index) => (clip.landmarks = await get(path, { clip: index }).catch(gone))),
    );
    const kept = clips.length > 0 && clips.every((clip) => clip.landmarks);
    if (kept && clips === this.#clips) {
      this.#parts.player.hidden = false;
      const [first] = message.signs;
      this.seek((first.start + first.end) / 2);
    }
    return kept;
  }

  unload() {
    this.pause();
    for (const { url } of this.#clips) URL.revokeObjectURL(url);
    this.#clips = [];
    this.#clip = null;
    this.#parts.player.hidden = true;
  }

  seek(time) {
    if (this.#parts.player.hidden) return;
    this.#moveTo(time);
    this.#parts.video.currentTime = time - this.#clip.start;
  }

  play() {
    const { video } = this.#parts;
    if (this.#time >= this.#length) this.seek(0);
    let last = performance.now();
    const step = (now) => {
      const following = !video.hidden && !video.ended;
      // A refusal to play is harmless: the next frame asks again.
      if (following && video.paused) video.play().catch(() => {});
      const elapsed = Math.max(0, now - last) / 1000;
      last = now;
      this.#moveTo(following ? this.#clip.start + video.currentTime : this.#time + elapsed);
      if (this.#time >= this.#length) this.pause();
      else this.#frame = requestAnimationFrame(step);
    };
    this.#frame = requestAnimationFrame(step);
    this.#label("pause", _("Pause"));
  }

  pause() {
    cancelAnimationFrame(this.#frame);
    this.#frame = null;
    this.#parts.video.pause();
    this.#label("play", _("Play the video"));
  }

  #moveTo(time) {
    const { video, overlay, seek } = this.#parts;
    const clip = this.#clips.findLast(({ start }) => start <= time);
    if (clip !== this.#clip) {
      this.#clip = clip;
      if (clip.url) video.src = clip.url;
      else video.removeAttribute("src");
      video.load();
      this.#showVideo();
    }
    this.#time = seek.value = time;
    drawLook(overlay, clip.landmarks.aspect, lookAt(clip.landmarks, time - clip.start));
    this.#onTime(time);
  }

  #showVideo() {
    const { video, noVideo } = this.#parts;
    const unplayable = video.error || (video.readyState > 0 && !video.videoWidth);
    video.hidden = !this.#clip?.url || Boolean(unplayable);
    noVideo.hidden = !video.hidden;
  }

  #label(symbol, text) {
    fill(this.#parts.toggle, icon(symbol)).setAttribute("aria-label", text);
  }
}

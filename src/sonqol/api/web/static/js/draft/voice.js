// Plays a sentence aloud, and shows each step of that to someone who cannot hear it.

import { getFile } from "../core/api.js";
import { fill } from "../core/dom.js";
import { _ } from "../core/texts.js";

export class Voice {
  #parts;
  #audio = new Audio();
  #loaded = false;
  #turn = 0;

  constructor(parts) {
    this.#parts = parts;
    const audio = this.#audio;
    audio.onplaying = () => this.#say(_("Speaking…"), { playing: true });
    audio.ontimeupdate = () => (parts.spoken.value = audio.currentTime / audio.duration || 0);
    audio.onended = () => this.#say(_("Played to the end. Check that the volume is up."));
  }

  async play(draft) {
    const turn = this.#turn;
    if (!this.#loaded) {
      this.#say(_("Making the voice…"));
      const voice = await getFile(`${draft.path}/voice`).finally(() => this.#say(""));
      // The sentence was changed meanwhile, and the old one must not be spoken.
      if (turn !== this.#turn) return;
      this.#audio.src = URL.createObjectURL(voice);
      this.#loaded = true;
    }
    this.#audio.currentTime = 0;
    await this.#audio.play().catch(({ name }) => {
      if (name === "NotAllowedError") this.#say(_("The voice is ready. Press again to play it."));
      else if (name !== "AbortError") this.#say(_("Nothing was played. This browser cannot play the voice."));
    });
  }

  forget() {
    this.#turn++;
    this.#audio.pause();
    URL.revokeObjectURL(this.#audio.src);
    this.#loaded = false;
    this.#say("");
  }

  #say(text, { playing = false } = {}) {
    fill(this.#parts.speakingText, text);
    this.#parts.spoken.hidden = !playing;
  }
}

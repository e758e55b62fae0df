// A message that the signer is fixing.

import { get, send } from "../core/api.js";
import { toast } from "../core/notices.js";
import { _ } from "../core/texts.js";

export class Draft {
  #onChange;
  #queue = Promise.resolve();
  #remembered = new Map();
  /** Whether the server still has the landmarks, which remembering a sign needs. */
  hasLandmarks = false;

  constructor(message, onChange) {
    this.message = message;
    this.#onChange = onChange;
  }

  get path() {
    return `/translations/${this.message.id}`;
  }

  /** The language of the words, which a translated sentence no longer tells. */
  get wordLanguage() {
    return this.message.original ? "" : this.message.language;
  }

  /** Fixes go one at a time, each with the revision that the one before it made. */
  fix(change) {
    const seen = this.message;
    const isIndexed = "confirm" in change || "alternative" in change;
    // An index into `assumed` or `alternatives` would name another item after an earlier fix.
    const fixed = this.#queue.then(() => (isIndexed && seen !== this.message) || this.#apply(change));
    const queue = (this.#queue = fixed.catch(() => {}));
    // Showing an earlier answer would undo, on screen, the choices that are still on their way.
    return fixed.finally(() => queue === this.#queue && this.#onChange());
  }

  canRemember(word) {
    const named = word.sign !== null && word.state !== "unknown" && !word.dropped;
    return this.hasLandmarks && named && this.#remembered.get(word.sign) !== word.text;
  }

  async remember(index) {
    const { sign, text } = this.message.words[index];
    const { word } = await send("POST", `${this.path}/words/${index}/remember`);
    this.#remembered.set(sign, text);
    toast(_("Remembered: this is how you sign {word}.", { word }));
    this.#onChange();
  }

  async #apply(change) {
    try {
      this.message = await send("PATCH", this.path, { ...change, revision: this.message.revision });
    } catch (error) {
      if (error.code === "conflict") this.message = await get(this.path);
      throw error;
    }
  }
}

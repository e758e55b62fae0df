// A sentence, with its gaps and assumed grammar marked.

import { config } from "../core/config.js";
import { el } from "../core/dom.js";

/** Nodes whose text is exactly the sentence. */
export function markedSentence({ sentence, assumed = [] }) {
  const words = new Set(assumed.map(({ word }) => word).filter(Boolean));
  const escaped = (text) => text.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&");
  const whole = [...words].map((word) => `(?<!\\p{L})${escaped(word)}(?!\\p{L})`);
  const marks = new RegExp(`(${[escaped(config.gap), ...whole].join("|")})`, "u");
  return sentence.split(marks).map((piece, place) => {
    if (place % 2 === 0) return piece;
    return el(piece === config.gap ? "mark.gap" : "mark.assumed", {}, piece);
  });
}

export function countWords(message, state) {
  return message.words.filter((word) => word.state === state && !word.dropped).length;
}

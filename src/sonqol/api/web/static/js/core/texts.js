// Texts, numbers and dates in the page's language.

import { config, language } from "./config.js";

const messages = new Map(Object.entries(config.messages));

/** The translation of an English text, with each `{name}` filled in. */
export function _(english, values = {}) {
  return (messages.get(english) ?? english).replace(/\{(\w+)\}/g, (all, name) => values[name] ?? all);
}

/** Rounded down, so that no sign looks surer than it is, and none looks certain. */
export function percent(share) {
  const whole = Math.min(99, Math.floor(share * 100 + 1e-6));
  return (whole ? "" : "<") + ((whole || 1) / 100).toLocaleString(language, { style: "percent" });
}

export function moment(iso) {
  // Numeric, because not every browser has Kazakh month names.
  const style = { dateStyle: language === "kk" ? "short" : "medium", timeStyle: "short" };
  return new Date(iso).toLocaleString(language, style);
}

export function clock(seconds) {
  const rest = String(Math.floor(seconds % 60)).padStart(2, "0");
  return `${Math.floor(seconds / 60)}:${rest}`;
}

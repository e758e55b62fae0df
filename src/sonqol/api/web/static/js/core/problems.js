// Says what went wrong, in the page's language.

import { config } from "./config.js";
import { el } from "./dom.js";
import { _ } from "./texts.js";

const TEXTS = {
  offline: _("The server cannot be reached. Check your connection, then try again."),
  not_signed_in: _("This link or key is wrong, or no longer works. Get a new one."),
  not_found: _("That is no longer there."),
  conflict: _("This was changed somewhere else. Check it, then try again."),
  rate_limit: _("That was too much at once. Wait a minute, then try again."),
  unavailable: _("The server cannot do this right now. Try again later."),
  invalid: _("That did not work."),
  too_many_clips: _("Send at most {count} videos at once.", { count: config.maxClips }),
  insecure: _("The camera works only on an https:// address or on localhost."),
  NotAllowedError: _("The camera is blocked. Allow it in your browser's settings for this site."),
  NotFoundError: _("No camera was found."),
  NotReadableError: _("The camera is in use by another program."),
  camera_lost: _("The camera stopped. Turn it on again."),
  busy: _("Live captions are in use. Try again later, or record a video."),
  live_failed: _("Live captions stopped. Start them again."),
};
const ENGLISH_SAYS_MORE = ["invalid", "unavailable"];

/** Nodes for a `Problem`, or for a job that has failed. */
export function explain(problem) {
  const failedJob = "error_code" in problem;
  const code = failedJob ? problem.error_code : problem.code;
  const detail = failedJob ? problem.error : problem.message;
  const [first, second] = failedJob ? [config.advice, TEXTS] : [TEXTS, config.advice];
  const text = first[code] ?? second[code];
  if (!text) console.error(problem);
  return [
    "error_clip" in problem && `${_("Video {number}:", { number: problem.error_clip + 1 })} `,
    text ?? _("Something went wrong. Reload the page, then try again."),
    ENGLISH_SAYS_MORE.includes(code) && el("span", { lang: "en" }, ` ${detail}`),
  ].filter(Boolean);
}

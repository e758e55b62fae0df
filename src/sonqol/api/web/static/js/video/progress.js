// Sends videos as a job, and shows how far it has come.

import { Problem, follow, send, upload } from "../core/api.js";
import { config } from "../core/config.js";
import { el } from "../core/dom.js";
import { _ } from "../core/texts.js";

/** Resolves to the finished job. `show(text, share)` gets no share while that is unknown. */
export async function runJob(sending, show, signal) {
  const { path, videos } = sending;
  if (videos.length > config.maxClips) throw new Problem("too_many_clips");
  if (sum(videos.map((video) => video.size)) > config.maxBytes) throw new Problem("too_many_bytes");
  let seconds;
  Promise.all(videos.map(lengthOf)).then((lengths) => (seconds = sum(lengths)));

  const { id } = await upload(sending, (share) => show(_("Sending the video…"), share), signal);
  const showState = (job) => {
    if (job.status === "queued") show(_("Waiting for its turn…"));
    else show(_("Reading your signs…"), job.seconds_read / seconds);
  };
  return follow(`${path}/${id}`, showState, signal).catch(async (error) => {
    if (signal.aborted) await send("DELETE", `${path}/${id}`);
    throw error;
  });
}

function sum(numbers) {
  return numbers.reduce((total, number) => total + number, 0);
}

function lengthOf(file) {
  if (file.seconds) return file.seconds;
  const video = el("video", { preload: "metadata", src: URL.createObjectURL(file) });
  return new Promise((resolve) => {
    video.onloadedmetadata = video.onerror = () => resolve(video.duration);
  }).finally(() => URL.revokeObjectURL(video.src));
}

// Sends the camera's pictures to the server, and skips some when it or the line is slow.

import { Problem, openSocket } from "../core/api.js";

const MOST_UNANSWERED = 5;
const LEAST_GAP = 0.06;
const PATIENCE = 3;
const LONGEST_GAP = 0.5;
const WARNING_SECONDS = 4;

export class Stream {
  #socket;
  #video;
  #worker;
  #unanswered = [];
  #sentAt = 0;
  #lookedAt = Infinity;
  #slowUntil = 0;

  /** `on` has a handler for each type of event, and `end(problem)`, which gets null if none was given. */
  constructor(video, pack, on) {
    this.#video = video;
    this.#socket = openSocket("/live", { pack });
    let problem = null;
    this.#socket.onmessage = ({ data }) => {
      const event = JSON.parse(data);
      if (event.type === "ready") this.#startSending();
      if (event.type === "look") this.#answered(event.time);
      if (event.type === "error") problem = new Problem(event.code, event.detail);
      on[event.type]?.(event);
    };
    this.#socket.onclose = () => {
      this.#worker?.terminate();
      on.end(problem);
    };
  }

  /** Whether pictures have lately been skipped, by this side or by the server. */
  get isSlow() {
    return this.#lookedAt < this.#slowUntil;
  }

  reset() {
    this.#send("reset");
  }

  /** The sentence in hand still arrives, and then the server closes. */
  finish() {
    this.#worker?.terminate();
    if (this.#worker) this.#send("finish");
    else this.#socket.close(1000);
  }

  #answered(time) {
    this.#unanswered = this.#unanswered.filter((sent) => sent > time);
    if (time - this.#lookedAt >= LONGEST_GAP) this.#slowUntil = time + WARNING_SECONDS;
    this.#lookedAt = time;
  }

  #startSending() {
    this.#worker = new Worker(new URL("frames-worker.js", import.meta.url));
    this.#worker.onmessage = ({ data }) => (data ? this.#send(data) : this.#takePicture());
  }

  async #takePicture() {
    const time = performance.now() / 1000;
    const gap = this.#unanswered.length < MOST_UNANSWERED ? LEAST_GAP : PATIENCE;
    if (time - this.#sentAt < gap || this.#video.readyState < HTMLMediaElement.HAVE_CURRENT_DATA) return;
    this.#unanswered.push((this.#sentAt = time));
    const bitmap = await createImageBitmap(this.#video);
    this.#worker.postMessage({ bitmap, time }, [bitmap]);
  }

  #send(data) {
    if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send(data);
  }
}

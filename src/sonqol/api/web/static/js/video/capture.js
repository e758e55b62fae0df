// Gets videos from the camera, a file or a drop, and sees them through their job.

import { config } from "../core/config.js";
import { button, enter, fill } from "../core/dom.js";
import { action, report } from "../core/notices.js";
import { _, clock } from "../core/texts.js";
import { Camera } from "./camera.js";
import { runJob } from "./progress.js";
import { record } from "./recording.js";

const COUNTDOWN = 3;

export class Capture {
  #parts;
  #job;
  #camera;
  #ticker;
  #endTake;
  #cancel;

  /**
   * `job.request()` gives the `{path, query}` to send to, or nothing if the user must first
   * fill something in. `job.done(finished, videos)` gets what came of it.
   */
  constructor(parts, job) {
    this.#parts = parts;
    this.#job = job;
    this.#camera = new Camera(parts.camera, (problem) => {
      this.rest();
      report(problem, parts.problem);
    });
    parts.open.onclick = action(() => this.#openCamera(this.#camera.open()));
    parts.flip.onclick = action(() => this.#openCamera(this.#camera.flip()));
    parts.close.onclick = () => this.rest();
    parts.record.onclick = () => job.request() && this.#countDown();
    parts.stop.onclick = () => this.#sendTake();
    parts.discard.onclick = () => this.#settle();
    parts.cancel.onclick = () => this.#cancel.abort();
    parts.choose.onclick = () => job.request() && parts.file.click();
    parts.file.onchange = () => {
      this.send([...parts.file.files]);
      parts.file.value = "";
    };
    this.#takeDrops();
    this.#settle();
  }

  get #state() {
    return this.#parts.capture.dataset.state;
  }

  /** Turn the camera off. A job that was sent goes on. */
  rest() {
    this.#camera.close();
    if (this.#state !== "busy") this.#settle();
  }

  /** `videos` may be a promise. `query` overrides that of the job's request. */
  send(videos, query) {
    const request = this.#job.request();
    if (!request || videos.length === 0 || this.#state === "busy") return;
    const key = crypto.getRandomValues(new Uint32Array(4)).join("-");
    this.#run({ path: request.path, query: { ...request.query, ...query }, key }, videos);
  }

  async #run(request, videos) {
    const { signal } = (this.#cancel = new AbortController());
    this.#enter("busy");
    this.#show(_("Getting the video ready…"));
    let files;
    try {
      files = await videos;
      signal.throwIfAborted();
      const job = await runJob({ ...request, videos: files }, this.#show.bind(this), signal);
      if (job.status === "failed") throw job;
      this.#settle();
      this.#job.done(job, files);
    } catch (error) {
      this.#settle();
      // A recording is nowhere but here, and would have to be signed again.
      const again = () => button("", { onclick: () => this.#run(request, files) }, _("Send it again"));
      report(error, this.#parts.problem, error.isTemporary && files && again());
    }
  }

  async #openCamera(opening) {
    try {
      await opening;
      this.#parts.flip.hidden = !this.#camera.canFlip;
      if (this.#state === "busy") return;
      fill(this.#parts.problem);
      this.#settle();
      this.#parts.capture.scrollIntoView({ block: "nearest" });
    } catch (error) {
      this.rest();
      report(error, this.#parts.problem);
    }
  }

  #countDown() {
    let left = COUNTDOWN;
    this.#parts.stop.disabled = true;
    this.#enter("counting");
    fill(this.#parts.countdown, String(left));
    this.#ticker = setInterval(() => {
      if (--left) fill(this.#parts.countdown, String(left));
      else this.#record();
    }, 1000);
  }

  #record() {
    this.#parts.stop.disabled = false;
    this.#enter("recording");
    const [stop, began] = [record(this.#camera.stream), performance.now()];
    const seconds = () => (performance.now() - began) / 1000;
    this.#endTake = async () => Object.assign(await stop(), { seconds: seconds() });
    fill(this.#parts.clock, clock(0));
    this.#ticker = setInterval(() => {
      fill(this.#parts.clock, clock(seconds()));
      if (seconds() >= config.maxSeconds - 1) this.#sendTake();
    }, 250);
  }

  #sendTake() {
    if (!this.#job.request()) return;
    const take = this.#endTake();
    this.#endTake = null;
    this.send(Promise.all([take]));
  }

  #takeDrops() {
    const { root, capture } = this.#parts;
    root.ondragover = (event) => {
      event.preventDefault();
      capture.classList.add("dropping");
    };
    root.ondragleave = () => capture.classList.remove("dropping");
    root.ondrop = (event) => {
      event.preventDefault();
      capture.classList.remove("dropping");
      this.send([...event.dataTransfer.files]);
    };
  }

  #show(text, share) {
    const { step, progress } = this.#parts;
    if (step.textContent !== text) fill(step, text);
    if (share > 0) progress.value = share;
    else progress.removeAttribute("value");
  }

  #settle() {
    this.#enter(this.#camera.stream ? "ready" : "idle");
  }

  #enter(state) {
    clearInterval(this.#ticker);
    this.#endTake?.();
    this.#endTake = null;
    enter(this.#parts.capture, state);
    if (state === "counting" || state === "busy") fill(this.#parts.problem);
  }
}

// The camera. The microphone is never asked for.

import { Problem } from "../core/api.js";

export class Camera {
  #video;
  #onLost;
  #turn = 0;
  #facing = "user";

  constructor(video, onLost) {
    this.#video = video;
    this.#onLost = onLost;
  }

  get stream() {
    return this.#video.srcObject;
  }

  async open() {
    if (!navigator.mediaDevices) throw new Problem("insecure");
    this.close();
    const turn = this.#turn;
    const wish = { facingMode: this.#facing, width: { ideal: 640 }, height: { ideal: 480 } };
    const stream = await navigator.mediaDevices
      .getUserMedia({ video: wish })
      .catch((error) => Promise.reject(new Problem(error.name)));
    const [track] = stream.getVideoTracks();
    if (turn !== this.#turn) {
      track.stop();
      throw new DOMException("Closed while the browser was asking.", "AbortError");
    }
    track.onended = () => this.#onLost(new Problem("camera_lost"));
    // Only the preview is a mirror. What is sent is the camera's own picture.
    this.#video.classList.toggle("mirrored", track.getSettings().facingMode !== "environment");
    this.#video.srcObject = stream;
    await this.#video.play();
  }

  get canFlip() {
    return Boolean(this.stream.getVideoTracks()[0].getSettings().facingMode) && navigator.maxTouchPoints > 0;
  }

  flip() {
    this.#facing = this.#facing === "user" ? "environment" : "user";
    return this.open();
  }

  close() {
    this.#turn++;
    this.stream?.getTracks().forEach((track) => track.stop());
    this.#video.srcObject = null;
  }
}

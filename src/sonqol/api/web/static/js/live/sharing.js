// The link by which the other side of a call reads the signer's captions.

import { get, send } from "../core/api.js";
import { fill } from "../core/dom.js";
import { copy } from "../core/handover.js";
import { action, report } from "../core/notices.js";
import { _, moment } from "../core/texts.js";

const PATH = "/live/captions";
const LOOPBACK = ["localhost", "127.0.0.1", "[::1]"];

export class Sharing {
  #view;
  #onChange;
  #expiry;
  link = null;

  constructor(view, onChange) {
    this.#view = view;
    this.#onChange = onChange;
    view.unshared.onsubmit = action(async () => {
      this.#show(await send("PUT", PATH, { minutes: Number(view.unshared.elements.minutes.value) }));
      view.copyLink.focus();
    });
    view.revoke.onclick = action(async () => {
      this.#show(await send("DELETE", PATH));
      view.unshared.querySelector("button").focus();
    });
    view.everything.onchange = () => this.#change("PATCH", PATH, { everything: view.everything.checked });
    view.copyLink.onclick = () => copy(view.link);
  }

  refresh() {
    return get(PATH).then((link) => this.#show(link), report);
  }

  confirm({ id, revision }) {
    return this.#change("POST", `${PATH}/lines`, { id, revision });
  }

  /** The link's line for a message, if the other side can see it. */
  lineOf(message) {
    return this.link?.lines.find((line) => line.id === message.id);
  }

  async #change(method, path, body) {
    try {
      this.#show(await send(method, path, body));
    } catch (error) {
      report(error);
      await this.refresh();
    }
  }

  #show(link) {
    const view = this.#view;
    this.link = link;
    view.shared.hidden = !link;
    view.unshared.hidden = Boolean(link);
    clearTimeout(this.#expiry);
    if (link) {
      let url = new URL(link.url);
      if (LOOPBACK.includes(url.hostname)) url = new URL(url.pathname + url.hash, location.origin);
      view.link.value = url;
      view.onlyHere.hidden = !LOOPBACK.includes(url.hostname);
      view.everything.checked = link.everything;
      fill(view.until, _("Works until {time}", { time: moment(link.expires_at) }));
      const left = Math.max(new Date(link.expires_at) - Date.now(), 5000);
      this.#expiry = setTimeout(() => this.refresh(), left);
    }
    this.#onChange();
  }
}

import { getFile, send } from "../core/api.js";
import { partsOf } from "../core/dom.js";
import { action, toast } from "../core/notices.js";
import { chosenPack, onePack, showPackChoice } from "../core/packs.js";
import { session } from "../core/session.js";
import { _ } from "../core/texts.js";
import { Capture } from "../video/capture.js";
import { VIDEO_FORMAT } from "../video/drawn.js";
import { keepVideos } from "./message.js";

const view = partsOf("translate-view");

const capture = new Capture(view, {
  request: () => ({ path: "/translations", query: { pack: chosenPack(), to: view.to?.value } }),
  done(message, videos) {
    keepVideos(message.id, videos);
    if (view.root.hidden) toast(_("Your message is ready, in History."));
    else location.hash = `message/${message.id}`;
  },
});

view.example.onclick = () => {
  const sameSigns = session.packs.filter((pack) => pack.sign_language === onePack().sign_language);
  const { name } = [onePack(), ...sameSigns, ...session.packs].find((pack) => pack.example.length);
  const video = getFile(`/packs/${name}/example`, { format: VIDEO_FORMAT });
  const file = video.then((blob) => new File([blob], `example.${VIDEO_FORMAT}`, { type: blob.type }));
  capture.send(Promise.all([file]), { pack: name });
};

view.typing.onsubmit = action(async () => {
  const glosses = view.typing.elements.words.value;
  const message = await send("POST", "/sentences", { glosses, to: onePack().word_language });
  view.typing.reset();
  location.hash = `message/${message.id}`;
});

export function show() {
  showPackChoice(view, null, { auto: true });
}

export function hide() {
  capture.rest();
}

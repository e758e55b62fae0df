// Which pack the page is using, and what must be said about it.

import { language } from "./config.js";
import { el, fill } from "./dom.js";
import { aboutPack } from "./pack-texts.js";
import { session } from "./session.js";
import { _ } from "./texts.js";

const AUTO = "auto";
const STORED = "pack";

export function packNamed(name) {
  return session.packs.find((pack) => pack.name === name);
}

/** The pack to translate with, which may be `auto`. A choice here lasts only for this tab. */
export function chosenPack() {
  const wishes = [sessionStorage.getItem(STORED), session.account.pack];
  const usual = inOwnLanguage();
  const fallback = usual.length === 1 ? usual[0].name : AUTO;
  return wishes.find((name) => name === AUTO || packNamed(name)) ?? fallback;
}

/** The pack to browse, teach or caption with, where the signs cannot decide. */
export function onePack() {
  return packNamed(chosenPack()) ?? inOwnLanguage()[0] ?? session.packs[0];
}

export function choosePack(name) {
  sessionStorage.setItem(STORED, name);
}

function inOwnLanguage() {
  return session.packs.filter((pack) => pack.word_language === language);
}

export function packOptions({ auto }) {
  const label = (pack) => [pack.name, _(pack.sign_language)].filter(Boolean).join(" · ");
  const options = session.packs.map((pack) => new Option(label(pack), pack.name));
  return auto ? [new Option(_("Work it out from my signs"), AUTO), ...options] : options;
}

/** Fill a view's `pack` and `about` parts. `onChange` runs now, and after each choice. */
export function showPackChoice(view, onChange, { auto = false } = {}) {
  const select = el("select", {}, packOptions({ auto }));
  select.value = auto ? chosenPack() : onePack().name;
  const changed = () => {
    fill(view.about, aboutPack(packNamed(select.value)));
    onChange?.();
  };
  select.onchange = () => {
    choosePack(select.value);
    changed();
  };
  fill(view.pack, el("label", {}, _("Pack"), select));
  changed();
}

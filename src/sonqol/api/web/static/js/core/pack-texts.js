// A pack's note, credit and terms. Packs hold them in English; those that ship are translated.

import { el } from "./dom.js";
import { _ } from "./texts.js";

const N_ = (english) => english;

/** Listed so that the catalogues have them. */
export const SHIPPED_TEXTS = [
  N_("Korean Sign Language"),
  N_("Russian Sign Language"),
  N_("American Sign Language"),
  N_("German Sign Language"),
  N_("Indian Sign Language"),
  N_("Turkish Sign Language"),
  N_("No fluent signer has checked the labels."),
  N_("Most signs are synthesized from notation, with no recording."),
  N_("The notation and the words are model-labelled."),
  N_("The synonyms are model-labelled."),
  N_("The words are model-labelled."),
  N_("The signs are Russian Sign Language, whose word signs Kazakh-Russian Sign Language is reported to largely share."),
  N_("Most signs are averages of hands alone, on an assumed body."),
  N_("The signs are averages of hands alone, on an assumed body."),
  N_("The signs are averages of several recordings."),
  N_("The Turkish spellings are model-labelled."),
  N_("CC BY 4.0, as cited by others"),
  N_("KSL-77: CC BY-NC 4.0, non-commercial"),
  N_("공유마당: CC BY, as reported"),
  N_("Slovo's public licence: attribution and share-alike"),
  N_("C-UDA 1.0, and its authors allow no commercial use: non-commercial"),
];

export function aboutPack(pack) {
  if (!pack) return null;
  const note = pack.note.split(/(?<=\.) /).map((sentence) => _(sentence));
  const size = _("Pack {name}, signs: {count}.", { name: pack.name, count: pack.signs });
  const source = [pack.credit, ...pack.terms.split("; ").map((terms) => _(terms))].filter(Boolean).join(" · ");
  return el("div.about", {}, el("p", {}, el("b", {}, size), " ", note.join(" ")), el("p", {}, source));
}

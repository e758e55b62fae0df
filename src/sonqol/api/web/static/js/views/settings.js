import { get, getFile, send } from "../core/api.js";
import { button, el, fill, partsOf } from "../core/dom.js";
import { copy, save } from "../core/handover.js";
import { action, confirmed, report, toast } from "../core/notices.js";
import { choosePack, packOptions } from "../core/packs.js";
import { changeAccount, leave, session } from "../core/session.js";
import { _, moment } from "../core/texts.js";

const view = partsOf("settings-view");
const { name, pack, style, gender, keep_examples: keepExamples } = view.account.elements;

view.account.onsubmit = action(async () => {
  const learning = keepExamples.checked === Boolean(session.account.keep_examples) ? {} : { keep_examples: keepExamples.checked };
  const grammar = gender.value === (session.account.gender ?? "") ? {} : { gender: gender.value || null };
  await changeAccount({ name: name.value, pack: pack.value || null, style: style.value, ...grammar, ...learning });
  choosePack(pack.value);
  toast(_("Saved."));
});

view.newKey.onsubmit = action(async () => {
  const made = await send("POST", "/keys", { label: view.newKey.elements.label.value });
  view.newKey.reset();
  fill(view.key, made.key);
  view.made.hidden = false;
  view.copyKey.focus();
  await listKeys();
});

view.copyKey.onclick = () => copy(view.key);
view.export.onclick = action(async () => save(await getFile("/account/export"), "sonqol-export.zip"));

view.signOut.onclick = action(async () => {
  await send("DELETE", "/session");
  leave();
});

view.delete.onclick = action(async () => {
  const sure = await confirmed({
    title: _("Delete your account?"),
    text: _("Your messages, keys and taught signs are deleted, shared signs included."),
    consent: _("I understand that this cannot be undone."),
    yes: _("Delete everything"),
  });
  if (!sure) return;
  await send("DELETE", "/account");
  leave();
});

async function listKeys() {
  fill(view.keys, (await get("/keys")).map(keyRow));
}

function keyRow(key) {
  const revoke = action(async () => {
    const sure = await confirmed({
      title: _("Revoke this key?"),
      text: _("It stops working at once, and every browser that signed in with it is signed out."),
      yes: _("Revoke"),
    });
    if (!sure) return;
    await send("DELETE", `/keys/${key.id}`);
    hide();
    await listKeys();
  });
  const details = el("span.muted", {}, `${key.hint}… · ${moment(key.created_at)}`);
  const about = el("div", {}, el("b", {}, key.label), details);
  return el("li", {}, about, button(".quiet.danger", { onclick: revoke }, _("Revoke")));
}

export function show() {
  const { account } = session;
  fill(pack, new Option(_("The one for my language"), ""), packOptions({ auto: true }));
  [name.value, pack.value, style.value] = [account.name, account.pack ?? "", account.style];
  [gender.value, keepExamples.checked] = [account.gender ?? "", account.keep_examples];
  listKeys().catch(report);
}

export function hide() {
  fill(view.key);
  view.made.hidden = true;
}

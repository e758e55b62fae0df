import { fill, partsOf } from "../core/dom.js";
import { action } from "../core/notices.js";
import { explain } from "../core/problems.js";
import { signIn } from "../core/session.js";

const view = partsOf("sign-in-view");

/** Resolves once someone is signed in: to false if by `token` or their cookie, and to true if by the form. */
export async function requireUser(token) {
  if ((token && (await attempt(token))) || (await attempt())) return false;
  view.root.hidden = false;
  await new Promise((resolve) => {
    view.form.onsubmit = action(async () => {
      if (await attempt(view.form.elements.token.value.trim())) resolve();
    });
  });
  view.form.reset();
  view.root.hidden = true;
  return true;
}

async function attempt(proof) {
  try {
    await signIn(proof);
    return true;
  } catch (error) {
    if (proof || error.code !== "not_signed_in") fill(view.problem, explain(error));
    return false;
  }
}

// Who is signed in, and in which language they read.

import { get, send } from "./api.js";
import { config, language } from "./config.js";

const LANGUAGE_COOKIE = "sonqol_language";
const YEAR = 365 * 24 * 3600;

export const session = { account: null, packs: [] };

/** `proof` is a key or a sign-in link. Without it, the browser's cookie must do. */
export async function signIn(proof) {
  const token = proof?.split("#sign-in=").at(-1);
  const account = await (token ? send("POST", "/session", { token }) : get("/account"));
  session.packs = await get("/packs");
  session.account = account;
  if (account.language === null) await changeAccount({ language });
  else if (account.language !== language) showIn(account.language);
}

export async function changeAccount(change) {
  session.account = await send("PATCH", "/account", change);
}

export async function changeLanguage(code) {
  if (session.account) await changeAccount({ language: code });
  showIn(code);
}

function showIn(code) {
  if (!config.languages.includes(code)) return;
  document.cookie = `${LANGUAGE_COOKIE}=${code}; max-age=${YEAR}; samesite=lax; path=/`;
  if (document.cookie.includes(`${LANGUAGE_COOKIE}=${code}`)) location.reload();
}

/** Reloading drops all that the page holds of the user. */
export function leave() {
  sessionStorage.clear();
  location.replace("/");
}

// This browser's account. It is made at the first write, so nobody signs up in order to play.
import { call, link, refusedAs, setLink } from "./http.js";
import { recall, remember } from "./storage.js";

/** What an account is called until its player has to be told from others. */
const NO_NAME = "Player";

/** @returns {Schema<"PlayerWithToken"> | undefined} */
export const account = () => recall("account");

/** The account's name, unless the page made it up. */
export function ownName() {
  const name = account()?.name ?? NO_NAME;
  return /^(Player( \d+)?|Score keeper)$/.test(name) ? "" : name;
}

/** Makes an account this browser's, or with undefined forgets it. @param {Schema<"PlayerWithToken"> | undefined} next */
export function keepAccount(next) {
  const renamed = next?.name !== account()?.name;
  remember("account", next);
  setLink("banned", false);
  if (renamed) link.dispatchEvent(new Event("rename"));
}

/** Reads the account again, since the operator or another device may have changed it. @param {AbortSignal} signal */
export async function checkAccount(signal) {
  const known = account();
  if (!known) return;
  try {
    const me = await call("get /v1/players/me", {}, { signal });
    const isUnchanged = account()?.token === known.token && account()?.name === known.name;
    if (isUnchanged) keepAccount({ ...known, ...me });
  } catch (error) {
    if (!refusedAs(error, "unauthenticated")) throw error;
    keepAccount(account());
  }
}

/**
 * Makes sure that there is a working account. One that has a name of its own keeps it.
 * @param {AbortSignal} signal @param {string} [name] for an account that has none yet
 */
export async function signIn(signal, name = "") {
  await checkAccount(signal);
  if (!account()) keepAccount(await call("post /v1/players", { body: { name: name || NO_NAME } }, { signal }));
  else if (name && !ownName()) await rename(name, signal);
}

/** Changes the account's name in all its games, past ones too. @param {string} name @param {AbortSignal} signal */
export async function rename(name, signal) {
  const me = await call("patch /v1/players/me", { body: { name } }, { signal });
  keepAccount({ token: account()?.token ?? "", ...me });
}

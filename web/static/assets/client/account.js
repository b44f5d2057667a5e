// This browser's account. It is made at the first write, so nobody signs up in order to play.
import { account, call, link, refusedAs, setLink, unknownTokens } from "./http.js";
import { readAfresh } from "./restore.js";
import { namesAfter, recall, remember } from "./storage.js";

export { account };

/** What an account is called until its player has to be told from others. */
const NO_NAME = "Player";

/** The stored account, if the service does not know it. @returns {Schema<"PlayerWithToken"> | undefined} */
export const unknownAccount = () => (account() ? undefined : recall("account"));

/** Accounts that the service did not know when another took their place. @returns {Schema<"PlayerWithToken">[]} */
const formerAccounts = () => recall("former-accounts") ?? [];

/** The account's name, unless the page made it up. */
export function ownName() {
  const name = account()?.name ?? NO_NAME;
  return /^(Player( \d+)?|Score keeper)$/.test(name) ? "" : name;
}

/** Makes an account this browser's. @param {Schema<"PlayerWithToken">} next */
export function keepAccount(next) {
  const changed = next.name !== account()?.name;
  const displaced = unknownAccount();
  const all = displaced ? [...formerAccounts(), displaced] : formerAccounts();
  const former = all.filter(({ token }) => token !== next.token);
  remember("former-accounts", former.length ? former : undefined);
  remember("account", next);
  unknownTokens.delete(next.token);
  setLink("banned", false);
  if (changed) link.dispatchEvent(new Event("account"));
}

/** Leaves nothing of any account in a browser that the next person will use. Only its user may ask for this. */
export function forgetAccount() {
  for (const name of namesAfter("")) remember(name, undefined);
  setLink("banned", false);
  link.dispatchEvent(new Event("account"));
}

/** Reads the account again, since the operator or another device may have changed it. @param {AbortSignal} signal */
export async function checkAccount(signal) {
  const known = account();
  if (!known) return findKnownAccount(signal);
  try {
    const me = await call("get /v1/players/me", {}, { signal });
    const isUnchanged = account()?.token === known.token && account()?.name === known.name;
    if (isUnchanged) keepAccount({ ...known, ...me });
  } catch (error) {
    if (!refusedAs(error, "unauthenticated")) throw error;
    setLink("banned", false);
    await findKnownAccount(signal);
  }
}

/**
 * Goes back to a stored account that the service knows again, as when its backup has come.
 * @param {AbortSignal} signal
 */
async function findKnownAccount(signal) {
  const unknown = unknownAccount();
  if (!unknown) return;
  for (const stored of [unknown, ...formerAccounts()]) {
    const failure = await call("get /v1/players/me", {}, { signal, token: stored.token }).then(
      () => undefined,
      (error) => error,
    );
    if (refusedAs(failure, "unauthenticated")) continue;
    if (failure && !refusedAs(failure, "banned")) throw failure;
    // Another check, or the user, may have settled it meanwhile.
    if (unknownAccount()?.token !== unknown.token) return;
    keepAccount(stored);
    return readAfresh();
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
  const known = account();
  if (known?.id === me.id) keepAccount({ ...known, ...me });
}

// This browser's account. It is made at the first write, so nobody signs up in order to play.
import { call, refusedAs } from "./http.js";
import { recall, remember } from "./storage.js";

/** @returns {Schema<"PlayerWithToken"> | undefined} */
export const account = () => recall("account");

/**
 * Makes sure that there is a working account.
 * @param {string} name what to call a new one
 * @param {AbortSignal} signal
 * @param {boolean} [rename] whether one that exists takes the name too
 */
export async function signIn(name, signal, rename = false) {
  const known = account();
  if (known) {
    try {
      const me =
        rename && name !== known.name
          ? await call("patch /v1/players/me", { body: { name } }, { signal })
          : await call("get /v1/players/me", {}, { signal });
      return remember("account", { ...known, ...me });
    } catch (error) {
      if (!refusedAs(error, "unauthenticated")) throw error;
    }
  }
  remember("account", await call("post /v1/players", { body: { name } }, { signal }));
}

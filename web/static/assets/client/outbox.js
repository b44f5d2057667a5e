// Single writes that happen exactly once, such as a launch. Each is stored with its Idempotency-Key before it is sent,
// and kept until it is answered, so a reload, a lost reply or a restart of the server only repeats the same request.
import { call, Refusal, refusedAs } from "./http.js";
import { newKey } from "./random.js";
import { recall, remember } from "./storage.js";

/** The server knows a key for 24 hours. After that a repeat might count twice. */
const KEY_MS = 23 * 3600_000;

/** @typedef {{ route: Route, input: any, key: string, at: number }} Letter */

/**
 * @template {Route} R
 * @param {string} box where the write waits: a game's id, or "launch"
 * @param {R} route @param {Input<R>} input @param {AbortSignal} signal
 * @returns {Promise<Reply<R>>}
 */
export function send(box, route, input, signal) {
  const letter = { route, input, key: newKey(), at: Date.now() };
  remember(`outbox.${box}`, letter);
  return deliver(box, letter, signal);
}

/** Sends again what an earlier visit left unanswered, if anything. @param {string} box @param {AbortSignal} signal */
export function resend(box, signal) {
  /** @type {Letter | undefined} */
  const letter = recall(`outbox.${box}`);
  if (letter && Date.now() - letter.at < KEY_MS) return deliver(box, letter, signal);
  remember(`outbox.${box}`, undefined);
  return undefined;
}

/** @param {string} box @param {Letter} letter @param {AbortSignal} signal @returns {Promise<any>} */
async function deliver(box, { route, input, key }, signal) {
  // Another tab may have put a later write in the box.
  const clear = () => recall(`outbox.${box}`)?.key === key && remember(`outbox.${box}`, undefined);
  try {
    const reply = await call(route, input, { key, signal });
    clear();
    return reply;
  } catch (error) {
    // A service that does not know the account may only be waiting for its backup.
    if (error instanceof Refusal && !refusedAs(error, "unauthenticated")) clear();
    throw error;
  }
}

// Requests to the API, typed by the contract, and repeated until they are answered.
import { recall } from "./storage.js";

const REPLY_MS = 15_000;

/** What the last request showed of the server. It sends "change" when `online` or `banned` does. */
export const link = Object.assign(new EventTarget(), { online: true, banned: false, banDetail: "", clockSkew: 0 });

/**
 * The tokens that the service has not recognised. They stay stored, since it may only be waiting for its backup.
 * @type {Set<string>}
 */
export const unknownTokens = new Set();

/** This browser's account, unless the service does not know it. @returns {Schema<"PlayerWithToken"> | undefined} */
export function account() {
  const stored = recall("account");
  return unknownTokens.has(stored?.token) ? undefined : stored;
}

/** @param {"online" | "banned"} fact @param {boolean} value */
export function setLink(fact, value) {
  if (link[fact] === value) return;
  link[fact] = value;
  link.dispatchEvent(new Event("change"));
}

/** The server's answer that a request changed nothing, and why. */
export class Refusal extends Error {
  /** @param {Schema<"Problem">} problem */
  constructor(problem) {
    super(problem.detail);
    this.problem = problem;
  }
}

/** @param {unknown} error @param {string} code */
export const refusedAs = (error, code) => error instanceof Refusal && error.problem.code === code;

/** Waits, but no longer than the signal lasts. @param {number} ms @param {AbortSignal} [signal] */
export function sleep(ms, signal) {
  return new Promise((resolve) => {
    const wake = () => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", wake);
      resolve(undefined);
    };
    const timer = setTimeout(wake, signal?.aborted ? 0 : ms);
    signal?.addEventListener("abort", wake);
  });
}

/**
 * @typedef {object} Options
 * @property {AbortSignal} [signal]
 * @property {string} [key] the Idempotency-Key
 * @property {Blob} [file] a body that is not JSON
 * @property {number} [wait] how many seconds longer than usual the reply may take
 * @property {boolean} [impatient] whether to be told of a rate limit instead of waiting it out
 * @property {string} [token] to send instead of the account's. The empty text sends none
 * @property {() => Promise<void>} [beforeRepeat] may throw, to stop a request that has gone unanswered
 */

/**
 * Makes a request, and repeats it while the server is out of reach or asks for time. That is safe for every read,
 * and for a write with a `key`. It throws a Refusal, or the signal's reason.
 * @template {Route} R
 * @param {R} route @param {Input<R>} input @param {Options} [options]
 * @returns {Promise<Reply<R>>}
 */
export async function call(route, input, options = {}) {
  for (let tries = 0; ; tries++) {
    options.signal?.throwIfAborted();
    const token = options.token ?? account()?.token;
    const answer = await attempt(route, input, options, token).catch(() => undefined);
    options.signal?.throwIfAborted();
    if (answer?.ok) return answer.body;

    if (answer?.body?.code === "banned" && options.token === undefined) {
      link.banDetail = answer.body.detail;
      setLink("banned", true);
    }
    if (answer?.status === 401 && token && options.token === undefined) {
      // The next try goes without it, since anyone may read.
      unknownTokens.add(token);
      link.dispatchEvent(new Event("account"));
    } else if (answer && (!answer.later || (answer.status === 429 && options.impatient))) {
      throw new Refusal(answer.body);
    } else {
      if (!answer) setLink("online", false);
      const backoff = Math.min(250 * 2 ** tries, 3000) * (0.75 + Math.random() / 2);
      await sleep(Math.max(backoff, (answer?.retryAfter ?? 0) * 1000), options.signal);
      await options.beforeRepeat?.();
    }
  }
}

/** A query as it follows the question mark. @param {object} query */
export const searchOf = (query) =>
  new URLSearchParams(Object.entries(query).filter(([, value]) => value !== undefined)).toString();

/**
 * One try. It throws if no whole reply of the API came, as when a proxy answers in its place.
 * @param {string} route @param {{ path?: object, query?: object, body?: unknown }} input
 * @param {Options} options @param {string | undefined} token
 */
async function attempt(route, { path = {}, query = {}, body }, { signal, key, file, wait = 0 }, token) {
  const [method, template] = route.split(" ");
  const filled = Object.entries(path).reduce((url, [k, v]) => url.replace(`{${k}}`, encodeURIComponent(v)), template);
  const search = searchOf(query);
  const headers = new Headers();
  if (token) headers.set("Authorization", `Bearer ${token}`);
  if (key) headers.set("Idempotency-Key", key);
  if (file || body) headers.set("Content-Type", file ? file.type : "application/json");

  const limit = AbortSignal.timeout(REPLY_MS + wait * 1000);
  const reply = await fetch(search ? `${filled}?${search}` : filled, {
    method: method.toUpperCase(),
    headers,
    body: file ?? (body ? JSON.stringify(body) : undefined),
    cache: "no-store",
    signal: signal ? AbortSignal.any([signal, limit]) : limit,
  });
  const json = reply.status === 204 ? undefined : await reply.json();
  setLink("online", reply.status !== 503);
  // The Date header has whole seconds, so a small difference says nothing.
  const skew = Date.parse(reply.headers.get("Date") ?? "") + 500 - Date.now();
  link.clockSkew = Math.abs(skew) > 2000 ? skew : 0;
  return {
    ok: reply.ok,
    status: reply.status,
    body: json,
    later: [429, 502, 503, 504].includes(reply.status),
    retryAfter: Number(reply.headers.get("Retry-After")) || 0,
  };
}

addEventListener("offline", () => void (navigator.onLine || call("get /healthz", {}).catch(() => {})));

// Writes that happen exactly once. Each is stored with its Idempotency-Key before it is sent and until it is answered,
// so a reload, a lost reply or a restart of the server neither drops nor repeats one. A game's entries share a queue,
// and go one by one in the order in which they were made. A single write, such as a launch, has a queue to itself.
import { call, Refusal, refusedAs, sleep } from "./http.js";
import { newKey } from "./random.js";
import { RECHECK_MS } from "./restore.js";
import { namesAfter, recall, remember } from "./storage.js";

/** The server knows a key for 24 hours. After that a repeated launch might count twice. */
const KEY_MS = 23 * 3600_000;

/**
 * @typedef {object} Entry
 * @property {Route} route
 * @property {any} body
 * @property {object} [path] what fills the route, if not the game's id
 * @property {number} [madeAt] when a single write was made
 * @property {string} label what the screen calls it. One without a label leaves no refusal behind
 * @property {boolean} [inPosition] whether it counts only if nobody else has changed the game since
 * @property {boolean} [stops] whether its refusal stops the queue, since later entries would go to the wrong player
 */
/** @typedef {{ history?: string, version?: number, at?: string }} Position An event of the log, and its time. */
/** @typedef {Entry & Position & { key: string }} Waiting The first has the position that it follows on. */
/** @typedef {{ entries: Waiting[], stop?: Schema<"Problem">, refusal?: { label: string, problem: Schema<"Problem"> } }} State */

/** Sends "change" when any game's queue does. */
export const queues = new EventTarget();

/** @type {Map<string, Queue>} */
const opened = new Map();

/** The one queue of a game. It goes on sending when the game's page is left. @param {string} id */
export function queueOf(id) {
  const queue = opened.get(id) ?? new Queue(`queue.${id}`, id);
  opened.set(id, queue);
  return queue;
}

/** The queues that have something waiting or refused, from this visit or an earlier one. */
export const unfinishedQueues = () => namesAfter("queue.").map(queueOf);

/**
 * Makes a single write, in place of any that still waits under its name.
 * @template {Route} R
 * @param {string} name @param {R} route @param {Input<R>} input @param {AbortSignal} signal
 * @returns {Promise<Reply<R>>}
 */
export function send(name, route, input, signal) {
  const queue = new Queue(`single.${name}`);
  const entry = { body: undefined, ...input, route, label: "", key: newKey(), madeAt: Date.now() };
  queue.save({ entries: [entry] });
  return queue.deliver(entry, signal);
}

/** Sends again a single write that an earlier visit left unanswered. @param {string} name @param {AbortSignal} signal */
export function resend(name, signal) {
  const queue = new Queue(`single.${name}`);
  const [entry] = queue.state.entries;
  if (!entry) return undefined;
  if (Date.now() - (entry.madeAt ?? 0) < KEY_MS) return queue.deliver(entry, signal);
  queue.clear();
  return undefined;
}

export class Queue {
  /** Is given each reply. @type {(game: Game, events: GameEvent[]) => void} */
  onReply = () => {};
  #running = false;
  /** The last history in which an entry was not found. @type {string | undefined} */
  #triedHistory;
  /** Whether the first entry waits for the service to know its game or its account again. */
  held = false;
  /** The position after this queue's last entry, which the screen may not show yet. @type {Position} */
  #answered = {};
  /** Those who wait for an entry's answer, by its key. @type {Map<string, (problem?: Schema<"Problem">) => void>} */
  #askers = new Map();

  /** @param {string} name where it is stored @param {string} [id] its game. A single write has none */
  constructor(name, id = "") {
    this.name = name;
    this.id = id;
  }

  /** It is read from storage each time, since another tab may have the same game open. @returns {State} */
  get state() {
    return recall(this.name) ?? { entries: [] };
  }

  /** Whether an entry is on its way. */
  get sending() {
    const { entries, stop } = this.state;
    return entries.length > 0 && !stop;
  }

  /**
   * @param {Entry} entry @param {Position} shown what is on the screen
   * @returns {Promise<Schema<"Problem"> | undefined>} its refusal, if it meets one
   */
  add(entry, shown) {
    const { entries, stop } = this.state;
    const key = newKey();
    const position = entries.length === 0 ? this.#latest(shown) : {};
    this.save({ entries: [...entries, { ...entry, ...position, key }], stop });
    void this.run();
    return new Promise((resolve) => this.#askers.set(key, resolve));
  }

  /**
   * Goes on after a stop, from the game as it now is.
   * @param {Position} shown what is on the screen
   * @param {(entries: Waiting[]) => Waiting[]} mend gives the entries to go on with
   */
  resume(shown, mend) {
    const { entries, stop } = this.state;
    if (!stop) return;
    const [first, ...rest] = mend(entries);
    // A failure of the server may hide an entry that was stored. Only the very same request is safe then.
    const isRepeat = stop.status >= 500 && first === entries[0];
    const renewed = isRepeat ? first : { ...first, ...this.#latest(shown), key: newKey() };
    this.save({ entries: first ? [renewed, ...rest] : [] });
    void this.run();
  }

  /** Forgets a refusal that has been read. */
  dismiss() {
    this.save({ ...this.state, refusal: undefined });
  }

  /** Forgets everything. Only the user may ask for this: a game that the service does not have may come back. */
  clear() {
    for (const answer of this.#askers.values()) answer();
    this.#askers.clear();
    this.held = false;
    this.save({ entries: [] });
  }

  /** Sends whatever waits. */
  async run() {
    if (this.#running) return;
    this.#running = true;
    try {
      while (this.sending) await this.#sendFirst();
    } finally {
      this.#running = false;
    }
  }

  /** @param {Position} shown */
  #latest(shown) {
    const { history, version = 0 } = this.#answered;
    return history === shown.history && version > (shown.version ?? 0) ? this.#answered : shown;
  }

  async #sendFirst() {
    try {
      await this.deliver(this.state.entries[0]);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (!this.held) return;
      queues.dispatchEvent(new Event("change"));
      await sleep(RECHECK_MS);
    }
  }

  /**
   * Gives an entry's reply, or throws as `call` does. The entry stays stored until the service has judged it.
   * @param {Waiting} entry @param {AbortSignal} [signal] @returns {Promise<any>}
   */
  async deliver(entry, signal) {
    const { key, route, path = { id: this.id }, history, version, at } = entry;
    const body = this.id ? { ...entry.body, expected_version: entry.inPosition ? version : undefined } : entry.body;
    const beforeRepeat = () => this.#checkPosition(entry);
    try {
      const hasWaited = this.held || !this.#askers.has(key);
      if (hasWaited) await beforeRepeat();
      /** @type {any} */
      const reply = await call(route, /** @type {any} */ ({ path, body }), { key, signal, beforeRepeat });
      if (this.id) this.#noteReply(reply.game ?? reply, reply.events ?? []);
      this.#settle(entry, this.#answered);
      return reply;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (await this.#isUnknown(error, entry)) this.held = true;
      else this.#settle(entry, { history, version, at }, error.problem);
      throw error;
    }
  }

  /** @param {Game} game @param {GameEvent[]} events */
  #noteReply(game, events) {
    this.#answered = { history: game.history, version: game.version, at: game.updated_at };
    this.onReply(game, events);
  }

  /**
   * Refuses an entry whose position a restore has taken away. The service cannot tell by the version alone,
   * which may since have been given to another event.
   * @param {Waiting} entry
   */
  async #checkPosition({ inPosition, history, version = 0, at }) {
    if (!inPosition || !history || (await this.#readGame()).history === history) return;
    const input = { path: { id: this.id }, query: { after: version - 1, limit: 1 } };
    const { items } = await call("get /v1/games/{id}/events", input);
    if (Date.parse(items[0]?.at) === Date.parse(at ?? "")) return;
    const detail = "A restore has taken away the move that this one follows.";
    throw new Refusal({ type: "about:blank", title: "Gone", status: 410, code: "cursor_expired", detail });
  }

  /**
   * Whether the service has lost the account or the game, and so has not judged the entry.
   * @param {Refusal} refusal @param {Waiting} entry
   */
  async #isUnknown(refusal, { history }) {
    if (!this.id || !refusedAs(refusal, "not_found")) return refusedAs(refusal, "unauthenticated");
    // It may be something that the entry names which is not there.
    const game = await this.#readGame().catch(() => undefined);
    if (!game) return true;
    // The backup may have come between the refusal and this read. So each new history gets a try of its own.
    const isNewHistory = game.history !== (this.#triedHistory ?? history ?? game.history);
    this.#triedHistory = game.history;
    return isNewHistory;
  }

  #readGame() {
    return call("get /v1/games/{id}", { path: { id: this.id } });
  }

  /** @param {Waiting} entry @param {Position} position the one to go on from @param {Schema<"Problem">} [problem] */
  #settle({ key, label, stops }, position, problem) {
    this.held = false;
    const state = this.state;
    const [first, next, ...rest] = state.entries;
    this.#askers.get(key)?.(problem);
    this.#askers.delete(key);
    if (first?.key !== key)
      this.save(state); // another tab had the answer first
    else if (problem && stops) this.save({ ...state, stop: problem });
    else {
      const refusal = problem && label ? { label, problem } : state.refusal;
      this.save({ entries: next ? [{ ...next, ...position }, ...rest] : [], refusal });
    }
  }

  /** @param {State} state */
  save(state) {
    remember(this.name, state.entries.length > 0 || state.refusal ? state : undefined);
    if (this.id) queues.dispatchEvent(new Event("change"));
  }
}

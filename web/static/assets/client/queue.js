// A game's entries, sent one by one in the order in which they were made. Each is stored with its Idempotency-Key
// before it is sent and until it is answered, so a reload or a lost reply neither drops nor repeats one.
import { call, Refusal, refusedAs, sleep } from "./http.js";
import { newKey } from "./random.js";
import { RECHECK_MS } from "./restore.js";
import { namesAfter, recall, remember } from "./storage.js";

/**
 * @typedef {object} Entry
 * @property {Route} route
 * @property {any} body
 * @property {string} label what the screen calls it
 * @property {boolean} [inPosition] whether it counts only if nobody else has changed the game since
 * @property {boolean} [stops] whether its refusal stops the queue, since later entries would go to the wrong player
 */
/** @typedef {{ history?: string, version?: number, at?: string }} Position An event of the log, and its time. */
/** @typedef {Entry & Position & { key: string }} Waiting The first has the position that it follows on. */
/** @typedef {{ entries: Waiting[], stop?: Schema<"Problem">, refusal?: { label: string, problem: Schema<"Problem"> } }} State */

/** Sends "change" when any queue does. */
export const queues = new EventTarget();

/** @type {Map<string, Queue>} */
const opened = new Map();

/** The one queue of a game. It goes on sending when the game's page is left. @param {string} id */
export function queueOf(id) {
  const queue = opened.get(id) ?? new Queue(id);
  opened.set(id, queue);
  return queue;
}

/** The queues that have something waiting or refused, from this visit or an earlier one. */
export const unfinishedQueues = () => namesAfter("queue.").map(queueOf);

export class Queue {
  /** Is given each reply. @type {(game: Game, events: GameEvent[]) => void} */
  onReply = () => {};
  #running = false;
  /** Whether the first entry waits for the service to know its game or its account again. */
  held = false;
  /** The position after this queue's last entry, which the screen may not show yet. @type {Position} */
  #answered = {};
  /** Those who wait for an entry's answer, by its key. @type {Map<string, (problem?: Schema<"Problem">) => void>} */
  #askers = new Map();

  /** @param {string} id */
  constructor(id) {
    this.id = id;
  }

  /** It is read from storage each time, since another tab may have the same game open. @returns {State} */
  get state() {
    return recall(`queue.${this.id}`) ?? { entries: [] };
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
    this.#save({ entries: [...entries, { ...entry, ...position, key }], stop });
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
    this.#save({ entries: first ? [renewed, ...rest] : [] });
    void this.run();
  }

  /** Forgets a refusal that has been read. */
  dismiss() {
    this.#save({ ...this.state, refusal: undefined });
  }

  /** Forgets everything. Only the user may ask for this: a game that the service does not have may come back. */
  clear() {
    for (const answer of this.#askers.values()) answer();
    this.#askers.clear();
    this.held = false;
    this.#save({ entries: [] });
  }

  /** Sends whatever waits. */
  async run() {
    if (this.#running) return;
    this.#running = true;
    try {
      while (this.sending) await this.#send(this.state.entries[0]);
    } finally {
      this.#running = false;
    }
  }

  /** @param {Position} shown */
  #latest(shown) {
    const { history, version = 0 } = this.#answered;
    return history === shown.history && version > (shown.version ?? 0) ? this.#answered : shown;
  }

  /** @param {Waiting} entry */
  async #send(entry) {
    const { key, route, history, version, at } = entry;
    const body = { ...entry.body, expected_version: entry.inPosition ? version : undefined };
    const beforeRepeat = () => this.#checkPosition(entry);
    try {
      const hasWaited = this.held || !this.#askers.has(key);
      if (hasWaited) await beforeRepeat();
      /** @type {any} */
      const reply = await call(route, { path: { id: this.id }, body }, { key, beforeRepeat });
      const game = reply.game ?? reply;
      this.#answered = { history: game.history, version: game.version, at: game.updated_at };
      this.onReply(game, reply.events ?? []);
      this.#settle(entry, this.#answered);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (await this.#isUnknown(error)) await this.#hold();
      else this.#settle(entry, { history, version, at }, error.problem);
    }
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

  /** Whether the service has lost the account or the game, and so has not judged the entry. @param {Refusal} refusal */
  async #isUnknown(refusal) {
    if (!refusedAs(refusal, "not_found")) return refusedAs(refusal, "unauthenticated");
    // It may be something that the entry names which is not there.
    const game = await this.#readGame().catch(() => undefined);
    return !game;
  }

  #readGame() {
    return call("get /v1/games/{id}", { path: { id: this.id } });
  }

  async #hold() {
    this.held = true;
    queues.dispatchEvent(new Event("change"));
    await sleep(RECHECK_MS);
  }

  /** @param {Waiting} entry @param {Position} position the one to go on from @param {Schema<"Problem">} [problem] */
  #settle({ key, label, stops }, position, problem) {
    this.held = false;
    const state = this.state;
    const [first, next, ...rest] = state.entries;
    this.#askers.get(key)?.(problem);
    this.#askers.delete(key);
    if (first?.key !== key)
      this.#save(state); // another tab had the answer first
    else if (problem && stops) this.#save({ ...state, stop: problem });
    else {
      const refusal = problem ? { label, problem } : state.refusal;
      this.#save({ entries: next ? [{ ...next, ...position }, ...rest] : [], refusal });
    }
  }

  /** @param {State} state */
  #save(state) {
    remember(`queue.${this.id}`, state.entries.length > 0 || state.refusal ? state : undefined);
    queues.dispatchEvent(new Event("change"));
  }
}

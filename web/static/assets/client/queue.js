// A game's entries, sent one by one in the order in which they were made. Each is stored with its Idempotency-Key
// before it is sent and until it is answered, so a reload or a lost reply neither drops nor repeats one.
import { call, Refusal } from "./http.js";
import { newKey } from "./random.js";
import { namesAfter, recall, remember } from "./storage.js";

/**
 * @typedef {object} Entry
 * @property {Route} route
 * @property {any} body
 * @property {string} label what the screen calls it
 * @property {boolean} [inPosition] whether it counts only if nobody else has changed the game since
 * @property {boolean} [stops] whether its refusal stops the queue, since later entries would go to the wrong player
 */
/** @typedef {Entry & { key: string, version?: number }} Waiting The first has the version that it follows on. */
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
  /** The version after this queue's last entry, which the screen may not show yet. */
  #answered = 0;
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
   * @param {Entry} entry @param {number} shown the version on the screen
   * @returns {Promise<Schema<"Problem"> | undefined>} its refusal, if it meets one
   */
  add(entry, shown) {
    const { entries, stop } = this.state;
    const key = newKey();
    const version = entries.length === 0 ? Math.max(shown, this.#answered) : undefined;
    this.#save({ entries: [...entries, { ...entry, key, version }], stop });
    void this.run();
    return new Promise((resolve) => this.#askers.set(key, resolve));
  }

  /**
   * Goes on after a stop, from the game as it now is.
   * @param {number} shown the version on the screen
   * @param {(entries: Waiting[]) => Waiting[]} mend gives the entries to go on with
   */
  resume(shown, mend) {
    const { entries, stop } = this.state;
    if (!stop) return;
    const [first, ...rest] = mend(entries);
    // A failure of the server may hide an entry that was stored. Only the very same request is safe then.
    const isRepeat = stop.status >= 500 && first === entries[0];
    const renewed = isRepeat ? first : { ...first, key: newKey(), version: Math.max(shown, this.#answered) };
    this.#save({ entries: first ? [renewed, ...rest] : [] });
    void this.run();
  }

  /** Forgets a refusal that has been read. */
  dismiss() {
    this.#save({ ...this.state, refusal: undefined });
  }

  /** Forgets everything, for a game that is gone. */
  clear() {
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

  /** @param {Waiting} entry */
  async #send(entry) {
    const { key, route } = entry;
    const body = { ...entry.body, expected_version: entry.inPosition ? entry.version : undefined };
    try {
      /** @type {any} */
      const reply = await call(route, { path: { id: this.id }, body }, { key });
      const game = reply.game ?? reply;
      this.#answered = game.version;
      this.onReply(game, reply.events ?? []);
      this.#settle(entry, game.version);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.#settle(entry, entry.version, error.problem);
    }
  }

  /** @param {Waiting} entry @param {number | undefined} version the one to go on from @param {Schema<"Problem">} [problem] */
  #settle({ key, label, stops }, version, problem) {
    const state = this.state;
    const [first, next, ...rest] = state.entries;
    this.#askers.get(key)?.(problem);
    this.#askers.delete(key);
    if (first?.key !== key)
      this.#save(state); // another tab had the answer first
    else if (problem && stops) this.#save({ ...state, stop: problem });
    else {
      const refusal = problem ? { label, problem } : state.refusal;
      this.#save({ entries: next ? [{ ...next, version }, ...rest] : [], refusal });
    }
  }

  /** @param {State} state */
  #save(state) {
    remember(`queue.${this.id}`, state.entries.length > 0 || state.refusal ? state : undefined);
    queues.dispatchEvent(new Event("change"));
  }
}

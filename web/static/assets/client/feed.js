// A game's log, kept up to date with no gap and no repeat.
import { call, Refusal, searchOf, sleep } from "./http.js";
import { listen } from "./stream.js";

const POLL_SECONDS = 25;
/** A dead connection looks like a quiet game, so a quiet stream is opened afresh. */
const QUIET_MS = 45_000;

export class Feed {
  /** Event n is at index n - 1. @type {GameEvent[]} */
  log = [];
  /** The history that the log is of. The service refuses to go on from any other. @type {string | undefined} */
  history;
  #over = false;
  reconsider = () => {};

  /** @param {string} id @param {(fresh: GameEvent[]) => void} onEvents */
  constructor(id, onEvents) {
    this.id = id;
    this.onEvents = onEvents;
  }

  /** Takes the events that come next, from whichever of a reply, a page and the stream is first. @param {GameEvent[]} events */
  add(events) {
    const known = this.log.length;
    for (const event of events) {
      if (event.version !== this.log.length + 1) continue;
      this.log.push(event);
      if (event.type === "game_finished" || event.type === "game_abandoned") this.#over = true;
      else if (event.turn) this.#over = false;
    }
    if (this.log.length > known) this.onEvents(this.log.slice(known));
  }

  /** Reads to the end of the log. @param {AbortSignal} signal @param {number} [wait] seconds to wait for an event */
  async read(signal, wait) {
    for (let more = true; more;) {
      const input = { path: { id: this.id }, query: { after: this.log.length, history: this.history, wait } };
      const page = await call("get /v1/games/{id}/events", input, { signal, wait });
      this.add(page.items);
      more = Boolean(page.next_cursor);
    }
  }

  /**
   * Follows the game until the signal ends or the server refuses. A browser has six connections for a host, so a
   * hidden tab gives its own up.
   * @param {AbortSignal} signal @param {() => void} onReturn called when a hidden tab has caught up
   * @param {() => boolean} isMine whether the game is on the account's stream. Call `reconsider` when that may have changed
   */
  async follow(signal, onReturn, isMine) {
    let wasHidden = false;
    while (!signal.aborted) {
      const spell = new AbortController();
      const either = AbortSignal.any([signal, spell.signal]);
      const wasMine = isMine();
      this.reconsider = () => void (isMine() === wasMine || spell.abort());
      document.addEventListener("visibilitychange", () => spell.abort(), { signal: either });
      addEventListener("online", () => spell.abort(), { signal: either });
      try {
        wasHidden ||= document.hidden;
        while (document.hidden && !either.aborted) await sleep(3600_000, either);
        const awaitGap = wasMine ? this.#listen(either) : undefined;
        for (;;) {
          await this.read(either);
          if (wasHidden) onReturn();
          wasHidden = false;
          await (awaitGap ? awaitGap() : this.#watch(either));
        }
      } catch (error) {
        if (error instanceof Refusal && error.problem.status < 500) throw error;
        await sleep(3000, either);
      } finally {
        spell.abort();
      }
    }
  }

  /**
   * Takes the game's events from the account's stream.
   * @param {AbortSignal} signal @returns {() => Promise<void>} what waits until the log may have events that it did not bring
   */
  #listen(signal) {
    let gap = new AbortController();
    const onGap = () => gap.abort();
    /** @param {number} [version] */
    const expect = (version = Infinity) => void (version > this.log.length && onGap());
    /** @type {import("./stream.js").Listener} */
    const listener = {
      onGap,
      onExpired: onGap,
      onMove: ({ game_id, event }) => {
        if (game_id !== this.id) return;
        this.add([event]);
        expect(event.version);
      },
      onChanges: (changes) => changes.forEach(({ game_id, game }) => game_id === this.id && expect(game?.version)),
    };
    listen(listener, signal);
    return async () => {
      const either = AbortSignal.any([signal, gap.signal]);
      while (!either.aborted) await sleep(3600_000, either);
      gap = new AbortController();
    };
  }

  /** Waits as a spectator. The game's stream ends with it, but an undo or a rematch may still follow. @param {AbortSignal} signal */
  async #watch(signal) {
    await (this.#over ? this.read(signal, POLL_SECONDS) : this.#stream(signal));
    await sleep(250, signal);
  }

  /** Listens until the stream ends, for whatever reason. @param {AbortSignal} signal */
  #stream(signal) {
    return new Promise((resolve) => {
      const query = searchOf({ after: this.log.length, history: this.history });
      const source = new EventSource(`/v1/games/${encodeURIComponent(this.id)}/stream?${query}`);
      const end = () => {
        source.close();
        clearTimeout(quiet);
        signal.removeEventListener("abort", end);
        resolve(undefined);
      };
      let quiet = setTimeout(end, QUIET_MS);
      source.onmessage = (message) => {
        clearTimeout(quiet);
        quiet = setTimeout(end, QUIET_MS);
        this.add([JSON.parse(message.data)]);
      };
      source.onerror = end;
      signal.addEventListener("abort", end);
    });
  }
}

// A game's log, kept up to date with no gap and no repeat.
import { call, Refusal, searchOf, sleep } from "./http.js";

const POLL_SECONDS = 25;
/** A dead connection looks like a quiet game, so a quiet stream is opened afresh. */
const QUIET_MS = 45_000;

export class Feed {
  /** Event n is at index n - 1. @type {GameEvent[]} */
  log = [];
  /** The history that the log is of. The service refuses to go on from any other. @type {string | undefined} */
  history;
  #over = false;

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
   */
  async follow(signal, onReturn) {
    let wasHidden = false;
    while (!signal.aborted) {
      const spell = new AbortController();
      const either = AbortSignal.any([signal, spell.signal]);
      document.addEventListener("visibilitychange", () => spell.abort(), { signal: either });
      addEventListener("online", () => spell.abort(), { signal: either });
      try {
        wasHidden ||= document.hidden;
        while (document.hidden && !either.aborted) await sleep(3600_000, either);
        for (;;) {
          await this.read(either);
          if (wasHidden) onReturn();
          wasHidden = false;
          // The stream ends with the game, but an undo or a rematch may still follow.
          await (this.#over ? this.read(either, POLL_SECONDS) : this.#stream(either));
          await sleep(250, either);
        }
      } catch (error) {
        if (error instanceof Refusal && error.problem.status < 500) throw error;
        await sleep(3000, either);
      } finally {
        spell.abort();
      }
    }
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

// The account's unfinished games, kept up to date from its feed and remembered with the feed's cursor.
import { account } from "./account.js";
import { call, refusedAs, sleep } from "./http.js";
import { readAfresh } from "./restore.js";
import { recall, remember } from "./storage.js";

const POLL_SECONDS = 25;

/** @typedef {{ player?: string, cursor?: string, games: Game[] }} Known */

/** @param {Game} game */
export const isUnfinished = ({ status }) => status === "waiting" || status === "playing";

/**
 * Tells of the unfinished games that are known, and then of each change, until the signal ends.
 * @param {(changes: Schema<"Change">[]) => void} onChanges @param {AbortSignal} signal
 */
export async function followChanges(onChanges, signal) {
  const player = account()?.id;
  /** @type {Known | undefined} */
  const stored = recall("changes");
  let { cursor, games } = stored && stored.player === player ? stored : { cursor: undefined, games: [] };
  onChanges(games.map((game) => ({ game_id: game.id, game })));
  for (;;) {
    // A browser has six connections for a host, so a hidden tab asks for nothing.
    while (document.hidden && !signal.aborted) await sleep(1000, signal);
    try {
      const query = { cursor, limit: 200, wait: POLL_SECONDS };
      const page = await call("get /v1/players/me/changes", { query }, { signal, wait: POLL_SECONDS });
      const changed = new Set(page.items.map(({ game_id }) => game_id));
      const fresh = page.items.flatMap(({ game }) => (game && isUnfinished(game) ? [game] : []));
      games = [...games.filter(({ id }) => !changed.has(id)), ...fresh];
      cursor = page.cursor;
      remember("changes", { player, cursor, games });
      onChanges(page.items);
    } catch (error) {
      if (!refusedAs(error, "cursor_expired")) throw error;
      remember("changes", undefined);
      return readAfresh();
    }
  }
}

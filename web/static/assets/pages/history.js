// This browser's games, the standings of those who played them, and the leaderboard.
import { account } from "../client/account.js";
import { call, refusedAs } from "../client/http.js";
import { sidesOf } from "../game/sides.js";
import { nameOf, percent, result } from "../game/words.js";
import { button } from "../ui/controls.js";
import { figures } from "../ui/figures.js";
import { html, nothing } from "../ui/screen.js";
import { Task } from "../ui/task.js";

const SIDES_SHOWN = 6;

/** @type {Page} */
export function historyPage(signal) {
  /** A browser with no account has no history. @template T @param {() => Promise<T>} read */
  const mine = async (read) => {
    try {
      if (account()) return await read();
    } catch (error) {
      if (!refusedAs(error, "unauthenticated")) throw error;
    }
    return { items: [] };
  };
  /** @type {Task<Schema<"GamePage">>} */
  const games = new Task();
  const more = () =>
    games.run(async () => {
      const { items = [], next_cursor: cursor } = games.value ?? {};
      const page = await mine(() => call("get /v1/games", { query: { cursor, limit: 20 } }, { signal }));
      return { ...page, items: [...items, ...page.items] };
    });
  void more();
  const standings = new Task(() => mine(() => call("get /v1/players/me/standings", {}, { signal })));
  const ratings = new Task(() => call("get /v1/leaderboard", { query: { limit: 10 } }, { signal }));

  return () =>
    html`<div class="columns">
      <section class="card stack">
        <div class="spread">
          <h1>Your games</h1>
          <a class="button small" href="#/import">Import a sheet</a>
        </div>
        ${games.show(
          ({ items, next_cursor }) =>
            html`${
              items.length
                ? html`<ul class="games">
                    ${items.map(gameRow)}
                  </ul>`
                : html`<p class="aside">None yet. <a href="#/">Start one</a>.</p>`
            }
            ${next_cursor ? button("Show more", more, { on: !games.busy }) : nothing}`,
        )}
      </section>
      <div class="stack">
        <section class="card stack">
          <h2>Standings</h2>
          ${standings.show(({ items }) => standingsTable(items))}
        </section>
        ${ratings.value?.items.length ? leaderboard(ratings.value.items) : nothing}
      </div>
    </div>`;
}

/** @param {Game} game */
function gameRow(game) {
  const sides = sidesOf(game);
  const yours = game.turn && game.you?.seats.includes(game.turn.seat);
  let state = result(game, game);
  if (game.status === "waiting") state = "Waiting for players";
  if (game.turn) state = `${nameOf(game, game.turn.seat)} to play`;
  const when = new Date(game.played_at).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  return html`<li>
    <a href="#/game/${game.id}">
      <span class="spread"><b class=${yours ? "yours" : ""}>${state}</b><small>${when}</small></span>
      <span class="row">
        ${sides
          .slice(0, SIDES_SHOWN)
          .map(
            (side) =>
              html`<span class="key ${side.colour}"
                ><bdi>${side.name || "Open seat"}</bdi> <b>${side.seats[0].score}</b></span
              >`,
          )}
        ${sides.length > SIDES_SHOWN ? `and ${sides.length - SIDES_SHOWN} more` : nothing}
      </span>
    </a>
  </li>`;
}

/** @param {Schema<"Standing">[]} items */
function standingsTable(items) {
  if (items.length === 0) return html`<p class="aside">Finished games that you host add up here.</p>`;
  return figures(
    "Standings",
    ["Player", "Wins", "Games", "Best turn", "Busts"],
    items.map((s) => [html`${s.rank}. <bdi>${s.name}</bdi>`, s.wins, s.games, s.best_turn, percent(s.bust_rate)]),
  );
}

/** @param {Schema<"Rating">[]} items */
function leaderboard(items) {
  const rows = items.map((r) => [html`${r.rank}. <bdi>${r.name}</bdi>`, Math.round(r.rating), r.wins, r.games]);
  return html`<section class="card stack">
    <h2>Leaderboard</h2>
    ${figures("Ratings", ["Player", "Rating", "Wins", "Games"], rows)}
  </section>`;
}

// The score sheet as on paper: one column a player, one row a round.
import { colourOf } from "../game/sides.js";
import { count, facesInWords } from "../game/words.js";
import { html, nothing } from "../ui/screen.js";

/** A longer sheet shows only its last rounds, so that a move costs the same late in a game. */
const MAX_CELLS = 1000;

/** @type {Record<string, string>} */
const NO_POINTS = { bust: "bust", wiped: "wiped", resigned: "out" };

/** @param {Session} session @param {Game} game */
export function sheet({ scene }, game) {
  const last = scene.turn?.round ?? scene.rows.at(-1)?.round ?? 1;
  const first = Math.max(1, last + 1 - Math.floor(MAX_CELLS / game.seats.length));
  const rounds = Array.from({ length: last - first + 1 }, (_, i) => first + i);
  const rows = new Map(scene.rows.slice(-MAX_CELLS).map((row) => [`${row.round} ${row.seat}`, row]));
  const csv = `/v1/games/${game.id}/sheet?format=csv&layout=`;

  /** @param {number} round @param {number} seat */
  function cell(round, seat) {
    const row = rows.get(`${round} ${seat}`);
    if (row) {
      const lost = NO_POINTS[row.outcome];
      return html`<td title=${row.rolls.map(facesInWords).join(", ") || nothing}>
        <small class=${lost ? "lost" : ""}>${lost ?? `+${row.points}`}</small> <b>${row.score}</b>
      </td>`;
    }
    const now = scene.turn?.round === round && scene.turn.seat === seat;
    return now ? html`<td class="now"><small>playing</small></td>` : html`<td></td>`;
  }

  return html`<section class="card stack">
    <h2>Score sheet</h2>
    ${first > 1 ? html`<p class="aside">The download has the first ${count(first - 1, "round")} too.</p>` : nothing}
    <div class="scroll newest" role="group" aria-label="Score sheet" tabindex="0">
      <table class="sheet">
        <thead>
          <tr>
            <th scope="col">Round</th>
            ${game.seats.map((seat) => html`<th scope="col" class=${colourOf(game, seat.index)}><bdi>${seat.name}</bdi></th>`)}
          </tr>
        </thead>
        <tbody>
          ${rounds.map(
            (round) =>
              html`<tr>
                <th scope="row">${round}</th>
                ${game.seats.map((seat) => cell(round, seat.index))}
              </tr>`,
          )}
        </tbody>
      </table>
    </div>
    <div class="row">
      <a class="button small" href="${csv}paper" download="pig-sheet.csv">Download</a>
      <a class="button small" href="${csv}long" download="pig-rolls.csv">Every roll</a>
      <a class="button small" href="#/import">Import</a>
    </div>
  </section>`;
}

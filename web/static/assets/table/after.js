// After the game: a rematch, how it was won, and whether the dice were fair.
import { call } from "../client/http.js";
import { checkDice } from "../game/fairness.js";
import { sidesOf } from "../game/sides.js";
import { count, nameOf, percent } from "../game/words.js";
import { button } from "../ui/controls.js";
import { figures } from "../ui/figures.js";
import { html, nothing } from "../ui/screen.js";
import { Task, trouble } from "../ui/task.js";
import { graph } from "./graph.js";
import { undoButton } from "./moves.js";

const COSTLIEST = 3;
/** A smaller cost would show as 0.0%. */
const NOTICEABLE = 0.0005;

/** @param {Session} session @param {Game} game */
export function rematchButtons(session, game) {
  const label = game.rematch_id ? "Join the rematch" : "Rematch";
  let again = /** @type {Markup} */ (nothing);
  if (session.offers("rematch"))
    again = button(label, () => session.rematch(), { kind: "primary big", on: !session.sending });
  else if (game.rematch_id)
    again = html`<a class="button primary big" href="#/game/${game.rematch_id}">See the rematch</a>`;
  return html`${trouble(session.refusal)} ${again}
    <div class="row centred">
      ${session.offers("undo") ? undoButton(session) : nothing}
      <a class="button small" href="#/">New game</a>
      <a class="button small" href="#/games">Standings</a>
    </div>`;
}

/** @param {Session} session */
export function afterGame(session) {
  const { id, signal, feed } = session;
  /** An undo can reopen a game, so a review is of one ending. @type {{ end: number, task: Task<Schema<"Review">> } | undefined} */
  let review;
  /** @type {Task<Awaited<ReturnType<typeof checkDice>>> | undefined} */
  let check;

  /** @param {Game} game */
  return (game) => {
    const end = session.scene.end?.version ?? 0;
    if (game.status === "playing" || session.scene.rows.length === 0) return nothing;
    if (review?.end !== end)
      review = { end, task: new Task(() => call("get /v1/games/{id}/review", { path: { id } }, { signal })) };
    if (game.fairness?.seed) check ??= new Task(() => checkDice(game, feed.log));
    return html`<section class="card stack review">
        <h2>How it went</h2>
        ${review.task.show((review) => story(review, game, feed.log))}
      </section>
      ${
        check
          ? html`<section class="card stack fairness">
              <h2>Were the dice fair?</h2>
              ${check.show((report) => verdict(report, game))}
            </section>`
          : nothing
      }`;
  };
}

/** @param {string} action @param {number | undefined} dice @param {boolean} past */
function act(action, dice, past) {
  if (action === "roll")
    return `${past ? "rolled" : "Rolling"}${dice && dice > 0 ? ` ${count(dice, "die", "dice")}` : ""}`;
  if (action === "hold") return past ? "held" : "Holding";
  return past ? "resigned" : "Resigning";
}

/** @param {Schema<"Review">} review @param {Game} game @param {GameEvent[]} log */
function story({ decisions, chances, seats, exact }, game, log) {
  const sides = sidesOf(game);
  if (sides.length === 1) {
    const mistakes = seats.reduce((sum, seat) => sum + seat.mistakes, 0);
    return html`<p>
      ${count(decisions.length, "decision")}, of which ${decisions.length - mistakes} matched the best play.
    </p>`;
  }
  const costly = decisions.filter(({ cost }) => cost >= NOTICEABLE).sort((a, b) => b.cost - a.cost);
  const signed = (/** @type {number} */ n) =>
    Math.abs(n) < 0.005 ? "0%" : `${n > 0 ? "+" : "−"}${percent(Math.abs(n))}`;
  /** @param {Schema<"Decision">} d */
  const item = (d) => {
    const choseDice = d.action === d.best_action;
    const late = log[d.version - 1]?.outcome === "timed_out";
    return html`<li>
      <b class="cost">−${percent(d.cost, 1)}</b>
      <span>
        Round ${d.round}: ${nameOf(game, d.seat)}
        ${late ? "ran out of time" : act(d.action, choseDice ? d.dice_count : undefined, true)}${d.turn_total ? ` with ${d.turn_total} at risk` : ""}.
        ${act(d.best_action, choseDice ? d.best_dice_count : undefined, false)} was better.
      </span>
    </li>`;
  };
  return html`${graph(chances, sides, exact)}
    <h3>Costliest decisions</h3>
    ${
      costly.length
        ? html`<ol class="costly">
            ${costly.slice(0, COSTLIEST).map(item)}
          </ol>`
        : html`<p class="aside">
            ${decisions.length ? "None. Nobody gave anything away." : "There were no rolls to judge."}
          </p>`
    }
    ${figures(
      "Luck and choices",
      ["Winning chance from", "Luck", "Choices"],
      seats.map((s) => [nameOf(game, s.seat), signed(s.luck), signed(s.choice)]),
    )}`;
}

/** @param {Awaited<ReturnType<typeof checkDice>>} report @param {Game} game */
function verdict({ throws, witnessed, fault }, { fairness }) {
  const promise = witnessed
    ? "It matches the fingerprint that this browser noted before the end."
    : "It matches the game’s fingerprint, though this browser was not there to note that before the end.";
  return html`${
      fault
        ? trouble(`No. ${fault}`)
        : html`<p class="good">
            <b>Yes: ${count(throws, "throw")} checked in this browser.</b> Each follows from the referee’s secret seed.
            ${promise}
          </p>`
    }
    <details>
      <summary><b>The seed and its fingerprint</b></summary>
      <p><small>Seed</small><code>${fairness?.seed}</code><small>SHA-256</small><code>${fairness?.seed_hash}</code></p>
    </details>`;
}

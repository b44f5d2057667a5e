// The buttons of a turn. Which of them work is the server's word, in `you.actions`.
import { call } from "../client/http.js";
import { randomHex } from "../client/random.js";
import { count, nameOf, percent } from "../game/words.js";
import { button, edit } from "../ui/controls.js";
import { html, nothing, say } from "../ui/screen.js";
import { Task, trouble } from "../ui/task.js";
import { keypad } from "./keypad.js";

/** Where the number of dice is a choice, the one that is offered first. */
const FIRST_HANDFUL = 4;

/** @param {Session} session */
export function moves(session) {
  const realDice = keypad(session);
  /** @type {Task<Schema<"Advice">>} */
  const hint = new Task();
  /** The version that the hint was asked at. It goes when the game moves on. */
  let hintedAt = 0;
  let wanted = FIRST_HANDFUL;

  const askForHint = () =>
    hint.run(async () => {
      hintedAt = session.scene.version;
      const advice = await call("get /v1/games/{id}/advice", { path: { id: session.id } }, { signal: session.signal });
      say(advice.reason);
      return advice;
    });

  /** @param {Schema<"DiceRange">} dice @param {number} chosen */
  const stepper = ({ min, max }, chosen) =>
    html`<div class="stepper">
      ${button("−", () => (wanted = chosen - 1), { name: "Fewer dice", on: chosen > min })}
      <input
        type="range"
        aria-label="How many dice"
        min=${min}
        max=${max}
        .value=${String(chosen)}
        @input=${edit((value) => (wanted = Number(value)))}
      />
      ${button("+", () => (wanted = chosen + 1), { name: "More dice", on: chosen < max })}
    </div>`;

  /**
   * Roll and Hold, or what stands in for them.
   * @param {Game} game @param {boolean} mine whether it is this browser's turn
   * @param {Schema<"VariantOffer"> | undefined} variant
   */
  function mainButtons(game, mine, variant) {
    const { dice = { min: 1, max: 1 }, actions = [], total = 0 } = session.scene.turn ?? {};
    const dice_count = dice.min < dice.max ? Math.max(dice.min, Math.min(wanted, dice.max)) : undefined;
    const bank = html`Hold ${mine && total ? html`<small>bank ${total}</small>` : nothing}`;
    // The row is the dice's alone where their number is chosen, unless the server does offer a hold.
    const { min, max } = variant?.dice ?? dice;
    const hold =
      min < max && !actions.includes("hold")
        ? nothing
        : button(bank, () => session.move("hold"), { kind: "bank big", on: session.can("hold") });

    const announce = actions.includes("commit") && !actions.includes("roll");
    if (game.rules.dice === "table" && !announce)
      return html`${realDice.faces(dice)}
        <div class="pair">${hold}</div>`;
    const label = `${announce ? "Announce" : "Roll"}${dice_count ? ` ${count(dice_count, "die", "dice")}` : ""}`;
    const press = () =>
      announce
        ? session.move("commit", { dice_count })
        : session.move("roll", { dice_count, client_seed: randomHex(8) });
    const roll = button(label, press, { kind: "primary big", on: session.can(announce ? "commit" : "roll") });
    return html`${dice_count ? stepper(dice, dice_count) : nothing}
      <div class="pair">${roll}${hold}</div>`;
  }

  /** @param {Game} game @param {Schema<"VariantOffer"> | undefined} variant */
  return (game, variant) => {
    const { turn, version } = session.scene;
    const table = game.rules.dice === "table";
    const extras = [
      table && game.you?.host ? undoButton(session) : nothing,
      session.behind ? button("Skip ahead", () => session.skip(), { kind: "small" }) : nothing,
    ];
    if (!game.you?.seats.length)
      return html`<div class="row centred"><span class="aside">You are watching.</span>${extras}</div>`;

    const mine = turn !== undefined && game.you.seats.includes(turn.seat);
    return html`<div class="stack moves ${table ? "" : "dock"}">
        <div class="bubble">
          ${trouble(session.refusal)} ${hintedAt === version && !hint.busy ? hint.show(advice) : nothing}
        </div>
        ${mainButtons(game, mine, variant)}
      </div>
      ${table ? realDice.points(variant) : nothing}
      <div class="row centred">
        ${turn && !mine ? html`<span class="aside">${nameOf(game, turn.seat)} is playing…</span>` : nothing}
        ${game.rules.advice && mine ? button("Hint", askForHint, { kind: "small", on: session.settled && !hint.busy }) : nothing}
        ${extras}
      </div>`;
  };
}

/** @param {Session} session */
export const undoButton = (session) =>
  button("Undo", () => session.move("undo"), { kind: "small", on: session.can("undo") });

/** @param {Schema<"Advice">} hint */
function advice({ reason, exact, win_probability, expected_turns }) {
  const outlook =
    expected_turns === undefined
      ? `Chance of winning with the best play: ${exact ? "" : "about "}${percent(win_probability)}.`
      : `About ${expected_turns.toFixed(1)} turns to go with the best play.`;
  return html`<p class="hint"><b>${reason}</b><small>${outlook}</small></p>`;
}

// All that a game with real dice adds to the table. It is fetched at once, so that it is there when the network is not.
import { html, nothing } from "../ui/screen.js";
import { keypad, undoButton } from "./keypad.js";
import { correctTurn } from "./mend.js";
import { stopped } from "./stopped.js";
import { isOver } from "./tray.js";

export { correctTurn };

/** @param {Session} session @param {import("./moves.js").Moves} moves */
export function scoreKeeping(session, moves) {
  const pad = keypad(session, moves);
  const stop = stopped(session);
  /** @param {Game} game @param {Schema<"VariantOffer"> | undefined} variant */
  return (game, variant) => {
    const undo = game.you?.host || game.you?.keeper ? undoButton(session) : nothing;
    const inPlay = !isOver(session);
    return html`${stop(game)}
      <div class="stack controls">
        ${inPlay && game.you?.seats.length ? pad(game, variant) : nothing}
        ${inPlay ? [moves.extras(game, undo), moves.message()] : nothing}
      </div>`;
  };
}

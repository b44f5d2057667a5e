// What is needed now and then: the rules, the link to watch, and the ways out.
import { nameOf } from "../game/words.js";
import { button, confirmed, edit } from "../ui/controls.js";
import { html, nothing } from "../ui/screen.js";
import { Share } from "../ui/share.js";

/** @param {Session} session */
export function endButton(session) {
  const end = () => confirmed("End the game for everyone, with no winner?", "End it", () => session.move("abandon"));
  return session.offers("abandon") ? button("End the game", end, { kind: "small" }) : nothing;
}

/** @param {Session} session @param {Game} game */
function resignButton(session, game) {
  const mine = game.you?.seats.filter((seat) => !game.seats[seat].resigned) ?? [];
  const seat = mine.find((seat) => seat === session.scene.turn?.seat) ?? mine[0];
  const resign = () =>
    confirmed(`Does ${nameOf(game, seat)} give up?`, "Give up", () => session.move("resign", { seat }));
  return session.offers("resign") ? button("Resign", resign, { kind: "small" }) : nothing;
}

/** @param {Session} session */
export function menu(session) {
  const share = new Share("Link to watch", `/watch/${session.id}`);
  let open = false;
  /** @param {Game} game @param {string} rules @param {string | undefined} explanation */
  return (game, rules, explanation) =>
    html`<section class="card stack">
      <h2>This game</h2>
      <p><b>${rules}</b><small>${explanation}</small></p>
      <details @toggle=${edit((_, details) => (open = details.hasAttribute("open")))}>
        <summary><b>Let others watch</b></summary>
        <div class="stack">${open ? [share.qr(), share.link()] : nothing}</div>
      </details>
      <div class="row">
        <a class="button small" href="#/watch/${game.id}">Big screen</a>
        ${resignButton(session, game)} ${endButton(session)}
      </div>
    </section>`;
}

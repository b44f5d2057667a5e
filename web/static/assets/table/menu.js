// What is needed now and then: the rules, the link to watch, the players, and the ways out.
import { nameOf } from "../game/words.js";
import { button, confirmed, edit } from "../ui/controls.js";
import { html, nothing } from "../ui/screen.js";
import { later } from "../ui/task.js";

/** @param {Session} session */
export function endButton(session) {
  const end = () =>
    confirmed("End the game for everyone, with no winner?", "End it", () => session.move("abandon", "End the game"));
  return session.offers("abandon") ? button("End the game", end, { kind: "small" }) : nothing;
}

/** @param {Session} session */
function bellButton(session) {
  const question = "Stop now? The turn in play scores nothing, and the highest score wins.";
  const ring = () => confirmed(question, "Ring it", () => session.move("finish", "The bell"));
  return session.offers("finish") ? button("Ring the bell", ring, { kind: "small" }) : nothing;
}

/** @param {Session} session @param {Game} game */
function resignButton(session, game) {
  const mine = game.you?.seats.filter((seat) => !game.seats[seat].resigned) ?? [];
  const seat = mine.find((seat) => seat === session.scene.turn?.seat) ?? mine[0];
  const resign = () =>
    confirmed(`Does ${nameOf(game, seat)} give up?`, "Give up", () => session.move("resign", "Resign", { seat }));
  return session.offers("resign") ? button("Resign", resign, { kind: "small" }) : nothing;
}

/** A part that is fetched when it is unfolded. @param {string} title @param {() => Promise<(game: Game) => Markup>} load */
function fold(title, load) {
  const view = later(load);
  let open = false;
  return (/** @type {Game} */ game) =>
    html`<details @toggle=${edit((_, details) => (open = details.hasAttribute("open")))}>
      <summary><b>${title}</b></summary>
      <div class="stack">${open ? view(game) : nothing}</div>
    </details>`;
}

/** @param {Session} session */
export function menu(session) {
  const watch = fold("Let others watch", async () => (await import("./manage.js")).watchLink(session));
  const manage = fold("Players and more", async () => (await import("./manage.js")).manage(session));
  /** @param {Game} game @param {string} rules @param {string | undefined} explanation */
  return (game, rules, explanation) =>
    html`<section class="card stack">
      <h2>This game</h2>
      <p><b>${rules}</b><small>${explanation}</small></p>
      <div>${watch(game)} ${manage(game)}</div>
      <div class="row">
        <a class="button small" href="#/watch/${game.id}">Big screen</a>
        ${resignButton(session, game)} ${bellButton(session)} ${endButton(session)}
      </div>
    </section>`;
}

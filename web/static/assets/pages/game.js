// The two pages of one game: the table for those who play, and the big view for those who watch.
import { call } from "../client/http.js";
import { enter, Session } from "../game/session.js";
import { afterGame, rematchButtons } from "../table/after.js";
import { board } from "../table/board.js";
import { lobby } from "../table/lobby.js";
import { menu } from "../table/menu.js";
import { moves } from "../table/moves.js";
import { sheet } from "../table/sheet.js";
import { isOver, tickClock, tray } from "../table/tray.js";
import { button } from "../ui/controls.js";
import { html, nothing } from "../ui/screen.js";
import { Share } from "../ui/share.js";
import { loading, Task, trouble } from "../ui/task.js";
import { offered, summary } from "./rules.js";

/**
 * What both pages do until the game has started.
 * @param {Session} session @param {Task<Schema<"VariantList">>} offers @param {(game: Game) => Markup} started
 */
function framed(session, offers, started) {
  const waitingRoom = lobby(session, offers);
  tickClock(session);
  let waited = false;
  return () => {
    const { game, failure } = session;
    if (failure) {
      return html`<div class="card stack narrow">
        <h1>This game cannot be shown</h1>
        ${trouble(failure)}<a class="button primary" href="#/">New game</a>
      </div>`;
    }
    if (!game) return loading();
    // The table takes the lobby's place at the same address, and must begin with the dice in view.
    if (waited && game.status !== "waiting") scrollTo(0, 0);
    waited = game.status === "waiting";
    return waited ? waitingRoom(game) : started(game);
  };
}

/** @type {Page} */
export function gamePage(signal, id) {
  const session = new Session(id, signal);
  const offers = new Task(() => call("get /v1/variants", {}, { signal }));
  const [buttons, review, more] = [moves(session), afterGame(session), menu(session)];
  return framed(session, offers, (game) => {
    const variant = offers.value && offered(offers.value.items, game.rules.variant);
    const over = isOver(session);
    return html`<div class="columns table" data-version=${session.scene.version} ?data-settled=${session.settled}>
      <div class="stack play dice-${game.rules.dice}">
        ${board(session, game)} ${tray(session, game)} ${over ? rematchButtons(session, game) : buttons(game, variant)}
      </div>
      <div class="stack">
        ${over ? review(game) : nothing} ${sheet(session, game)}
        ${more(game, summary(game.rules, offers.value), variant?.explanation)}
      </div>
    </div>`;
  });
}

/** @type {Page} */
export function watchPage(signal, id) {
  const session = new Session(id, signal);
  const offers = new Task(() => call("get /v1/variants", {}, { signal }));
  const share = new Share("Link to watch", `/watch/${id}`);
  const fill = () => (document.fullscreenElement ? document.exitFullscreen() : document.body.requestFullscreen());
  return framed(session, offers, (game) => {
    const next = isOver(session) && game.rematch_id;
    return html`<div class="watch" data-version=${session.scene.version}>
      ${board(session, game)} ${tray(session, game)}
      <div class="watch-foot">
        ${share.qr()}
        <p><b>Scan to watch</b><br />${summary(game.rules, offers.value)}</p>
        ${session.behind ? button("Skip ahead", () => session.skip()) : nothing}
        ${next ? button("Watch the rematch", () => enter(next, "watch"), { kind: "primary" }) : nothing}
        <a class="button" href="#/game/${id}">Score sheet</a>
        ${document.fullscreenEnabled ? button("Full screen", fill) : nothing}
      </div>
    </div>`;
  });
}

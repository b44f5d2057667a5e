// A game that waits for its players.
import { colourOf } from "../game/sides.js";
import { count } from "../game/words.js";
import { ruleFields, summary } from "../pages/rules.js";
import { button, submit } from "../ui/controls.js";
import { go, html, nothing } from "../ui/screen.js";
import { Share } from "../ui/share.js";
import { trouble } from "../ui/task.js";
import { endButton } from "./menu.js";

/** @param {Game} game @param {(seat: Seat) => Markup} [extra] */
export function seatList(game, extra) {
  const vacant = (/** @type {Seat} */ seat) => (seat.reserved_for ? "Kept for a player of the last game" : "Open seat");
  return html`<ol class="places">
    ${game.seats.map(
      (seat) =>
        html`<li class=${colourOf(game, seat.index)}>
          <span class="token" aria-hidden="true">${seat.index + 1}</span>
          <div class="who">
            <p class=${seat.kind === "open" ? "vacant" : "taken"}><bdi>${seat.name || vacant(seat)}</bdi></p>
            ${seat.team ? html`<small>${seat.team}</small>` : nothing}
          </div>
          ${extra?.(seat)}
        </li>`,
    )}
  </ol>`;
}

/** @param {Session} session @param {import("../ui/task.js").Task<Schema<"VariantList">>} offers */
export function lobby(session, offers) {
  /** @type {Share | undefined} */
  let share;
  /** The host's changes, until they are saved. @type {Schema<"RulesRequest"> | undefined} */
  let rules;

  /** @param {string} code */
  function invitation(code) {
    share ??= new Share("Link to join", `/join/${code}`);
    return html`<section class="card stack invitation">
      <h2>Scan, or join with this code</h2>
      <p class="code">${code.replace(/.{4}(?=.)/g, "$& ")}</p>
      ${share.qr()} ${share.link()}
    </section>`;
  }

  /** @param {Game} game @param {Schema<"VariantList">} variants */
  function rulesForm(game, variants) {
    const changed = (rules ??= /** @type {Schema<"RulesRequest">} */ ({ ...game.rules }));
    return html`<details>
      <summary><b>House rules</b><small>${summary(game.rules, variants)}</small></summary>
      <form class="stack" @submit=${submit(() => session.changeRules(changed))}>
        ${ruleFields(changed, variants)}
        <button class="button" aria-disabled=${session.sending}>Save the rules</button>
      </form>
    </details>`;
  }

  /** @param {Game} game */
  return (game) => {
    const open = game.seats.filter((seat) => seat.kind === "open").length;
    const host = game.you?.host;
    /** @param {Seat} seat */
    const clear = ({ index, kind, name, player_id }) =>
      host && kind === "player" && player_id !== game.host_id
        ? button("×", () => session.move("leave", { seat: index }), { kind: "plain remove", name: `Remove ${name}` })
        : nothing;
    const leave = async () => (await session.move("leave")) && go("/");
    return html`<div class=${game.join_code ? "columns lobby" : "narrow"}>
      ${game.join_code ? invitation(game.join_code) : nothing}
      <section class="card stack">
        <h1>Waiting for ${count(open, "player")}</h1>
        ${seatList(game, clear)}
        ${host && offers.value ? rulesForm(game, offers.value) : html`<p class="aside">${summary(game.rules, offers.value)}</p>`}
        ${trouble(session.refusal)}
        <div class="row">
          ${session.offers("start") ? button("Start without them", () => session.move("start"), { kind: "small", on: session.can("start") }) : nothing}
          ${session.offers("leave") && !host ? button("Leave", leave, { kind: "small" }) : nothing}
          ${endButton(session)}
        </div>
      </section>
    </div>`;
  };
}

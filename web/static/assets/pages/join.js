// Taking a seat by code or by link.
import { account, signIn } from "../client/account.js";
import { call } from "../client/http.js";
import { resend, send } from "../client/outbox.js";
import { enter } from "../game/session.js";
import { seatList } from "../table/lobby.js";
import { edit, options, submit } from "../ui/controls.js";
import { go, html, nothing } from "../ui/screen.js";
import { Task, trouble } from "../ui/task.js";
import { summary } from "./rules.js";

/** @type {Page} */
export function joinPage(signal, code) {
  const form = { code, name: account()?.name ?? "", seat: "" };
  const offers = new Task(() => call("get /v1/variants", {}, { signal }));
  /** @type {Task<Game>} */
  const preview = new Task();
  const joining = new Task();
  const unanswered = resend("join", signal);
  if (unanswered) void joining.run(async () => enter((await unanswered).id));

  const look = () =>
    preview.run(async () => {
      const game = await call("get /v1/join/{code}", { path: { code: form.code.trim() } }, { signal, impatient: true });
      if (game.you?.seats.length) go(`/game/${game.id}`);
      return game;
    });
  const join = () =>
    joining.run(async () => {
      await signIn(form.name, signal, true);
      const body = { code: form.code.trim(), seat: form.seat ? Number(form.seat) : undefined };
      enter((await send("join", "post /v1/join", { body }, signal)).id);
    });
  if (code && !unanswered) void look();

  const codeForm = () =>
    html`<form class="stack" @submit=${submit(look)}>
      <label class="stacked">
        <b>The code from your host</b>
        <input
          class="code"
          name="code"
          required
          pattern=".*\\w.*"
          autocomplete="off"
          autocapitalize="characters"
          spellcheck="false"
          .value=${form.code}
          @input=${edit((value) => (form.code = value))}
        />
      </label>
      ${trouble(preview.error ?? joining.error)}
      <button class="button primary big" aria-disabled=${preview.busy}>Find the game</button>
    </form>`;

  /** @param {Game} game */
  const seatForm = (game) => {
    const teams = game.seats.filter((seat) => seat.kind === "open" && seat.team);
    const seats = teams.map((seat) => ({ key: String(seat.index), name: `${seat.team}, seat ${seat.index + 1}` }));
    return html`<form class="stack" @submit=${submit(join)}>
      <p class="aside">${summary(game.rules, offers.value)}</p>
      ${seatList(game)}
      <label class="stacked">
        <b>Your name</b>
        <input
          name="name"
          required
          dir="auto"
          autocomplete="nickname"
          .value=${form.name}
          @input=${edit((value) => (form.name = value))}
        />
      </label>
      ${
        seats.length > 1
          ? html`<label class="stacked"
              ><b>Your team</b
              ><select @change=${edit((value) => (form.seat = value))}>
                ${options([{ key: "", name: "Any" }, ...seats], form.seat)}
              </select></label
            >`
          : nothing
      }
      ${trouble(joining.error)}
      <button class="button primary big" aria-disabled=${joining.busy}>Take a seat</button>
      <a class="button plain" href="#/watch/${game.id}">Just watch</a>
    </form>`;
  };

  return () =>
    html`<div class="card stack narrow">
      <h1>Join a game</h1>
      ${preview.value ? seatForm(preview.value) : codeForm()}
    </div>`;
}

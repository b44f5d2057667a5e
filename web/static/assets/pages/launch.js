// The first page: who plays, by which rules.
import { signIn } from "../client/account.js";
import { call } from "../client/http.js";
import { resend, send } from "../client/outbox.js";
import { remember } from "../client/storage.js";
import { enter } from "../game/session.js";
import { edit, submit, toggle } from "../ui/controls.js";
import { die } from "../ui/die.js";
import { html, nothing } from "../ui/screen.js";
import { Task, trouble } from "../ui/task.js";
import { chooseWay, nameAt, openDraft, ownPlace, request } from "./draft.js";
import { places } from "./places.js";
import { offered, ruleFields, summary } from "./rules.js";

const WAYS = [
  ["bot", "Play a bot", "Just you"],
  ["local", "Pass and play", "Share this screen"],
  ["online", "Invite friends", "Each on their own"],
  ["table", "Keep score", "You have real dice"],
];

/** @type {Page} */
export function launchPage(signal) {
  const draft = openDraft();
  const offers = new Task(() =>
    Promise.all([call("get /v1/variants", {}, { signal }), call("get /v1/strategies", {}, { signal })]),
  );
  const launch = new Task();
  const unanswered = resend("launch", signal);
  if (unanswered) void launch.run(async () => enter((await unanswered).id));

  /** @param {Schema<"Offer">[]} strategies */
  const start = (strategies) =>
    launch.run(async () => {
      const body = request(draft, strategies);
      const own = ownPlace(draft);
      await signIn(nameAt(draft, own), signal, own >= 0);
      const game = await send("launch", "post /v1/games", { body }, signal);
      remember("draft", draft);
      enter(game.id);
    });

  return () =>
    html`<div class="launch">
      <header class="hero">
        <div class="hero-dice">${die(5)}${die(6)}${die(1)}</div>
        <h1>Roll again, or hold?</h1>
        <p>${offers.value ? offered(offers.value[0].items, draft.rules.variant).explanation : nothing}</p>
      </header>
      ${offers.show(
        ([variants, { items: strategies }]) =>
          html`<form class="card stack" @submit=${submit(() => start(strategies))}>
            ${ways(draft)}
            <section class="stack">
              <h2 class="unseen">Players</h2>
              ${places(draft, strategies)}
            </section>
            <details>
              <summary><b>House rules</b><small>${summary(draft.rules, variants)}</small></summary>
              <div class="stack">${ruleFields(draft.rules, variants)} ${launchOnly(draft)}</div>
            </details>
            <div class="dock stack">
              ${trouble(launch.error)}
              <button class="button primary big" aria-disabled=${launch.busy}>Start game</button>
            </div>
          </form>`,
      )}
    </div>`;
}

/** @param {Draft} draft */
function ways(draft) {
  return html`<fieldset class="ways">
    <legend class="unseen">How will you play?</legend>
    ${WAYS.map(
      ([key, name, line]) =>
        html`<label>
          <input
            type="radio"
            name="way"
            value=${key}
            .checked=${draft.way === key}
            @change=${edit((way) => chooseWay(draft, way))}
          />
          <b>${name}</b><small>${line}</small>
        </label>`,
    )}
  </fieldset>`;
}

/** The choices that cannot be changed once the game exists. @param {Draft} draft */
function launchOnly(draft) {
  const { rules } = draft;
  const rate = (/** @type {boolean} */ rated) =>
    Object.assign(rules, { rated, advice: !rated }, rated && { move_seconds: rules.move_seconds || 60 });
  return html`${toggle("Teams", "Seats with the same team name share a score.", draft.teams, (on) => (draft.teams = on))}
  ${
    rules.dice === "table"
      ? nothing
      : toggle(
          "Roll to see who starts",
          "Without it, the first seat starts.",
          draft.rollOff,
          (on) => (draft.rollOff = on),
        )
  }
  ${
    draft.places.some(({ kind }) => kind === "open")
      ? toggle("Rated", "It counts for the leaderboard, with a clock and no hints.", rules.rated ?? false, rate)
      : nothing
  }`;
}

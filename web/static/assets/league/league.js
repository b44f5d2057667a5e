// One league. Its owner and keepers run the rounds here, and anyone else sees the tables and the standings.
import { download } from "../client/download.js";
import { call } from "../client/http.js";
import { resend, send } from "../client/queue.js";
import { count } from "../game/words.js";
import { ruleFields, summary } from "../pages/rules.js";
import { button, confirmed, dropDown, textField } from "../ui/controls.js";
import { openForm } from "../ui/dialog.js";
import { html, moveOn, nothing } from "../ui/screen.js";
import { Task, trouble } from "../ui/task.js";
import { keeperInvitation } from "./keepers.js";
import { LiveLeague, standingsTable, tables } from "./live.js";
import { roster } from "./roster.js";

const SIZES = [2, 3, 4, 5, 6].map((n) => ({ key: String(n), name: String(n) }));
const PAIRINGS = [
  { key: "mix", name: "Mix" },
  { key: "swiss", name: "By rank" },
];

/** @type {Page} */
export function leaguePage(signal, id) {
  const live = new LiveLeague(id, signal);
  const members = roster(live);
  const offers = new Task(() => call("get /v1/variants", {}, { signal }));
  /** @type {{ size?: string, pairing: "mix" | "swiss" }} */
  const next = { pairing: "mix" };
  const running = new Task();
  const deleting = new Task();
  const exporting = new Task();
  const save = () => exporting.run(() => download(`/v1/exports?format=xlsx&league_id=${id}`, "league.xlsx", signal));
  const box = `league.${id}`;
  /** @param {Promise<unknown>} write */
  const run = (write) => running.run(() => write.then(() => live.read()));
  const unanswered = resend(box, signal);
  if (unanswered) void run(unanswered);

  /** @param {Schema<"League">} league @param {Game[]} games */
  function roundButtons({ rounds, you }, games) {
    const inPlay = games.filter(({ turn }) => turn).length;
    const on = !running.busy && !members.isSaving();
    if (inPlay > 0) {
      const question = `Stop ${count(inPlay, "table")} now? The turn in play scores nothing, and the highest score wins.`;
      const ring = () =>
        run(send(box, "post /v1/leagues/{id}/rounds/{number}/finish", { path: { id, number: rounds } }, signal));
      return html`<div class="row">
        ${you?.owner ? html`<a class="button primary" href="#/codes/${id}">Codes for the tables</a>` : nothing}
        ${button("Ring the bell", () => confirmed(question, "Ring it", ring), { kind: "bank", on })}
      </div>`;
    }
    const size = next.size ?? String(games[0]?.seats.length ?? 4);
    const body = { table_size: Number(size), pairing: next.pairing };
    const start = () => run(send(box, "post /v1/leagues/{id}/rounds", { path: { id }, body }, signal));
    return html`${dropDown("Table size", "How many play at a table.", SIZES, size, (key) => (next.size = key))}
    ${dropDown("Seating", "Meet new people, or those of like rank.", PAIRINGS, next.pairing, (key) => (next.pairing = key))}
    ${button(`Start round ${rounds + 1}`, start, { kind: "primary big", on })}`;
  }

  /** @param {Schema<"League">} league @param {Schema<"VariantList">} variants */
  function changeSettings(league, variants) {
    const body = { name: league.name, rules: /** @type {Schema<"RulesRequest">} */ ({ ...league.rules }) };
    const fields = () =>
      html`${textField("Its name", "league-name", body.name, (value) => (body.name = value))}
        ${ruleFields(body.rules, variants)}
        <p class="aside">New rules hold from the next round.</p>`;
    const patch = () => call("patch /v1/leagues/{id}", { path: { id }, body }, { signal }).then(() => live.read());
    openForm("Name and rules", fields, "Save", patch);
  }

  function deleteLeague() {
    const erase = () =>
      deleting.run(() => call("delete /v1/leagues/{id}", { path: { id } }, { signal }).then(() => moveOn("/leagues")));
    confirmed("Delete this league’s roster and standings for good? Its games stay.", "Delete it", erase, "Keep it");
  }

  /** @param {Schema<"League">} league */
  function settings(league) {
    const variants = offers.value;
    const owner = league.you?.owner;
    return html`<section class="card stack">
      <h2>This league</h2>
      ${trouble(deleting.error ?? exporting.error)}
      <div class="row">
        ${variants ? button("Name and rules", () => changeSettings(league, variants), { kind: "small" }) : nothing}
        <a class="button small" href="#/import/${id}">Import games</a>
        ${button("Download all games", save, { kind: "small", on: !exporting.busy })}
        ${owner ? button("Add a helper", () => keeperInvitation("leagues", id, signal), { kind: "small" }) : nothing}
        ${owner ? button("Delete the league", deleteLeague, { kind: "small" }) : nothing}
      </div>
    </section>`;
  }

  return () =>
    live.show(({ league, games, standings }) => {
      const runsIt = league.you?.owner || league.you?.keeper;
      return html`<div class="columns league">
        <section class="card stack">
          <div class="spread">
            <h1><bdi>${league.name}</bdi></h1>
            <a class="button small" href="#/projector/${id}">Big screen</a>
          </div>
          <p class="aside">${summary(league.rules, offers.value)}</p>
          ${runsIt ? [members.view(league.members), trouble(running.error), roundButtons(league, games)] : nothing}
          ${
            league.rounds
              ? html`<h2>Round ${league.rounds}</h2>
                  ${tables(games)}`
              : nothing
          }
        </section>
        <div class="stack">
          <section class="card stack standings">
            <h2>Standings</h2>
            <p class="aside">
              The league’s finished games count. Most wins come first, then fewest games, then most points.
            </p>
            ${standingsTable(standings)}
            <div class="row">
              <a class="button small" href="/v1/leagues/${id}/standings?format=csv" download>Download</a>
              <a class="button small" href="/v1/leagues/${id}/standings?format=xlsx" download>Excel</a>
            </div>
          </section>
          ${runsIt ? settings(league) : nothing}
        </div>
      </div>`;
    });
}

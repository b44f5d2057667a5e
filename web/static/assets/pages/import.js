// Bringing in a score sheet that was kept elsewhere.
import { signIn } from "../client/account.js";
import { call } from "../client/http.js";
import { newKey } from "../client/random.js";
import { isolate, list } from "../game/words.js";
import { button, choice, edit, submit } from "../ui/controls.js";
import { go, html, nothing } from "../ui/screen.js";
import { Task, trouble } from "../ui/task.js";
import { scoringFields, summary } from "./rules.js";

const CELLS = [
  { key: "points", name: "Each turn’s points", explanation: "13, 0, 20: what was banked in that round." },
  { key: "totals", name: "Running totals", explanation: "13, 13, 33: the score after that round." },
];

/** @type {Page} */
export function importPage(signal) {
  /** @type {Schema<"RulesRequest">} */
  const rules = { target: 100 };
  /** @type {"points" | "totals"} */
  let cells = "points";
  /** @type {File | undefined} */
  let sheet;
  const offers = new Task(() => call("get /v1/variants", {}, { signal }));
  /** @type {Task<Game | undefined>} */
  const upload = new Task();

  /** @param {boolean} dry_run */
  const send = (dry_run) =>
    upload.run(async () => {
      upload.value = undefined;
      if (!sheet) throw new Error("Choose a file first.");
      // As bytes, so that the server sees the encoding that the spreadsheet wrote.
      const file = new Blob([await sheet.arrayBuffer()], { type: "text/csv" });
      await signIn(signal);
      const query = { variant: rules.variant, target: rules.target, ending: rules.ending, cells, dry_run };
      const game = await call("post /v1/imports", { query }, { signal, file, key: newKey() });
      if (dry_run) return game;
      go(`/game/${game.id}`);
      return undefined;
    });

  /** @param {Game} game */
  const verdict = (game) =>
    html`<p class="good" role="status">
      The sheet adds up: ${list(game.seats.map((seat) => `${isolate(seat.name)} ${seat.score}`))}.
      ${game.status === "playing" ? "The game can go on from there." : "The game is over."}
    </p>`;

  return () =>
    html`<form
      class="card stack narrow"
      @submit=${submit(() => send(false))}
      @change=${edit(() => (upload.value = undefined))}
    >
      <h1>Import a score sheet</h1>
      <p class="aside">A CSV file with one column a player and one row a round, or one that was downloaded here.</p>
      <label class="stacked">
        <b>Score sheet</b>
        <input type="file" accept=".csv,.tsv,.txt,text/csv" @change=${edit((_, field) => (sheet = field.files?.[0]))} />
      </label>
      ${choice("The cells hold", CELLS, cells, (key) => (cells = key))}
      ${offers.show(
        (variants) =>
          html`<details>
            <summary><b>House rules</b><small>${summary(rules, variants)}</small></summary>
            <div class="stack">${scoringFields(rules, variants)}</div>
          </details>`,
      )}
      ${trouble(upload.error)} ${upload.value ? verdict(upload.value) : nothing}
      <div class="pair">
        ${button("Check it", () => send(true), { on: !upload.busy })}
        <button class="button primary" aria-disabled=${upload.busy}>Import</button>
      </div>
    </form>`;
}

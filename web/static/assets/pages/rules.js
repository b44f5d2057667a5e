// The house rules, as a form and as a summary. Variants and endings are whatever the server offers.
import { choice, edit, options, toggle } from "../ui/controls.js";
import { html } from "../ui/screen.js";

const USUAL_TARGET = 100;
const CLOCKS = [0, 10, 30, 60, 300, 86_400];

const DICE = [
  {
    key: "server",
    name: "On-screen dice",
    explanation: "The referee rolls, and you can check every throw afterwards.",
  },
  {
    key: "table",
    name: "Real dice",
    explanation: "You roll at the table and tap in what came up. Slips can be undone.",
  },
];

/** @param {number} seconds */
export function duration(seconds) {
  if (seconds >= 7200) return `${Math.round(seconds / 3600)} h`;
  return seconds >= 120 ? `${Math.round(seconds / 60)} min` : `${seconds} s`;
}

/** The offer with a key, or else the default, which comes first. @template {{ key: string }} T @param {T[]} offers @param {string} [key] */
export const offered = (offers, key) => offers.find((offer) => offer.key === key) ?? offers[0];

/** @param {Partial<Schema<"Rules">>} rules @param {Schema<"VariantList"> | undefined} offers */
export function summary(rules, offers) {
  const ending = offers && offered(offers.endings, rules.ending);
  return [
    offers && offered(offers.items, rules.variant).name,
    `to ${rules.target ?? USUAL_TARGET}`,
    ending !== offers?.endings[0] && ending?.name,
    rules.dice === "table" && "real dice",
    rules.move_seconds && `${duration(rules.move_seconds)} a move`,
    rules.announce_rolls && "announced rolls",
    rules.rated && "rated",
  ]
    .filter(Boolean)
    .join(" · ");
}

/** The rules that a score sheet needs too. @param {Schema<"RulesRequest">} rules @param {Schema<"VariantList">} offers */
export function scoringFields(rules, { items, endings }) {
  return html`${choice("Game", items, offered(items, rules.variant).key, (key) => (rules.variant = key))}
    <label class="field">
      <span><b>Target</b><small>The score to bank. 50 makes a quick game.</small></span>
      <input
        name="target"
        type="number"
        inputmode="numeric"
        placeholder=${USUAL_TARGET}
        .value=${String(rules.target ?? "")}
        @input=${edit((value) => (rules.target = value ? Number(value) : undefined))}
      />
    </label>
    ${choice("Ending", endings, offered(endings, rules.ending).key, (key) => (rules.ending = key))}`;
}

/** @param {Schema<"RulesRequest">} rules @param {Schema<"VariantList">} offers */
export function ruleFields(rules, offers) {
  const seconds = rules.move_seconds ?? 0;
  const clocks = [...new Set([...CLOCKS, seconds])].map((s) => ({ key: String(s), name: s ? duration(s) : "None" }));
  return html`${scoringFields(rules, offers)} ${choice("Dice", DICE, rules.dice, (key) => (rules.dice = key))}
    <label class="field">
      <span><b>Clock</b><small>The time for each decision. When it runs out, the turn ends.</small></span>
      <select name="clock" @change=${edit((value) => (rules.move_seconds = Number(value)))}>
        ${options(clocks, String(seconds))}
      </select>
    </label>
    ${toggle("Hints", "Players may ask for the best move.", rules.advice ?? true, (on) => (rules.advice = on))}
    ${toggle("Announce rolls", "Say that you will roll before you do. No second thoughts.", rules.announce_rolls ?? false, (on) => (rules.announce_rolls = on))}`;
}

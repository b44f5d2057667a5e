// The game that is being set up, and the request that launches it.
import { account } from "../client/account.js";
import { recall } from "../client/storage.js";

/** @typedef {{ kind: "local" | "bot" | "open", name: string, team: string, strategy?: Schema<"StrategyChoice"> }} Place */
/** @typedef {{ way: string, places: Place[], teams: boolean, rollOff: boolean, rules: Schema<"RulesRequest"> }} Draft */

/** @param {Place["kind"]} kind @returns {Place} */
export const place = (kind) => ({ kind, name: "", team: "" });

/** The last game's set-up, so that a family types its names once. @returns {Draft} */
export function openDraft() {
  const rules = { target: 100, dice: "server", advice: true };
  return recall("draft") ?? { way: "bot", places: [place("local"), place("bot")], teams: false, rollOff: true, rules };
}

/** Sets the draft up for a way to play, and keeps the names. @param {Draft} draft @param {string} way */
export function chooseWay(draft, way) {
  const people = draft.places.filter(({ kind }) => kind === "local");
  const [first = place("local"), second = place("local"), ...rest] = people;
  draft.way = way;
  draft.rules.dice = way === "table" ? "table" : "server";
  if (way === "bot") draft.places = [first, place("bot")];
  else if (way === "online") draft.places = [first, place("open")];
  else draft.places = [first, second, ...rest];
}

/** The place that the account itself takes: among strangers, the host plays under its own name. @param {Draft} draft */
export const ownPlace = ({ places }) =>
  places.some(({ kind }) => kind === "open") ? places.findIndex(({ kind }) => kind === "local") : -1;

/** The name of a place that is left blank. @param {Draft} draft @param {number} i */
export const defaultName = (draft, i) => (i === ownPlace(draft) && account()?.name) || `Player ${i + 1}`;

/** @param {number} i */
export const defaultTeam = (i) => (i % 2 ? "Team Trotter" : "Team Snout");

/** @param {Draft} draft @param {number} i */
export const nameAt = (draft, i) => draft.places[i]?.name.trim() || defaultName(draft, Math.max(i, 0));

/** @param {Draft} draft @param {Schema<"Offer">[]} strategies @returns {Schema<"CreateGameRequest">} */
export function request(draft, strategies) {
  const seats = draft.places.map(({ kind, team, strategy }, i) => {
    /** @type {Schema<"SeatPlan">} */
    const seat = { kind: i === ownPlace(draft) ? "me" : kind };
    if (seat.kind === "local") seat.name = nameAt(draft, i);
    if (seat.kind === "bot") seat.strategy = strategy ?? /** @type {Schema<"StrategyChoice">} */ (strategies[0].key);
    if (draft.teams) seat.team = team.trim() || defaultTeam(i);
    return seat;
  });
  const rated = draft.rules.rated && seats.some(({ kind }) => kind === "open");
  return { seats, rules: { ...draft.rules, rated }, first_seat: draft.rollOff ? undefined : 0 };
}

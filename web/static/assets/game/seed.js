// The hashes of seeds that this browser saw while the seeds were still secret. That is what makes the dice check a proof.
import { recall, remember } from "../client/storage.js";

const NOTED_HASHES = 100;

/** @typedef {[id: string, hash: string, history?: string]} Note */

/** @returns {Note[]} */
const noted = () => recall("seed-hashes") ?? [];

/** What was noted of a game, oldest first. @param {string} id */
export const notesOf = (id) =>
  noted()
    .filter(([known]) => known === id)
    .map(([, hash, history]) => ({ hash, history }));

/**
 * A game has one seed, and one more after each restore.
 * @param {Game["fairness"]} fairness @returns {Schema<"GameSeed">[]}
 */
export const seedsOf = (fairness) => (fairness ? (fairness.seeds ?? [{ ...fairness, from_throw: 0 }]) : []);

/** @param {Game} game */
export function noteSeedHashes({ id, history, fairness }) {
  for (const { seed, seed_hash } of seedsOf(fairness)) {
    if (seed || notesOf(id).some(({ hash }) => hash === seed_hash)) continue;
    remember("seed-hashes", [...noted(), [id, seed_hash, history]].slice(-NOTED_HASHES));
  }
}

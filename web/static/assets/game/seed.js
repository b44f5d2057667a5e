// The hashes of seeds that this browser saw while the seeds were still secret. That is what makes the dice check a proof.
import { recall, remember } from "../client/storage.js";

const NOTED_GAMES = 100;

/** @returns {[id: string, hash: string][]} */
const noted = () => recall("seed-hashes") ?? [];

/** @param {string} id a game's */
export const notedSeedHash = (id) => noted().find(([known]) => known === id)?.[1];

/** @param {Game} game */
export function noteSeedHash({ id, fairness }) {
  if (!fairness || fairness.seed || notedSeedHash(id)) return;
  remember("seed-hashes", [...noted(), [id, fairness.seed_hash]].slice(-NOTED_GAMES));
}

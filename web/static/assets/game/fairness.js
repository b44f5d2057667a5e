// The check of server dice, as the contract's Fairness schema describes it. The hashes come from a library, since
// crypto.subtle is missing on a plain-http address.
import { notesOf, seedsOf } from "./seed.js";

/**
 * Works out every throw of a game that is over from its seeds.
 * @param {Pick<Game, "id" | "history" | "fairness">} game @param {GameEvent[]} log
 * @returns {Promise<{ throws: number, witnessed: boolean, fault?: string }>}
 */
export async function checkDice({ id, history, fairness }, log) {
  const [{ sha256 }, { hmac }, { bytesToHex, hexToBytes, utf8ToBytes }] = await Promise.all([
    import("/assets/vendor/noble-sha2.js"),
    import("/assets/vendor/noble-hmac.js"),
    import("/assets/vendor/noble-utils.js"),
  ]);
  const seeds = seedsOf(fairness);
  const hashes = seeds.map(({ seed = "" }) => bytesToHex(sha256(hexToBytes(seed))));
  const notes = notesOf(id);
  const throws = log.filter((event) => event.faces);
  const witnessed = hashes.every((hash) => notes.some((note) => note.hash === hash));
  const report = { throws: throws.length, witnessed };

  // A second restore can take away a seed that the first gave, and then gives another. None can change the first seed.
  const isKept = (/** @type {(typeof notes)[0]} */ note, /** @type {number} */ i) =>
    hashes.includes(note.hash) || (i > 0 && note.history !== history && seeds.length > 1);
  if (!notes.every(isKept) || seeds.some(({ seed_hash }, i) => seed_hash !== hashes[i])) {
    return { ...report, fault: "The seed is not the one that was promised." };
  }
  if (seeds.map(({ from_throw }) => from_throw).join() !== firstThrows(log).join()) {
    return { ...report, fault: "The seeds do not change where the game’s log says that they did." };
  }

  // Throws are counted here, not read from the events, so that a skipped one shows.
  for (const [n, { faces = [], client_seed = "" }] of throws.entries()) {
    const seed = hexToBytes(seeds.findLast(({ from_throw }) => from_throw <= n)?.seed ?? "");
    const due = [];
    for (let block = 0; due.length < faces.length; block++) {
      const bytes = hmac(sha256, seed, utf8ToBytes(`${id}:${n}:${block}:${client_seed}`));
      for (const byte of bytes) if (byte < 252) due.push((byte % 6) + 1);
    }
    due.length = faces.length;
    if (due.join() !== faces.join()) {
      return { ...report, fault: `Throw ${n} shows ${faces.join(" ")}, but the seed gives ${due.join(" ")}.` };
    }
  }
  return report;
}

/** The number of each seed's first throw, by the log. @param {GameEvent[]} log */
function firstThrows(log) {
  const firsts = [0];
  let throws = 0;
  for (const { type, faces } of log) {
    if (faces) throws++;
    if (type === "reseeded") firsts.push(throws);
  }
  return firsts;
}

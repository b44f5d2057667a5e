// The check of server dice, as the contract's Fairness schema describes it. The hashes come from a library, since
// crypto.subtle is missing on a plain-http address.
import { notedSeedHash } from "./seed.js";

/**
 * Works out every throw of a game that is over from its seed.
 * @param {Pick<Game, "id" | "fairness">} game @param {GameEvent[]} log
 * @returns {Promise<{ throws: number, witnessed: boolean, fault?: string }>}
 */
export async function checkDice({ id, fairness }, log) {
  const [{ sha256 }, { hmac }, { bytesToHex, hexToBytes, utf8ToBytes }] = await Promise.all([
    import("/assets/vendor/noble-sha2.js"),
    import("/assets/vendor/noble-hmac.js"),
    import("/assets/vendor/noble-utils.js"),
  ]);
  const seed = hexToBytes(fairness?.seed ?? "");
  const promised = notedSeedHash(id);
  const throws = log.filter((event) => event.faces);
  const report = { throws: throws.length, witnessed: promised !== undefined };
  if (bytesToHex(sha256(seed)) !== (promised ?? fairness?.seed_hash)) {
    return { ...report, fault: "The seed is not the one that was promised at the start." };
  }

  // Throws are counted here, not read from the events, so that a skipped one shows.
  for (const [n, { faces = [], client_seed = "" }] of throws.entries()) {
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

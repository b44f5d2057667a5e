// The game in sentences, for the screen and for a screen reader.
import { sidesOf, sitsIn } from "./sides.js";

/** @type {Record<string, string>} */
const REASONS = {
  host: "The host ended the game.",
  operator: "Whoever runs this service ended the game.",
  resigned: "Everybody resigned.",
  idle: "Nobody had moved for a long time.",
  restored: "The service was restored from a backup.",
  event_limit: "The game had grown too long.",
};

/** Keeps a name in a right-to-left script from reordering the sentence around it. @param {string} name */
export const isolate = (name) => (/^[ -\u024f]*$/.test(name) ? name : `\u2068${name}\u2069`);

/** @param {Game} game @param {number | undefined} seat */
export const nameOf = (game, seat) => isolate(game.seats[seat ?? -1]?.name || "A player");

/** @param {number} n @param {string} one @param {string} [many] */
export const count = (n, one, many = `${one}s`) => `${n} ${n === 1 ? one : many}`;

/** @param {number} chance */
export const percent = (chance, digits = 0) => `${(chance * 100).toFixed(digits)}%`;

/** @param {string[]} items */
export const list = (items) => new Intl.ListFormat("en-GB").format(items);

/** @param {number[]} faces */
export const facesInWords = (faces) => (faces.length > 6 ? `${faces.length} dice` : list(faces.map(String)));

/** A turn's end as a shout and a sentence. @param {NonNullable<Scene["ended"]>} ended @param {Game} game */
export function turnEnd({ seat, outcome, points, atRisk }, game) {
  const name = nameOf(game, seat);
  const banks = `${name} banks ${count(points, "point")}.`;
  switch (outcome) {
    case "bust":
      return ["Bust!", atRisk ? `${name} loses ${count(atRisk, "point")}.` : `${name} scores nothing.`];
    case "wiped":
      return ["Wiped out!", `${name} goes back to 0.`];
    case "timed_out":
      return ["Time’s up!", banks];
    case "resigned":
      return ["Out!", `${name} leaves the game.`];
    default:
      return [`+${points}`, banks];
  }
}

/** Who won, or why nobody did. @param {Game} game @param {{ winners?: number[], reason?: string }} end */
export function result(game, { winners = [], reason = "" }) {
  const side = sidesOf(game).find((side) => sitsIn(side, winners[0]));
  return side ? `${isolate(side.name)} wins!` : (REASONS[reason] ?? "The game ended with no winner.");
}

/** @param {GameEvent[]} beat @param {Scene} scene the scene after it @param {Game} game */
export function narrate(beat, scene, game) {
  const sentences = beat.map((event) => {
    const name = nameOf(game, event.seat);
    switch (event.type) {
      case "player_joined":
        return `${event.name} has joined.`;
      case "roll_off_rolled":
        return `${name} rolls ${facesInWords(event.faces ?? [])} to see who starts.`;
      case "roll_committed":
        return `${name} will roll.`;
      case "rolled":
        return `${name} rolls ${facesInWords(event.faces ?? [])}.${event.turn ? ` ${event.turn.total} at risk.` : ""}`;
      case "turn_ended":
        return scene.ended ? `${turnEnd(scene.ended, game).join(" ")} Score ${event.score}.` : "";
      case "resigned":
        return `${name} resigns.`;
      case "last_turns_began":
        return `${name} has reached the target. Last turns!`;
      case "undone":
        return "The last entry is undone.";
      case "game_finished":
      case "game_abandoned":
        return result(game, event);
      case "rematch_offered":
        return "A rematch is on offer.";
      default:
        return "";
    }
  });
  const turn = beat.at(-1)?.turn;
  if (turn?.roll_count === 0 && !turn.committed) sentences.push(`${nameOf(game, turn.seat)} to play.`);
  return sentences.join(" ").trim();
}

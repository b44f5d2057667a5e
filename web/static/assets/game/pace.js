// How fast the log is shown. Bots move at once, so their turns are slowed to a pace that one can follow.

/** Events that are followed by more of the same move, unless they carry the resulting turn. */
const MID_MOVE = [
  "game_started",
  "roll_committed",
  "rolled",
  "turn_ended",
  "resigned",
  "last_turns_began",
  "corrected",
];

/**
 * The events to show together next. There are none until the whole move has arrived.
 * @param {GameEvent[]} log @param {number} shown how many have been shown
 */
export function nextBeat(log, shown) {
  for (let i = shown; i < log.length; i++) {
    if (log[i].turn || !MID_MOVE.includes(log[i].type)) return log.slice(shown, i + 1);
  }
  return [];
}

/**
 * How many milliseconds a beat stays before the next is shown or Roll and Hold work. The short pause
 * swallows a double tap, on Start game and Rematch too. The long one after a turn keeps an eager thumb from rolling for the next player.
 * @param {GameEvent[]} beat @param {Game} game
 */
export function pauseAfter(beat, game) {
  const ended = beat.find((event) => event.type === "turn_ended");
  const rolled = beat.find((event) => event.type === "rolled");
  const next = beat.at(-1)?.turn;
  const botIsNext = next !== undefined && game.seats[next.seat]?.kind === "bot";
  if (game.rules.dice === "table") return ended && rolled && ended.outcome !== "held" ? 900 : 250;
  if (ended) return ended.outcome === "held" ? 1000 : 1600;
  // A whole class throws quickly, and the last throw stays for a moment.
  if (beat.at(-1)?.type === "roll_off_rolled") return next ? 900 : Math.min(700, 3000 / game.seats.length);
  if (botIsNext) return rolled ? 850 : 500;
  return next ? 350 : 0;
}

/**
 * The share of a pause to keep when the show has fallen behind the game.
 * @param {GameEvent[]} waiting the events yet to show @param {Game} game @param {number} behindMs for how long
 */
export function haste(waiting, game, behindMs) {
  // Real dice have been seen already.
  if (game.rules.dice === "table" && waiting.length > 0) return 0;
  // The next player's clock is already running: the show may take a fifth of it.
  const clockMs = (game.rules.move_seconds ?? 0) * 1000;
  if (clockMs && waiting.length > 0 && behindMs > clockMs / 5) return 0;
  const personMovedOn = waiting.some((e) => e.type === "rolled" && game.seats[e.seat ?? 0]?.kind !== "bot");
  return personMovedOn ? 0.3 : 1;
}

// Seats as the screen groups them: a team is one side, with one score and one colour.

const COLOURS = 8;

/** @typedef {{ name: string, seats: Seat[], colour: string }} Side */

/** @param {Game} game @returns {Side[]} */
export function sidesOf(game) {
  /** @type {Map<string | number, Side>} */
  const sides = new Map();
  for (const seat of game.seats) {
    const key = seat.team?.toLowerCase() ?? seat.index;
    const side = sides.get(key) ?? { name: seat.team ?? seat.name, seats: [], colour: colour(sides.size) };
    side.seats.push(seat);
    sides.set(key, side);
  }
  return [...sides.values()];
}

/** The class that gives the nth side its colour. @param {number} n */
export const colour = (n) => `colour-${n % COLOURS}`;

/** @param {Side} side @param {number | undefined} seat */
export const sitsIn = (side, seat) => side.seats.some(({ index }) => index === seat);

/** @param {Game} game @param {number | undefined} seat */
export const colourOf = (game, seat) => sidesOf(game).find((side) => sitsIn(side, seat))?.colour ?? "";

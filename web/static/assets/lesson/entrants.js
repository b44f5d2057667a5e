// Pupils' strategies, as a teacher types or pastes them: a name and a number on each line.

/** "Alice 20", "Ben, 3 rolls", "Cara: hold at 25", or a spreadsheet's two columns. */
const LINE =
  /^(?:\d+[.)]\s+)?(.+?)[\s,;:=]+(?:(?:holds?|stops?) (?:at|after) )?(\d+)\s*(points?|rolls?|dice|die)?\.?$/i;

/**
 * @param {string} text @param {boolean} oneRoll whether a turn is one roll, so that a bare number counts dice
 * @returns {{ entrants: Schema<"Entrant">[], faults: string[] }}
 */
export function entrantsIn(text, oneRoll) {
  /** @type {Schema<"Entrant">[]} */
  const entrants = [];
  const faults = [];
  for (const [i, line] of text.split("\n").entries()) {
    if (!line.trim()) continue;
    const [, name, digits, unit = oneRoll ? "dice" : "points"] = line.trim().match(LINE) ?? [];
    const number = Number(digits);
    const counts = unit[0].toLowerCase();
    const fault = `Line ${i + 1}, “${line.trim()}”:`;
    // "Alice 2,5" is no strategy of a pupil called "Alice 2".
    if (!number || /\d,\d/.test(line))
      faults.push(`${fault} write a name and then a whole number from 1, such as “Alice ${oneRoll ? 5 : 20}”.`);
    else if (counts === "r" && oneRoll)
      faults.push(`${fault} a turn of this game is one roll, so give a number of dice.`);
    else if (counts === "d" && !oneRoll)
      faults.push(`${fault} the number of dice is fixed in this game, so give points or rolls.`);
    else if (counts === "r") entrants.push({ name, rolls: number });
    else entrants.push(counts === "d" ? { name, dice_count: number } : { name, hold_at: number });
  }
  return { entrants, faults };
}

/** @param {Schema<"Entrant">} entrant */
export function inWords({ hold_at, rolls, dice_count }) {
  if (hold_at) return `holds at ${hold_at}`;
  if (rolls) return `holds after ${rolls} roll${rolls === 1 ? "" : "s"}`;
  return dice_count ? `throws ${dice_count} ${dice_count === 1 ? "die" : "dice"}` : "a bot";
}

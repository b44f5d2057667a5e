// What the table shows at one point of the log. Every number is copied from an event: none is worked out here.

/** @typedef {{ round: number, seat: number, outcome: string, points: number, score: number, rolls: number[][] }} Row */

export class Scene {
  /** The events that no undo has taken back. @type {GameEvent[]} */
  #standing = [];
  version = 0;
  /** @type {Turn | undefined} */
  turn;
  /** @type {number[]} */
  scores = [];
  /** @type {Set<number>} */
  resigned = new Set();
  /** The score sheet. @type {Row[]} */
  rows = [];
  /** The rolls of the turn in play, or of the one that has just ended. @type {number[][]} */
  rolls = [];
  /** The version of the last throw, which tells two equal throws apart. */
  thrown = 0;
  /** The turn that has just ended, and what it had at risk. @type {(Row & { atRisk: number }) | undefined} */
  ended;
  /** The throws of the roll-off, until the first move. @type {GameEvent[]} */
  rollOff = [];
  /** The seat that set off the last turns. @type {number | undefined} */
  leader;
  /** The event that ended the game. @type {GameEvent | undefined} */
  end;

  /** @param {GameEvent} event @returns {Scene} the scene after the event, which is a new one after an undo */
  after(event) {
    const scene = event.type === "undone" ? this.#at(event.to_version ?? 0) : this;
    scene.#apply(event);
    return scene;
  }

  /** @param {number} version */
  #at(version) {
    const scene = new Scene();
    for (const event of this.#standing) if (event.version <= version) scene.#apply(event);
    return scene;
  }

  /** @param {GameEvent} event */
  #apply(event) {
    const { seat = 0, faces = [] } = event;
    if (event.type !== "undone") this.#standing.push(event);
    switch (event.type) {
      case "roll_off_rolled":
        this.rollOff.push(event);
        this.thrown = event.version;
        break;
      case "rolled":
        this.#clearEnded();
        this.rolls.push(faces);
        this.thrown = event.version;
        break;
      case "turn_ended":
        this.scores[seat] = event.score ?? 0;
        this.#endTurn(seat, event.outcome ?? "held", event.points ?? 0);
        break;
      case "resigned":
        this.resigned.add(seat);
        if (seat === this.turn?.seat) this.#endTurn(seat, "resigned", 0);
        break;
      case "last_turns_began":
        this.leader = seat;
        break;
      case "game_finished":
      case "game_abandoned":
        this.end = event;
        this.turn = undefined;
        break;
    }
    if (event.scores) this.scores = [...event.scores];
    if (event.type !== "roll_off_rolled") this.rollOff = [];
    this.turn = event.turn ?? this.turn;
    this.version = event.version;
  }

  #clearEnded() {
    if (this.ended) this.rolls = [];
    this.ended = undefined;
  }

  /** @param {number} seat @param {string} outcome @param {number} points */
  #endTurn(seat, outcome, points) {
    this.#clearEnded();
    const row = {
      round: this.turn?.round ?? 1,
      seat,
      outcome,
      points,
      score: this.scores[seat] ?? 0,
      rolls: this.rolls,
    };
    this.rows.push(row);
    this.ended = { ...row, atRisk: this.turn?.total ?? 0 };
  }
}

// One open game: the server's latest word on it, the part of its log that has been shown, and the way to move.
import { Feed } from "../client/feed.js";
import { call, refusedAs, sleep } from "../client/http.js";
import { resend, send } from "../client/outbox.js";
import { draw, go, say } from "../ui/screen.js";
import { noteSeedHash } from "./fairness.js";
import { haste, nextBeat, pauseAfter } from "./pace.js";
import { Scene } from "./scene.js";
import { narrate } from "./words.js";

/** Events that tell a spectator all there is to know, so that a full classroom need not ask for the game again. */
const PLAIN = ["roll_off_rolled", "roll_committed", "rolled", "turn_ended", "last_turns_began"];

/** The game that was launched a moment ago. It is shown from its first throw, though bots may be far ahead. */
let justLaunched = "";

/** Opens a new game. @param {string} id @param {"game" | "watch"} [page] */
export function enter(id, page = "game") {
  justLaunched = id;
  go(`/${page}/${id}`);
}

export class Session {
  /** @type {Game | undefined} */
  game;
  scene = new Scene();
  /** Why the game cannot be shown. @type {unknown} */
  failure;
  /** Why the last write was refused. @type {unknown} */
  refusal;
  /** Whether a beat is on show, and the next must wait. */
  pausing = false;
  sending = false;
  #refreshing = false;
  #skip = new AbortController();

  /** @param {string} id @param {AbortSignal} signal */
  constructor(id, signal) {
    this.id = id;
    this.signal = signal;
    this.feed = new Feed(id, () => {
      void this.#refresh();
      void this.#play();
    });
    this.#open().catch((error) => this.#fail(error));
  }

  /** Whether the screen shows the game as it is, with no move on its way. */
  get settled() {
    return !this.sending && !this.pausing && this.scene.version === this.game?.version;
  }

  /** Whether more than a move is waiting to be shown. */
  get behind() {
    return this.feed.log.length - this.scene.version > 1;
  }

  /** Whether the server lists an action for this browser. @param {string} action */
  offers(action) {
    return this.game?.you?.actions.includes(action) ?? false;
  }

  /** @param {string} action */
  can(action) {
    return this.settled && this.offers(action);
  }

  /**
   * Makes a move. One that belongs to a turn counts only in the position that is on the screen.
   * @template {Move} M
   * @param {M} move @param {MoveBody<M>} [body]
   * @returns {Promise<boolean>} whether it was made
   */
  async move(move, body) {
    const anyTime = ["resign", "abandon", "leave"].includes(move);
    if (anyTime ? this.sending : !this.can(move)) return false;
    const route = /** @type {"post /v1/games/{id}/hold"} */ (`post /v1/games/{id}/${move}`);
    const expected_version = anyTime ? undefined : this.scene.version;
    return this.#await(
      send(this.id, route, { path: { id: this.id }, body: { ...body, expected_version } }, this.signal),
    );
  }

  rematch() {
    if (this.sending) return;
    void this.#await(send(this.id, "post /v1/games/{id}/rematch", { path: { id: this.id } }, this.signal));
  }

  /** @param {Schema<"RulesRequest">} rules */
  async changeRules(rules) {
    const input = { path: { id: this.id }, body: { rules } };
    return !this.sending && this.#await(call("patch /v1/games/{id}", input, { signal: this.signal }));
  }

  /** Shows at once all that is waiting. */
  skip() {
    for (const event of this.feed.log.slice(this.scene.version)) this.scene = this.scene.after(event);
    this.#skip.abort();
    this.#skip = new AbortController();
    draw();
  }

  async #open() {
    const game = await this.#fetch();
    await this.feed.read(this.signal);
    if (justLaunched !== this.id) this.skip();
    justLaunched = "";
    this.#take(game);
    void this.#play();
    void this.#refresh();
    const unanswered = resend(this.id, this.signal);
    if (unanswered) void this.#await(unanswered);
    await this.feed.follow(this.signal, () => this.skip());
  }

  #fetch() {
    return call("get /v1/games/{id}", { path: { id: this.id } }, { signal: this.signal });
  }

  /** @param {Game} game */
  #take(game) {
    if (game.version >= (this.game?.version ?? 0)) this.game = game;
    noteSeedHash(game);
    draw();
  }

  /** @param {unknown} error */
  #fail(error) {
    this.failure = error;
    draw();
  }

  /** @param {Promise<Schema<"MoveResult"> | Game>} write */
  async #await(write) {
    this.sending = true;
    this.refusal = undefined;
    draw();
    try {
      const reply = await write;
      if ("events" in reply) {
        this.#take(reply.game);
        this.feed.add(reply.events);
      } else if (reply.id === this.id) this.#take(reply);
      else enter(reply.id);
      return true;
    } catch (error) {
      this.refusal = refusedAs(error, "version_mismatch")
        ? new Error("The game had moved on, so that did not count. This is how it stands now.")
        : error;
      return false;
    } finally {
      this.sending = false;
      void this.#refresh();
      draw();
    }
  }

  /** Asks for the game again while the log is ahead of it, since only the game says what this browser may do. */
  async #refresh() {
    if (this.#refreshing) return;
    this.#refreshing = true;
    try {
      while (this.#stale()) this.#take(await this.#fetch());
    } catch (error) {
      this.#fail(error);
    }
    this.#refreshing = false;
  }

  #stale() {
    if (!this.game || this.sending) return false;
    const { you, version } = this.game;
    const playing = you && (you.host || you.seats.length > 0);
    return this.feed.log.slice(version).some((event) => playing || !PLAIN.includes(event.type));
  }

  /** Shows the log beat by beat until it has caught up. */
  async #play() {
    if (this.pausing) return;
    const since = Date.now();
    while (this.game && !this.signal.aborted) {
      const beat = nextBeat(this.feed.log, this.scene.version);
      if (beat.length === 0) break;
      for (const event of beat) this.scene = this.scene.after(event);
      say(narrate(beat, this.scene, this.game));
      const waiting = this.feed.log.slice(this.scene.version, this.scene.version + 200);
      const pause = pauseAfter(beat, this.game) * haste(waiting, this.game, Date.now() - since);
      this.pausing = true;
      draw();
      if (pause > 0) await sleep(pause, this.#skip.signal);
    }
    this.pausing = false;
    draw();
  }
}

// One open game: the server's latest word on it, the part of its log that has been shown, and the way to move.
import { Feed } from "../client/feed.js";
import { call, link, refusedAs, sleep } from "../client/http.js";
import { queueOf, queues } from "../client/queue.js";
import { awaitReturn, contradicts, readAfresh } from "../client/restore.js";
import { recall, remember } from "../client/storage.js";
import { hasStream } from "../client/stream.js";
import { draw, go, say } from "../ui/screen.js";
import { haste, nextBeat, pauseAfter } from "./pace.js";
import { Scene } from "./scene.js";
import { noteSeedHashes } from "./seed.js";
import { narrate } from "./words.js";

/** Events that tell a spectator all there is to know, so that a full classroom need not ask for the game again. */
const PLAIN = ["roll_off_rolled", "roll_committed", "rolled", "turn_ended", "last_turns_began"];

/** Moves that mean the same whatever has happened since they were made. */
const ANY_TIME = ["resign", "abandon", "leave", "decline", "finish", "corrections"];

const DOUBLE_TAP_MS = 400;

/** The game that was launched a moment ago. It is shown from its first throw, though bots may be far ahead. */
let justLaunched = "";

/** The games whose past changed while they were on show, until their notice is closed. @type {Set<string>} */
export const restoredGames = new Set();

/** Opens a new game. @param {string} id @param {"game" | "watch"} [page] @param {(path: string) => void} [travel] */
export function enter(id, page = "game", travel = go) {
  justLaunched = id;
  travel(`/${page}/${id}`);
}

export class Session {
  /** @type {Game | undefined} */
  game;
  scene = new Scene();
  /** Why the game cannot be shown. @type {unknown} */
  failure;
  /** The events that are on show, while the next must wait. @type {GameEvent[] | undefined} */
  beat;
  /** Whether a tap now might be the second half of a double one. */
  resting = false;
  #refreshing = false;
  #skip = new AbortController();

  /** @param {string} id @param {AbortSignal} signal */
  constructor(id, signal) {
    this.id = id;
    this.signal = signal;
    this.feed = new Feed(id, () => {
      if (this.game?.rules.dice === "table") this.#endPause();
      void this.#refresh();
      void this.#play();
    });
    this.queue = queueOf(id);
    this.queue.onReply = (game, events) => {
      if (signal.aborted || !this.game) return;
      if (game.history !== this.game.history) return this.#beginAgain();
      // It may only be a late reply. A fresh read tells.
      if (game.version < this.game.version) void this.#refresh(true);
      if (game.rules.dice !== "table") this.#rest();
      this.#take(game);
      this.feed.add(events);
    };
    queues.addEventListener("change", () => this.#refresh(), { signal });
    link.addEventListener("account", () => this.#refresh(true), { signal });
    this.#open().catch((error) => this.#fail(error));
  }

  /** Whether the screen shows the game as it is, with no move on its way. */
  get settled() {
    return !this.queue.sending && !this.beat && this.scene.version === this.game?.version;
  }

  /** Whether this browser's clock is running while earlier moves are still being shown. It need not wait for them. */
  get hurried() {
    const { turn, you, version } = this.game ?? {};
    const isOnClock = turn?.deadline !== undefined && you?.seats.includes(turn.seat) === true;
    return isOnClock && this.beat !== undefined && version === this.feed.log.length;
  }

  /**
   * The last event that has been shown, which the next move follows.
   * @returns {import("../client/queue.js").Position}
   */
  get position() {
    const { version } = this.scene;
    return { history: this.feed.history, version, at: this.feed.log[version - 1]?.at };
  }

  /** Whether more than a move is waiting to be shown. */
  get behind() {
    return this.feed.log.length - this.scene.version > 1;
  }

  /** Whether the server lists an action for this browser. @param {string} action */
  offers(action) {
    return this.game?.you?.actions.includes(action) ?? false;
  }

  /** Whether to offer a decision, which should follow from seeing what the last one led to. @param {string} action */
  can(action) {
    return this.offers(action) && (this.settled || (this.hurried && !this.resting && !this.queue.sending));
  }

  /**
   * Puts a move in the queue.
   * @template {Move} M
   * @param {M} move @param {string} label what to call it while it waits @param {MoveBody<M>} [body]
   * @returns {Promise<Schema<"Problem"> | undefined>} its refusal, if it meets one
   */
  move(move, label, body) {
    if (this.hurried) this.skip();
    const inPosition = !ANY_TIME.includes(move);
    const stops = inPosition && this.game?.rules.dice === "table" && this.game.status !== "waiting";
    return this.queue.add({ route: `post /v1/games/{id}/${move}`, body, label, inPosition, stops }, this.position);
  }

  /** Puts a change of rules or names in the queue. @param {string} label @param {Schema<"ChangeRulesRequest">} body */
  change(label, body) {
    return this.queue.add({ route: "patch /v1/games/{id}", body, label }, this.position);
  }

  /** Shows at once all that is waiting. */
  skip() {
    for (const event of this.feed.log.slice(this.scene.version)) this.scene = this.scene.after(event);
    this.#endPause();
    draw();
  }

  #endPause() {
    this.#skip.abort();
    this.#skip = new AbortController();
  }

  #rest() {
    this.resting = true;
    void sleep(DOUBLE_TAP_MS).then(() => {
      this.resting = false;
      draw();
    });
  }

  async #open() {
    const game = await this.#fetch();
    this.feed.history = game.history;
    await this.feed.read(this.signal);
    if (justLaunched === this.id) this.#rest();
    else this.skip();
    justLaunched = "";
    this.#take(game);
    void this.#play();
    void this.#refresh();
    await this.feed.follow(
      this.signal,
      () => this.skip(),
      () => this.#isMine(),
    );
  }

  #isMine() {
    const you = this.game?.you;
    return hasStream() && Boolean(you && (you.host || you.keeper || you.seats.length > 0));
  }

  #fetch() {
    return call("get /v1/games/{id}", { path: { id: this.id } }, { signal: this.signal });
  }

  async #reread() {
    const known = { history: this.feed.history, version: Math.max(this.feed.log.length, this.game?.version ?? 0) };
    const game = await this.#fetch();
    if (contradicts(game, known)) this.#beginAgain();
    this.signal.throwIfAborted();
    this.#take(game);
  }

  /** Ends this session, since its log cannot be joined to what the service now has. */
  #beginAgain() {
    restoredGames.add(this.id);
    readAfresh();
  }

  /** @param {Game} game */
  #take(game) {
    if (game.version < (this.game?.version ?? 0)) return;
    this.game = game;
    this.feed.reconsider();
    noteSeedHashes(game);
    noteInProgress(game);
    draw();
  }

  /** @param {unknown} error */
  #fail(error) {
    if (this.signal.aborted || this.failure) return;
    if (refusedAs(error, "cursor_expired")) return this.#beginAgain();
    if (this.game && refusedAs(error, "not_found")) restoredGames.add(this.id); // if it ever comes back
    void awaitReturn(error, () => this.#fetch(), this.signal);
    this.failure = error;
    draw();
  }

  /**
   * Asks for the game again while the log is ahead of it, since only the game says what this browser may do.
   * @param {boolean} [anyway] whether to ask once even if it is not
   */
  async #refresh(anyway = false) {
    if (this.#refreshing || !this.game) return;
    this.#refreshing = true;
    try {
      if (anyway) await this.#reread();
      while (this.#stale(this.game)) await this.#reread();
    } catch (error) {
      this.#fail(error);
    }
    this.#refreshing = false;
  }

  /** @param {Game} game */
  #stale({ you, version }) {
    if (this.queue.sending) return false;
    const playing = you && (you.host || you.seats.length > 0);
    return this.feed.log.slice(version).some((event) => playing || !PLAIN.includes(event.type));
  }

  /** Shows the log beat by beat until it has caught up. */
  async #play() {
    if (this.beat) return;
    const since = Date.now();
    while (this.game && !this.signal.aborted) {
      const beat = nextBeat(this.feed.log, this.scene.version);
      if (beat.length === 0) break;
      for (const event of beat) this.scene = this.scene.after(event);
      if (!this.scene.replaying) say(narrate(beat, this, this.game));
      const waiting = this.feed.log.slice(this.scene.version, this.scene.version + 200);
      const pause = pauseAfter(beat, this.game) * haste(waiting, this.game, Date.now() - since);
      this.beat = beat;
      draw();
      if (pause > 0) await sleep(pause, this.#skip.signal);
    }
    this.beat = undefined;
    draw();
  }
}

/** Keeps the last unfinished game that this browser played in, for the first page to offer. @param {Game} game */
export function noteInProgress({ id, status, you, seats }) {
  const isOn = (status === "playing" || status === "waiting") && (you?.host || you?.seats.length);
  if (isOn) remember("in-progress", { id, names: seats.map(({ name }) => name).filter(Boolean) });
  else if (recall("in-progress")?.id === id) remember("in-progress", undefined);
}

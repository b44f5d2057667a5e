// The account's stream: one connection a tab, which brings its feed and the moves of its games to all who listen.
import { account, call, link, searchOf, sleep } from "./http.js";
import { recall, remember } from "./storage.js";

/** The service says something every 15 seconds, so after a longer silence the connection is dead. */
const QUIET_MS = 40_000;
const RETRY_MS = 1000;

/**
 * @typedef {object} Listener
 * @property {(move: Schema<"MoveEvent">) => void} [onMove]
 * @property {(changes: Schema<"Change">[]) => void} [onChanges]
 * @property {() => void} [onGap] called after each try to connect, since moves may have been missed before it
 * @property {() => void} [onExpired] called when the feed must begin again, as after a restore
 */

/** @typedef {{ player?: string, cursor?: string, games: Game[] }} Known */

/** @type {Set<Listener>} */
const listeners = new Set();
/** Ends the connection, if there is one. @type {AbortController | undefined} */
let connection;
/** The token that it was made with. @type {string | undefined} */
let connectedAs;

/** @param {Game} game */
export const isUnfinished = ({ status }) => status === "waiting" || status === "playing";

/** Whether there is a stream to listen to. */
export const hasStream = () => account() !== undefined && !link.banned;

/** What this tab knows of the feed. @type {Known | undefined} */
let known;

/** The account's unfinished games, as far as its feed has been read. @returns {Known} */
export function knownFeed() {
  const player = account()?.id;
  if (!known || known.player !== player) known = recall("changes");
  if (!known || known.player !== player) known = { player, games: [] };
  return known;
}

/** @param {Known | undefined} next */
function keep(next) {
  known = next;
  remember("changes", next);
}

/** Listens until the signal ends. @param {Listener} listener @param {AbortSignal} signal */
export function listen(listener, signal) {
  if (signal.aborted) return;
  listeners.add(listener);
  signal.addEventListener("abort", () => {
    listeners.delete(listener);
    setTimeout(adjust); // The next page may want the same connection.
  });
  adjust();
}

/** Opens or closes the connection. A browser has six for a host, so a hidden tab gives its own up. */
function adjust() {
  const token = listeners.size > 0 && !document.hidden && hasStream() ? account()?.token : undefined;
  if (token === connectedAs) return;
  connection?.abort();
  connectedAs = token;
  if (!token) return;
  connection = new AbortController();
  void stayConnected(token, connection.signal);
}

document.addEventListener("visibilitychange", adjust);
link.addEventListener("account", adjust);
link.addEventListener("change", adjust);

/** @param {string} token @param {AbortSignal} signal */
async function stayConnected(token, signal) {
  while (!signal.aborted) {
    const spell = new AbortController();
    const either = AbortSignal.any([signal, spell.signal]);
    addEventListener("online", () => spell.abort(), { signal: either });
    const status = await connect(token, either).catch(() => undefined);
    if (signal.aborted) return;
    if (status === 410) {
      keep(undefined);
      for (const listener of [...listeners]) listener.onExpired?.();
    } else if (status !== 200) {
      // An ordinary request finds out whether the service is out of reach, or the account is signed out or banned.
      await call("get /v1/players/me", {}, { signal }).catch(() => {});
      for (const listener of [...listeners]) listener.onGap?.();
    }
    await sleep(status === 410 ? 0 : RETRY_MS, either);
    spell.abort();
  }
}

/** Reads one connection to its end, and gives its status. @param {string} token @param {AbortSignal} signal */
async function connect(token, signal) {
  const silence = new AbortController();
  let quiet = setTimeout(() => silence.abort(), QUIET_MS);
  const reply = await fetch(`/v1/players/me/stream?${searchOf({ events: true, cursor: knownFeed().cursor })}`, {
    headers: { Authorization: `Bearer ${token}` },
    cache: "no-store",
    signal: AbortSignal.any([signal, silence.signal]),
  });
  if (!reply.ok || !reply.body) return reply.status;
  for (const listener of [...listeners]) listener.onGap?.();

  const reader = reply.body.pipeThrough(new TextDecoderStream()).getReader();
  let unread = "";
  for (let part = await reader.read(); !part.done && !signal.aborted; part = await reader.read()) {
    clearTimeout(quiet);
    quiet = setTimeout(() => silence.abort(), QUIET_MS);
    const messages = (unread + part.value).split("\n\n");
    unread = messages.pop() ?? "";
    take(messages.map(fieldsOf));
  }
  return reply.status;
}

/** @param {string} message @returns {{ event?: string, id?: string, data?: string }} */
function fieldsOf(message) {
  const fields = message.split("\n").map((line) => {
    const colon = line.indexOf(":");
    return [line.slice(0, colon), line.slice(colon + 1).trimStart()];
  });
  return Object.fromEntries(fields);
}

/** Hands on the messages that have come together. @param {ReturnType<typeof fieldsOf>[]} messages */
function take(messages) {
  /** @type {Map<string, Schema<"Change">>} */
  const changes = new Map();
  let { cursor } = knownFeed();
  for (const { event, id, data } of messages) {
    if (!data) continue;
    const value = JSON.parse(data);
    if (event === "move") {
      for (const listener of [...listeners]) listener.onMove?.(value);
    } else {
      changes.set(value.game_id, value);
      cursor = id;
    }
  }
  if (changes.size === 0) return;
  const { player, games } = knownFeed();
  const fresh = [...changes.values()].flatMap(({ game }) => (game && isUnfinished(game) ? [game] : []));
  keep({ player, cursor, games: [...games.filter(({ id }) => !changes.has(id)), ...fresh] });
  for (const listener of [...listeners]) listener.onChanges?.([...changes.values()]);
}

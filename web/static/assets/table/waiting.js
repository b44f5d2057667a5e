// What has been entered and is not stored yet, and what was refused.
import { count } from "../game/words.js";
import { button, confirmed } from "../ui/controls.js";
import { html, nothing } from "../ui/screen.js";
import { plainly } from "../ui/task.js";

const NEWEST_SHOWN = 4;

/** @type {Record<string, string>} */
const EXPLANATIONS = {
  version_mismatch: "The game had moved on meanwhile. This is how it stands now.",
  cursor_expired: "The service was restored from a backup, which lacks the move before this one.",
};

/** @param {Schema<"Problem">} problem */
export const whyRefused = ({ code, detail }) => EXPLANATIONS[code] ?? plainly(detail);

/** @param {Session} session */
export function waiting({ queue }) {
  if (!queue.sending) return nothing;
  const labels = queue.state.entries.map(({ label }) => label);
  const discard = () =>
    confirmed(`Discard ${count(labels.length, "entry", "entries")}?`, "Discard", () => queue.clear(), "Keep waiting");
  const held = html`<div class="warning stack held-entries">
    <p>
      The service does not know this game or your account just now. What you entered is kept, and sent when it does.
    </p>
    <div class="row">${button("Discard what waits", discard, { kind: "small" })}</div>
  </div>`;
  return html`<p class="waiting">
      <b>${labels.length} waiting:</b>
      ${labels.length > NEWEST_SHOWN ? "… " : ""}${labels.slice(-NEWEST_SHOWN).join(" · ")}
    </p>
    ${queue.held ? held : nothing}`;
}

/** A message that stays until it is closed or the next move is made. @param {string} kind @param {Markup} text @param {() => void} close */
export const slip = (kind, text, close) =>
  html`<div class="slip ${kind}" role=${kind === "trouble" ? "alert" : nothing}>
    <p>${text}</p>
    ${button("×", close, { kind: "plain remove", name: "Close" })}
  </div>`;

/** @param {Session} session */
export function refused({ queue }) {
  const { refusal } = queue.state;
  return (
    refusal &&
    slip("trouble", `“${refusal.label}” did not count. ${whyRefused(refusal.problem)}`, () => queue.dismiss())
  );
}

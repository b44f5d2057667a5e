// What has been entered and is not stored yet, and what was refused.
import { button } from "../ui/controls.js";
import { html, nothing } from "../ui/screen.js";
import { plainly } from "../ui/task.js";

const NEWEST_SHOWN = 4;

/** @param {Schema<"Problem">} problem */
export const whyRefused = ({ code, detail }) =>
  code === "version_mismatch" ? "The game had moved on meanwhile. This is how it stands now." : plainly(detail);

/** @param {Session} session */
export function waiting({ queue }) {
  if (!queue.sending) return nothing;
  const labels = queue.state.entries.map(({ label }) => label);
  return html`<p class="waiting">
    <b>${labels.length} waiting:</b>
    ${labels.length > NEWEST_SHOWN ? "… " : ""}${labels.slice(-NEWEST_SHOWN).join(" · ")}
  </p>`;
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

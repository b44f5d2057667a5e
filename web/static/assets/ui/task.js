// Work that a page waits for, and how its failure is shown.
import { Refusal } from "../client/http.js";
import { draw, html, nothing } from "./screen.js";

/** @template T */
export class Task {
  busy = false;
  /** @type {T | undefined} */
  value;
  /** @type {unknown} */
  error;

  /** @param {() => Promise<T>} [work] to start at once */
  constructor(work) {
    if (work) void this.run(work);
  }

  /** Does the work, unless some is under way, as after a double tap. @param {() => Promise<T>} work */
  async run(work) {
    if (this.busy) return;
    this.busy = true;
    this.error = undefined;
    draw();
    try {
      this.value = await work();
    } catch (error) {
      this.error = error;
    }
    this.busy = false;
    draw();
  }

  /** @param {(value: T) => Markup} view */
  show(view) {
    if (this.error) return trouble(this.error);
    return this.value === undefined ? loading() : view(this.value);
  }
}

export const loading = () => html`<p class="loading">One moment…</p>`;

/** What went wrong, in the server's own words where it has some. @param {unknown} error */
export function trouble(error) {
  if (!error) return nothing;
  const message = error instanceof Error ? error.message : String(error);
  const faults = (error instanceof Refusal && error.problem.errors) || [];
  const more = faults.filter((fault) => !message.includes(fault.detail));
  return html`<div class="trouble" role="alert">
    <p>${message}</p>
    ${more.map(({ row, column, detail }) => html`<p>${row ? `Row ${row}${column ? `, ${column}` : ""}: ` : ""}${detail}</p>`)}
  </div>`;
}

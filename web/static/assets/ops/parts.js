// What the console's pages are made of.
import { button, confirmed, edit, submit } from "../ui/controls.js";
import { go, html, nothing } from "../ui/screen.js";
import { loading, Task, trouble } from "../ui/task.js";
import { operator } from "./key.js";

/** @param {number} n */
export const number = (n) => n.toLocaleString("en-GB", { maximumFractionDigits: n < 10 ? 1 : 0 });

/** @param {string} time */
export const when = (time) =>
  html`<time datetime=${time}>
    ${new Date(time).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "medium" })}
  </time>`;

/** @param {string} id @param {string} name */
export const playerLink = (id, name) => html`<a href="#/player/${id}"><bdi>${name}</bdi></a>`;

/** @param {string} text @param {string} [kind] */
export const tag = (text, kind = "") => html`<span class="tag ${kind}">${text}</span>`;

/** @param {string} label @param {string[]} headings @param {Markup[][]} rows */
export function table(label, headings, rows) {
  return html`<div class="scroll" role="group" aria-label=${label} tabindex="0">
    <table class="listing">
      <thead>
        <tr>
          ${headings.map((heading) => html`<th scope="col">${heading}</th>`)}
        </tr>
      </thead>
      <tbody>
        ${rows.map(
          (cells) =>
            html`<tr>
              ${cells.map((cell) => html`<td>${cell}</td>`)}
            </tr>`,
        )}
      </tbody>
    </table>
  </div>`;
}

/** Pairs of a term and its value. Those with no value are left out. @param {[string, Markup][]} pairs */
export const facts = (pairs) =>
  html`<dl class="facts">
    ${pairs.map(([term, value]) =>
      value
        ? html`<div>
            <dt>${term}</dt>
            <dd>${value}</dd>
          </div>`
        : nothing,
    )}
  </dl>`;

/** Links that narrow a list. @param {string} page @param {Record<string, string>} choices @param {string} chosen */
export const filters = (page, choices, chosen) =>
  html`<nav class="row filters" aria-label="Filters">
    ${Object.entries(choices).map(
      ([key, name]) => html`<a href="#/${page}/${key}" aria-current=${key === chosen ? "true" : nothing}>${name}</a>`,
    )}
  </nav>`;

/** @param {string} [text] what was last searched for */
export function searchBox(text = "") {
  const search = () => text.trim() && go(`/search/${encodeURIComponent(text.trim())}`);
  const initial = text;
  return () =>
    html`<form class="inline search" role="search" @submit=${submit(search)}>
      <input
        type="search"
        name="search"
        maxlength="128"
        aria-label="A player or a game"
        placeholder="A name, id or code"
        .value=${initial}
        @input=${edit((value) => (text = value))}
      />
      <button class="button">Search</button>
    </form>`;
}

/**
 * A list that is read a page at a time.
 * @template Item
 */
export class Pages {
  /** @type {Item[]} */
  items = [];
  /** @type {string | undefined} */
  #cursor;
  /** @type {Task<boolean>} */
  #reading = new Task();
  #read;

  /** @param {(cursor: string | undefined) => Promise<{ items: Item[], next_cursor?: string }>} read */
  constructor(read) {
    this.#read = read;
    void this.#more();
  }

  #more() {
    return this.#reading.run(async () => {
      const page = await this.#read(this.#cursor);
      this.items.push(...page.items);
      this.#cursor = page.next_cursor;
      return true;
    });
  }

  /** @param {string} none what to say of an empty list @param {(items: Item[]) => Markup} view */
  show(none, view) {
    const { value: isRead, error, busy } = this.#reading;
    if (!isRead) return error ? trouble(error) : loading();
    return html`${this.items.length ? view(this.items) : html`<p class="aside">${none}</p>`} ${trouble(error)}
    ${this.#cursor ? button("Show more", () => this.#more(), { kind: "small", on: !busy }) : nothing}`;
  }
}

/** The buttons of one page that change something, and what came of the last. The read key sees none. */
export class Actions {
  /** Its value says what was done. @type {Task<string>} */
  #task = new Task();

  /** @param {string | (() => string)} done @param {() => Promise<unknown>} work */
  run(done, work) {
    this.#task.value = undefined;
    return this.#task.run(() => work().then(() => (typeof done === "string" ? done : done())));
  }

  /**
   * @param {string} label
   * @param {{ question?: string, done: string | (() => string), work: () => Promise<unknown>, kind?: string }} action
   */
  button(label, { question, done, work, kind = "" }) {
    const run = () => this.run(done, work);
    const press = question ? () => confirmed(question, `Yes, ${label.toLowerCase()}`, run, "Cancel") : run;
    return operator.canWrite ? button(label, press, { kind: `small ${kind}`, on: !this.#task.busy }) : nothing;
  }

  outcome() {
    const { value, error } = this.#task;
    return html`${trouble(error)}
      <div role="status">${value ? html`<p class="good">${value}</p>` : nothing}</div>`;
  }
}

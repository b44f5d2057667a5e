// Codes that people read out, type or paste.
import { edit, submit } from "./controls.js";
import { go, html } from "./screen.js";
import { trouble } from "./task.js";

/** A code in groups that are easy to read out. @param {string} code */
export const spaced = (code) => code.replaceAll("-", "").replace(/.{4}(?=.)/g, "$& ");

/**
 * A form for a code. A link of this service's that is pasted into it is followed.
 * @param {string} label @param {string} action @param {{ code: string }} form
 * @param {Task<unknown>} task what `send` runs @param {() => unknown} send @param {Markup} [more] other fields
 */
export function codeForm(label, action, form, task, send, more) {
  function sendOrFollow() {
    const path = form.code.match(/#(\/\w+\/([\w-]+))/);
    if (path && `#${path[1]}` !== location.hash) return go(path[1]);
    form.code = path?.[2] ?? form.code.trim();
    send();
  }
  return html`<form class="stack" @submit=${submit(sendOrFollow)}>
    <label class="stacked">
      <b>${label}</b>
      <input
        class="code ${form.code.length > 10 ? "long" : ""}"
        name="code"
        required
        pattern=".*\\w.*"
        autocomplete="off"
        autocapitalize="characters"
        spellcheck="false"
        .value=${form.code}
        @input=${edit((value) => (form.code = value))}
      />
    </label>
    ${more} ${trouble(task.error)}
    <button class="button primary big" aria-disabled=${task.busy}>${action}</button>
  </form>`;
}

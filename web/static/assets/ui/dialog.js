// A short form over the page.
import { button, submit } from "./controls.js";
import { afterDraw, draw, html, render } from "./screen.js";
import { Task, trouble } from "./task.js";

/**
 * Shows a view in a dialog, until that is closed or the page is left.
 * @param {string} title @param {(close: () => void) => Markup} view
 */
export function openDialog(title, view) {
  const dialog = Object.assign(document.createElement("dialog"), { className: "card", ariaLabel: title });
  const open = new AbortController();
  const close = () => dialog.close();
  const fill = () =>
    render(
      html`<h2>${title}</h2>
        ${view(close)}`,
      dialog,
    );
  dialog.addEventListener("close", () => {
    open.abort();
    dialog.remove();
    draw();
  });
  addEventListener("hashchange", close, { signal: open.signal });
  afterDraw(fill, open.signal);
  fill();
  document.body.append(dialog);
  dialog.showModal();
  dialog.querySelector("input")?.select();
  return dialog;
}

/**
 * A dialog with some fields. It closes once they are saved, and shows why if they are not.
 * @param {string} title @param {() => Markup} fields @param {string} action @param {() => Promise<unknown>} save
 */
export function openForm(title, fields, action, save) {
  const saving = new Task();
  return openDialog(
    title,
    (close) =>
      html`<form class="stack" @submit=${submit(() => saving.run(() => save().then(close)))}>
        ${fields()} ${trouble(saving.error)}
        <div class="pair">
          ${button(saving.busy ? "Close" : "Cancel", close)}
          <button class="button primary" aria-disabled=${saving.busy}>${action}</button>
        </div>
      </form>`,
  );
}

// The one place that touches the document. lit-html sets every value as text, so a name can never become markup.
import { render } from "/assets/vendor/lit-html.js";

export { html, nothing, render, svg } from "/assets/vendor/lit-html.js";
export { keyed } from "/assets/vendor/lit-keyed.js";

/** @param {string} id */
export const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {() => Markup} */
let view = () => "";
let due = false;
/** @type {Set<() => void>} */
const followers = new Set();

/** Makes a page the one on show. @param {() => Markup} page */
export function show(page) {
  view = page;
  render("", element("page"));
  draw();
}

/** Draws the page again, once, after the code that is running now. */
export function draw() {
  if (due) return;
  due = true;
  queueMicrotask(() => {
    due = false;
    const page = element("page");
    const focused = document.activeElement;
    render(view(), page);
    // A keyboard keeps its place in the page when the control that it was on goes away.
    if (focused && !focused.isConnected) page.focus({ preventScroll: true });
    for (const follow of followers) follow();
    const heading = page.querySelector("h1")?.textContent?.trim();
    document.title = heading ? `${heading} · Pig` : "Pig";
  });
}

/** Does something after each drawing, for as long as the signal lasts. @param {() => void} follow @param {AbortSignal} [signal] */
export function afterDraw(follow, signal) {
  if (signal?.aborted) return;
  followers.add(follow);
  signal?.addEventListener("abort", () => followers.delete(follow));
}

/** Has a screen reader say something. @param {string} text */
export function say(text) {
  if (!text) return;
  const spoken = element("spoken");
  spoken.append(Object.assign(document.createElement("p"), { textContent: text }));
  if (spoken.childElementCount > 5) spoken.firstElementChild?.remove();
}

/** @param {string} path */
export function go(path) {
  location.hash = path;
}

/** Leaves a page that only leads somewhere, so that Back does not come to it and lead there again. @param {string} path */
export function moveOn(path) {
  location.replace(`#${path}`);
}

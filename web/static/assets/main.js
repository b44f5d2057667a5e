// The way in: picks the page for the address after the #.
import { link } from "./client/http.js";
import { gamePage, watchPage } from "./pages/game.js";
import { historyPage } from "./pages/history.js";
import { importPage } from "./pages/import.js";
import { joinPage } from "./pages/join.js";
import { launchPage } from "./pages/launch.js";
import { draw, element, show } from "./ui/screen.js";

/** @type {Map<string, Page>} */
const pages = new Map([
  ["game", gamePage],
  ["watch", watchPage],
  ["join", joinPage],
  ["games", historyPage],
  ["import", importPage],
]);

let visit = new AbortController();

function route() {
  const [, name = "", argument = ""] = location.hash.split("/");
  visit.abort();
  visit = new AbortController();
  /** @type {HTMLDialogElement} */ (element("question")).close();
  document.body.dataset.page = pages.has(name) ? name : "launch";
  show((pages.get(name) ?? launchPage)(visit.signal, argument));
}

addEventListener("hashchange", () => {
  route();
  scrollTo(0, 0);
  element("page").focus({ preventScroll: true });
});
link.addEventListener("change", () => {
  element("offline").textContent = link.online ? "" : "Offline. Nothing is lost: trying again…";
  draw();
});
route();

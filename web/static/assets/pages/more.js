// The way to the pages that a first game does not need.
import { html } from "../ui/screen.js";

const PAGES = [
  ["#/seek", "Play someone", "A stranger who is looking too, or someone you have played."],
  ["#/leagues", "Leagues", "Rounds and standings for a class or a club."],
  ["#/lesson", "The lesson", "When should you hold? Try everyone’s strategy against each other."],
  ["#/import", "Import a sheet", "A game or a season that was kept in a spreadsheet."],
  ["#/account", "Account", "Your name, your devices and your data."],
  ["/docs", "API", "For writing an app of your own."],
];

/** @type {Page} */
export const morePage = () => () =>
  html`<section class="card stack narrow">
    <h1>More</h1>
    <ul class="games">
      ${PAGES.map(
        ([href, name, line]) =>
          html`<li>
            <a href=${href}><b>${name}</b><small>${line}</small></a>
          </li>`,
      )}
    </ul>
  </section>`;

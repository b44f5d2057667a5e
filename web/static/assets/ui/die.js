import { html, nothing, svg } from "./screen.js";

/** The pips of each face, as cells of a 3 by 3 grid. */
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** A die. Face 0 is one that has not been thrown. It is a picture only: give the number in words too. @param {number} face */
export function die(face) {
  return html`<svg class="die face-${face}" viewBox="0 0 100 100" aria-hidden="true">
    <rect class="edge" x="2" y="6" width="96" height="93" rx="22" />
    <rect class="top" x="2" y="1" width="96" height="92" rx="22" />
    ${PIPS[face]?.map((cell) => svg`<circle cx=${27 + (cell % 3) * 23} cy=${24 + Math.floor(cell / 3) * 23} r=${face === 1 ? 13 : 8.5} />`)}
    ${face === 0 ? svg`<text x="50" y="66" text-anchor="middle">?</text>` : nothing}
  </svg>`;
}

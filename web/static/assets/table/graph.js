// Each side's chance of winning, from the first roll to the last.
import { isolate, percent } from "../game/words.js";
import { html, svg } from "../ui/screen.js";

const MAX_POINTS = 400;

/** @param {Schema<"Chance">[]} chances @param {import("../game/sides.js").Side[]} sides @param {boolean} exact */
export function graph(chances, sides, exact) {
  const step = Math.ceil(chances.length / MAX_POINTS);
  const shown = chances.filter((_, i) => i % step === 0 || i === chances.length - 1);
  const lines = sides.map((side) => {
    // A seat that has resigned has no chance, while its team still may.
    const values = shown.map((chance) =>
      Math.max(...side.seats.map(({ index }) => chance.win_probabilities[index] ?? 0)),
    );
    const points = values.map(
      (v, i) => `${((i / Math.max(1, values.length - 1)) * 100).toFixed(2)},${((1 - v) * 100).toFixed(1)}`,
    );
    const words = `${isolate(side.name)} from ${percent(values[0] ?? 0)} to ${percent(values.at(-1) ?? 0)}, at most ${percent(Math.max(0, ...values))}`;
    return { side, points: points.join(" "), words };
  });
  return html`<figure class="graph">
    <figcaption>${exact ? "Chance" : "Estimated chance"} of winning, move by move</figcaption>
    <div class="axis" aria-hidden="true"><span>100%</span><span>50%</span><span>0%</span></div>
    <svg
      viewBox="0 0 100 100"
      preserveAspectRatio="none"
      role="img"
      aria-label=${lines.map(({ words }) => words).join(". ")}
    >
      <path class="grid" d="M0 0H100M0 50H100M0 100H100" />
      ${lines.map(({ side, points }) => svg`<polyline class=${side.colour} points=${points} />`)}
    </svg>
    <div class="row">${sides.map((side) => html`<bdi class="key ${side.colour}">${side.name}</bdi>`)}</div>
  </figure>`;
}

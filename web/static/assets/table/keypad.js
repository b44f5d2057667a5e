// The way in for real dice: tap the faces of each roll, or type the whole turn's points.
import { button, edit, submit } from "../ui/controls.js";
import { die } from "../ui/die.js";
import { draw, html, nothing } from "../ui/screen.js";

const FACES = [1, 2, 3, 4, 5, 6];

/** @param {Session} session */
export function keypad(session) {
  /** The faces tapped so far of a roll of several dice, and the position that they are for. */
  let entry = { version: 0, faces: /** @type {number[]} */ ([]) };
  let typed = "";

  function roll() {
    void session.move("roll", { faces: entry.faces.splice(0) });
  }

  /** @param {MoveBody<"turns">} turn */
  async function report(turn) {
    const sent = typed;
    // The next turn's points may be on their way into the field already.
    if ((await session.move("turns", turn)) && typed.startsWith(sent)) typed = typed.slice(sent.length);
    draw();
  }

  return {
    /** @param {Schema<"DiceRange">} dice */
    faces({ min, max }) {
      if (entry.version !== session.scene.version) entry = { version: session.scene.version, faces: [] };
      const { faces } = entry;
      const on = session.can("roll");
      const tap = (/** @type {number} */ face) => faces.push(face) === max && roll();
      return html`<div class="keypad" role="group" aria-label="Tap what came up">
          ${FACES.map((face) => button(die(face), () => tap(face), { kind: "plain", name: `Rolled ${face}`, on }))}
        </div>
        ${
          max > 1
            ? html`<div class="row centred">
                <span class="aside" role="status"
                  >${faces.length ? `So far: ${faces.join(", ")}` : "Tap each die of the roll."}</span
                >
                ${button("Clear", () => faces.splice(0), { kind: "small", on: faces.length > 0 })}
                ${min < max ? button("That’s all", roll, { kind: "small primary", on: on && faces.length >= min }) : nothing}
              </div>`
            : nothing
        }`;
    },

    /** @param {Schema<"VariantOffer"> | undefined} variant */
    points(variant) {
      const on = session.can("turns");
      return html`<form class="inline" @submit=${submit(() => report({ points: Number(typed) }))}>
        <input
          name="points"
          inputmode="numeric"
          pattern="[0-9]+"
          required
          autocomplete="off"
          aria-label="The whole turn’s points, or 0 for a bust"
          placeholder="Turn’s points"
          .value=${typed}
          @input=${edit((value) => (typed = value))}
        />
        <button class="button" aria-disabled=${!on}>Score</button>
        ${variant?.wipes ? button("Wiped", () => report({ points: 0, wiped: true }), { on }) : nothing}
      </form>`;
    },
  };
}

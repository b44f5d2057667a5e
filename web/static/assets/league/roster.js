// A league's members: pasting them in, marking who is here, and mending the list.
import { call } from "../client/http.js";
import { newKey } from "../client/random.js";
import { count, isolate } from "../game/words.js";
import { button, edit, options, textField } from "../ui/controls.js";
import { openForm } from "../ui/dialog.js";
import { html, nothing } from "../ui/screen.js";
import { Task, trouble } from "../ui/task.js";

/**
 * The names in a list as people paste one: a line each, perhaps numbered, or in a spreadsheet's columns under a heading.
 * Commas part names only if there is one line, since "Smith, Jo" is one name in a longer list.
 * @param {string} text
 */
export function namesIn(text) {
  const lines = text.trim().split(/[\r\n]+/);
  const names = (lines.length === 1 ? lines[0].split(/[,;]/) : lines)
    .map((line) =>
      line
        .replace(/^\s*(\d+[.)\t]|[-•*]\s)\s*/, "")
        .replace(/\s+/g, " ")
        .trim(),
    )
    .filter(Boolean);
  const isHeading = /^((no\.?|#|first|last|full|given|family|(sur)?names?|pupils?|students?|players?|members?) ?)+$/i;
  return isHeading.test(names[0] ?? "") ? names.slice(1) : names;
}

/** A box to paste names into. It shows how they are read. @param {string} text @param {(text: string) => unknown} set */
export function rosterField(text, set) {
  const names = namesIn(text);
  return html`<label class="stacked">
      <b>Names, one a line</b>
      <textarea name="roster" required rows="6" dir="auto" .value=${text} @input=${edit(set)}></textarea>
    </label>
    ${names.length ? html`<p class="aside read-as"><b>${count(names.length, "name")}:</b> ${names.map(isolate).join(" · ")}</p>` : nothing}`;
}

/** @param {import("./live.js").LiveLeague} live */
export function roster(live) {
  const { id, signal } = live;
  const marking = new Task();
  /** The ticks that the server has not confirmed yet, by member. @type {Map<string, boolean>} */
  const ticks = new Map();

  /** @param {string} member @param {Schema<"ChangeMemberRequest">} body */
  async function change(member, body) {
    await call("patch /v1/leagues/{id}/members/{member}", { path: { id, member }, body }, { signal });
    await live.read();
  }

  /** A register is taken faster than the network answers. @param {string} member @param {boolean} active */
  function mark(member, active) {
    ticks.set(member, active);
    void marking.run(async () => {
      while (ticks.size > 0) {
        const [[next, wanted]] = ticks;
        try {
          await change(next, { active: wanted });
        } finally {
          if (ticks.get(next) === wanted) ticks.delete(next);
        }
      }
    });
  }

  function add() {
    let text = "";
    openForm(
      "Add members",
      () => rosterField(text, (value) => (text = value)),
      "Add them",
      async () => {
        const names = namesIn(text);
        for (const [i, name] of names.entries()) {
          await call("post /v1/leagues/{id}/members", { path: { id }, body: { name } }, { signal, key: newKey() });
          text = names.slice(i + 1).join("\n"); // If one is refused, the box has only those that are left.
        }
        await live.read();
      },
    );
  }

  /** @param {Schema<"Member">} member @param {Schema<"Member">[]} members */
  function mend(member, members) {
    let { name } = member;
    let twin = "";
    const others = members.filter((other) => other.id !== member.id).map(({ id, name }) => ({ key: id, name }));
    const fields = () =>
      html`${twin ? nothing : textField("Name", "member-name", name, (value) => (name = value))}
        <label class="stacked">
          <b>Entered twice?</b>
          <select name="twin" @change=${edit((value) => (twin = value))}>
            ${options([{ key: "", name: "No" }, ...others], twin)}
          </select>
          <small>Choose the other entry, and this one’s games count for it. That cannot be undone.</small>
        </label>`;
    openForm(isolate(member.name), fields, "Save", () => change(member.id, twin ? { merge_into: twin } : { name }));
  }

  /** @param {Schema<"Member">[]} members */
  function view(members) {
    const isHere = (/** @type {Schema<"Member">} */ { id, active }) => ticks.get(id) ?? active;
    return html`<details class="roster">
      <summary><b>Who is here</b><small>${members.filter(isHere).length} of ${members.length}</small></summary>
      <div class="stack">
        <ul class="lines">
          ${members.map(
            (member) =>
              html`<li class="spread">
                <label class="option">
                  <input
                    type="checkbox"
                    .checked=${isHere(member)}
                    @change=${edit((_, box) => mark(member.id, box.checked))}
                  />
                  <bdi>${member.name}</bdi>
                </label>
                ${button("Edit", () => mend(member, members), { kind: "small", name: `Edit ${member.name}` })}
              </li>`,
          )}
        </ul>
        ${trouble(marking.error)} ${button("Add members", add, { kind: "small" })}
      </div>
    </details>`;
  }
  return { view, isSaving: () => marking.busy };
}

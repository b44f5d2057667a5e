// The codes with which others keep score for a game or a league, and who has used them.
import { call } from "../client/http.js";
import { recall, remember } from "../client/storage.js";
import { spaced } from "../ui/code.js";
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { html, nothing } from "../ui/screen.js";
import { Share } from "../ui/share.js";
import { Task, trouble } from "../ui/task.js";

const CODES_KEPT = 300;

/** @returns {[id: string, code: string][]} */
const knownCodes = () => recall("keeper-codes") ?? [];

/** @param {string} id @param {string} [code] */
function keepCode(id, code) {
  const others = knownCodes().filter(([known]) => known !== id);
  remember("keeper-codes", (code ? [...others, [id, code]] : others).slice(-CODES_KEPT));
}

/**
 * A new code ends the one before, which may be on a table by now. So this browser remembers it, and for a day the
 * fixed key gives the owner's other devices the same one.
 * @param {"games" | "leagues"} kind @param {string} id @param {AbortSignal} signal
 */
export async function keeperCode(kind, id, signal) {
  const make = () => call(`post /v1/${kind}/{id}/keeper-code`, { path: { id } }, { signal, key: `keeper-code-${id}` });
  const code = knownCodes().find(([known]) => known === id)?.[1] ?? (await make()).code;
  keepCode(id, code);
  return { code: spaced(code), share: new Share("Link to keep score", `/keep/${code}`) };
}

/** @param {"games" | "leagues"} kind @param {string} id @param {AbortSignal} signal */
export function keeperInvitation(kind, id, signal) {
  const offer = new Task(() => keeperCode(kind, id, signal));
  const keepers = new Task(() => call(`get /v1/${kind}/{id}/keepers`, { path: { id } }, { signal }));
  const removing = new Task();
  /** @param {string} player */
  const remove = (player) =>
    removing.run(async () => {
      await call(`delete /v1/${kind}/{id}/keepers/{player}`, { path: { id, player } }, { signal });
      keepCode(id); // The removal has ended it.
      await Promise.all([offer.again(), keepers.again()]);
    });
  /** @param {Schema<"Keeper">} keeper */
  const line = ({ player_id, name }) =>
    html`<li class="spread">
      <bdi>${name}</bdi>${button("Remove", () => remove(player_id), { kind: "small", name: `Remove ${name}` })}
    </li>`;
  const powers =
    kind === "games" ? "enter, undo and correct this game’s turns" : "run the roster, the rounds and every table";
  openDialog(
    "Add a score keeper",
    (close) =>
      html`<div class="stack invitation">
        ${offer.show(
          ({ code, share }) =>
            html`${share.qr()}
              <p class="code long">${code}</p>
              ${share.link()}`,
        )}
        <p class="aside">Whoever uses this can ${powers}.</p>
        ${
          keepers.value?.items.length
            ? html`<ul class="lines">
                ${keepers.value.items.map(line)}
              </ul>`
            : nothing
        }
        ${trouble(removing.error)} ${button("Done", close)}
      </div>`,
  );
}

// What a file may leave unsaid. A choice that is left blank is not sent, so the file's own columns decide.
import { typedNumber } from "../pages/rules.js";
import { choice, edit, wideDropDown } from "../ui/controls.js";
import { html, nothing } from "../ui/screen.js";

/** @typedef {import("./upload.js").Choices} Choices */
/** @typedef {(name: keyof Choices) => (value: any) => void} Setter */

const CELLS = [
  { key: "points", name: "Each turn’s points", explanation: "13, 0, 20: what was banked in that round." },
  { key: "totals", name: "Running totals", explanation: "13, 13, 33: the score after that round." },
];

const CHARSETS = [
  ["", "Unicode, or else Western European"],
  ["windows-1250", "Central European"],
  ["windows-1251", "Cyrillic"],
  ["windows-1253", "Greek"],
  ["windows-1254", "Turkish"],
  ["windows-1255", "Hebrew"],
  ["windows-1256", "Arabic"],
  ["windows-1257", "Baltic"],
  ["windows-1258", "Vietnamese"],
  ["windows-874", "Thai"],
  ["shift_jis", "Japanese"],
  ["gbk", "Chinese, simplified"],
  ["big5", "Chinese, traditional"],
  ["euc-kr", "Korean"],
].map(([key, name]) => ({ key, name }));

/**
 * The choices that the server's remarks on this file have called for.
 * @param {Set<string | undefined>} codes those of the remarks @param {Choices} choices @param {Setter} set
 */
export function remedies(codes, choices, set) {
  const worksheet = html`<label class="stacked">
    <b>The worksheet to read</b>
    <input
      name="worksheet"
      dir="auto"
      maxlength="64"
      autocomplete="off"
      placeholder="The first with a score sheet"
      .value=${choices.sheet ?? ""}
      @input=${edit(set("sheet"))}
    />
  </label>`;
  return [
    codes.has("worksheet") ? worksheet : nothing,
    codes.has("encoding") ? wideDropDown("Alphabet", CHARSETS, choices.charset, set("charset")) : nothing,
    codes.has("running_totals") ? cellsField(choices, set) : nothing,
  ];
}

/** @param {Choices} choices @param {Setter} set */
export const cellsField = ({ cells = "points" }, set) => choice("The cells hold", CELLS, cells, set("cells"));

/** @param {Choices} choices @param {Schema<"VariantList">} offers @param {Setter} set */
export function ruleChoices(choices, { items, endings }, set) {
  const unsaid = { key: "", name: "As the sheet says" };
  return html`${wideDropDown("Game", [unsaid, ...items], choices.variant, set("variant"))}
    <label class="stacked">
      <b>Target</b>
      <input
        name="target"
        inputmode="numeric"
        autocomplete="off"
        placeholder=${unsaid.name}
        .value=${String(choices.target ?? "")}
        @input=${edit((text) => set("target")(typedNumber(text)))}
      />
    </label>
    ${wideDropDown("Ending", [unsaid, ...endings], choices.ending, set("ending"))}`;
}

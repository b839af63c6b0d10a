// A running score. Each addition is a cell, and each side always has one blank one to add in.
import { all, fromTemplate, on, one, setHidden, setText } from "../../dom.js";
import { display } from "../sums.js";

const SHOWN = 40;

/** @type {Record<string, string>} */
const fresh = {};

/**
 * After all that this phone has seen, whatever the others' clocks say.
 * @param {string} side
 * @param {string[]} keys
 */
function newKey(side, keys) {
  const latest = Number.parseInt(keys.at(-1)?.split(".")[1].slice(0, 9) ?? "0", 36);
  const moment = Math.max(Date.now(), latest + 1).toString(36);
  return `${side}:add.${moment.padStart(9, "0")}${Math.random().toString(36).slice(2, 6)}`;
}

/** @param {any} sheet */
export function drawAdditions({ store }) {
  for (const line of all("[data-additions]")) {
    const side = line.dataset.additions;
    const keys = store.keys().filter((/** @type {string} */ key) => key.startsWith(`${side}:add.`));
    keys.sort();
    if (!fresh[side] || store.text(fresh[side])) fresh[side] = newKey(side, keys);
    // One that is being retyped stays while it is blank.
    const selected = one("[aria-current]", line)?.dataset.cell;
    const kept = keys.filter(
      (/** @type {string} */ key) => key !== fresh[side] && (store.text(key) || key === selected),
    );
    const wanted = [...kept.slice(-SHOWN), fresh[side]];
    const cells = all("[data-cell]", line);
    if (String(wanted) === String(cells.map((cell) => cell.dataset.cell))) continue;
    const drawn = wanted.map((key) => {
      const cell = cells.find(({ dataset }) => dataset.cell === key) ?? fromTemplate("addition-template");
      cell.dataset.cell = key;
      return cell;
    });
    line.replaceChildren(...drawn);
    line.scrollLeft = line.scrollWidth;
  }
}

/** Each side's blank cell, in the order of the pad. */
export const blankAdditions = () => all("[data-additions] > :last-child").map((cell) => cell.dataset.cell);

/**
 * The other layouts show the running score as a line of their own, since it is part of their totals.
 * @param {import("../columns.js").Column[]} columns
 */
export function drawRunningScores(columns) {
  const isKept = columns.some(({ running }) => running !== null);
  if (isKept) one(".tools").classList.add("runs");
  for (const part of all("[data-if-running]")) setHidden(part, !isKept);
  for (const { side, running } of columns) {
    for (const place of all(`[data-running="${side.key}"]`)) setText(place, display(running));
  }
}

on("click", "[data-adds]", (/** @type {HTMLElement} */ name) => {
  one(`[data-additions="${name.dataset.adds}"] > :last-child`).click();
});

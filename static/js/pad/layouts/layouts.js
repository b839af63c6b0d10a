// Which layout this phone shows. Looking is each phone's own affair; only typing changes a score.
import { say } from "../../words.js";
import { layoutOf, sideOf } from "../columns.js";

/** @typedef {any} Sheet */

/** @type {(sheet: Sheet, layout: string) => string} */
export const titleOf = (sheet, layout) =>
  say("quoted", { text: (layout === "rows" && sheet.rowsName) || say(`layout-${layout}`) });

/** @type {(sheet: Sheet) => string[]} */
const scoreKeys = ({ store }) => store.keys().filter((/** @type {string} */ key) => layoutOf(key) && store.text(key));

/**
 * For a phone that has not chosen: where its own column is being scored, or else the others.
 * @param {Sheet} sheet
 * @returns {string}
 */
export function layoutOfTheTable(sheet) {
  const keys = scoreKeys(sheet);
  const typed = keys.filter((key) => layoutOf(key) !== "running");
  const key = typed.find((each) => sideOf(each) === sheet.ownSide) ?? typed[0] ?? keys[0];
  const hasCards = (/** @type {{key: string}} */ side) => sheet.store.text(`${side.key}:input.grid`);
  if (!key) return sheet.sides.every(hasCards) ? "rows" : sheet.openingLayout;
  const counted = sheet.store.text(`${sideOf(key)}:layout`);
  const [own, opening] = [counted, sheet.openingLayout].map((layout) =>
    typed.find((each) => sideOf(each) === sideOf(key) && layoutOf(each) === layout),
  );
  return layoutOf(own ?? opening ?? key) ?? sheet.openingLayout;
}

/**
 * Until the first score, a member's choice also sets the pad up for the other phones.
 * @type {(sheet: Sheet, layout: string) => void}
 */
export function chooseLayout(sheet, layout) {
  sheet.show(layout);
  const isEmpty = sheet.columns().every((/** @type {{isBegun: boolean}} */ column) => !column.isBegun);
  if (isEmpty && sheet.isMember && !sheet.wasFinished) sheet.store.write("pad:layout", layout);
  sheet.store.stopTyping();
}

/**
 * Call it before typing in a cell. Where its side has scores in another layout, this one now counts.
 * @type {(sheet: Sheet, key: string) => void}
 */
export function countLayoutOf(sheet, key) {
  const [layout, cell] = [layoutOf(key), `${sideOf(key)}:layout`];
  const side = sheet.sides.find((/** @type {{key: string}} */ each) => each.key === sideOf(key));
  const column = sheet.column(side);
  const hasAnother = column.unused.length || (column.isBegun && ![layout, "running"].includes(column.layout));
  const isSetAside = sheet.store.text(cell) && sheet.store.text(cell) !== layout;
  if (layout !== "running" && (hasAnother || isSetAside)) sheet.store.write(cell, layout);
}

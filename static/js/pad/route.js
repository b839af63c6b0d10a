// Whose columns this phone fills in, and so which cells Next goes through.
import { recall, remember } from "../tab-memory.js";

/** @typedef {any} Sheet */

/** @param {string} key */
const sideOf = (key) => key.split(":")[0];

/**
 * The sides in whose columns something was last written by this visitor, or else by others.
 * @param {Sheet} sheet
 * @param {boolean} byVisitor
 */
function sidesWritten({ store, visitorName }, byVisitor) {
  /** @type {string[]} */
  const keys = store.keys().filter((/** @type {string} */ key) => store.text(key) && !/^pad:|:tiebreak\./.test(key));
  const authored = keys.filter((key) => {
    const { text, author } = store.saved(key);
    const writer = text === store.text(key) ? author : visitorName;
    return writer && (writer === visitorName) === byVisitor;
  });
  return authored.map(sideOf);
}

/** @param {Sheet} sheet */
export const markShared = (sheet) => remember(`shared:${sheet.store.url}`, true);

/**
 * Whether other phones have been invited to this pad, or have written on it.
 * @param {Sheet} sheet
 */
export const isShared = (sheet) =>
  Boolean(sheet.ownSide || recall(`shared:${sheet.store.url}`) || sidesWritten(sheet, false).length);

/**
 * A guest stays in their column. So does the host of a shared pad, with any others that they have
 * typed in, before going on to those that nobody has begun.
 * @param {Sheet} sheet
 * @param {string[]} cells In reading order.
 * @param {string | null} from
 */
export function route(sheet, cells, from) {
  const open = cells.filter((key) => key === from || !isBeforeJoining(sheet, key));
  if (!isShared(sheet)) return open;
  const taken = sidesWritten(sheet, false);
  const helped = sidesWritten(sheet, true).filter((side) => !taken.includes(side));
  const own = sheet.ownSide ? [sheet.ownSide] : [sheet.hostSide, ...helped];
  const first = open.filter((key) => own.includes(sideOf(key)) || (from && sideOf(key) === sideOf(from)));
  const unbegun = sheet.ownSide ? [] : open.filter((key) => !first.includes(key) && !taken.includes(sideOf(key)));
  return first.length || unbegun.length ? [...first, ...unbegun] : open;
}

/**
 * @param {Sheet} sheet
 * @param {string} key
 */
function isBeforeJoining({ store, rowOf }, key) {
  const round = rowOf(key)?.round || Number(key.match(/:round\.(\d+)/)?.[1]);
  return round < Number(store.text(`${sideOf(key)}:joined`)) && !store.text(key);
}

// Whose columns this phone fills in, and so which cells Next goes through.
import { layoutOf, sideOf } from "./columns.js";
import { blankAdditions } from "./layouts/running.js";

/** @typedef {any} Sheet */

/**
 * The sides in whose columns something was last written by this visitor, or else by others.
 * @param {Sheet} sheet
 * @param {boolean} byVisitor
 */
function sidesWritten({ store, visitorName }, byVisitor) {
  /** @type {string[]} */
  const keys = store
    .keys()
    .filter((/** @type {string} */ key) => store.text(key) && (layoutOf(key) || key.includes(":input.")));
  const authored = keys.filter((key) => {
    const { text, author } = store.saved(key);
    const writer = text === store.text(key) ? author : visitorName;
    return writer && (writer === visitorName) === byVisitor;
  });
  return authored.map(sideOf);
}

/**
 * The sides that someone else is filling in: they have tapped its name, or have written in it.
 * @param {Sheet} sheet
 * @returns {string[]}
 */
export function sidesOfOthers(sheet) {
  const claims = Object.entries(sheet.store.state.claimed ?? {});
  const claimed = claims.filter(([device]) => device !== sheet.device).map(([, side]) => side);
  return [...claimed, ...sidesWritten(sheet, false)];
}

/** @param {Sheet} sheet */
export const isShared = (sheet) => Boolean(sheet.ownSide || sidesOfOthers(sheet).length);

/**
 * Where Next goes on a running score: to the next side that this phone scores for, and round again.
 * @param {Sheet} sheet
 * @param {string | null} from
 */
export function routeOfAdditions(sheet, from) {
  const keys = route(sheet, blankAdditions(), null);
  const at = keys.findIndex((key) => from && sideOf(key) === sideOf(from));
  return from ? [from, keys[(at + 1) % keys.length]] : keys;
}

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
  const taken = sidesOfOthers(sheet);
  const helped = sidesWritten(sheet, true).filter((side) => !taken.includes(side));
  const own = sheet.ownSide ? [sheet.ownSide] : [sheet.hostSide, ...helped].filter((side) => !isClaimed(sheet, side));
  const first = open.filter((key) => own.includes(sideOf(key)) || (from && sideOf(key) === sideOf(from)));
  const unbegun = sheet.ownSide ? [] : open.filter((key) => !first.includes(key) && !taken.includes(sideOf(key)));
  return first.length || unbegun.length ? [...first, ...unbegun] : open;
}

/** @type {(sheet: Sheet, side: string) => boolean} */
const isClaimed = ({ store }, side) => Object.values(store.state.claimed ?? {}).includes(side);

/**
 * @param {Sheet} sheet
 * @param {string} key
 */
function isBeforeJoining({ store, rowOf }, key) {
  const round = rowOf(key)?.round || Number(key.match(/:round\.(\d+)/)?.[1]);
  return round < Number(store.text(`${sideOf(key)}:joined`)) && !store.text(key);
}

// Finish asks first when the pad is empty, or when someone on another phone may still be counting.
import { inWords, one, setText } from "../dom.js";
import { say } from "../words.js";
import { isShared } from "./route.js";

/**
 * @param {any} sheet
 * @returns {boolean} Whether it had to ask.
 */
export function askAboutBlanks(sheet) {
  if (sheet.wasFinished || sheet.picked.length) return false;
  /** @type {{total: bigint | null, provisional: boolean, side: {name: string}}[]} */
  const columns = sheet.columns();
  const blank = columns.filter(({ total, provisional }) => total === null && !provisional);
  const isEmpty = blank.length === columns.length;
  if (sheet.isPending || !(isEmpty || (blank.length && (isShared(sheet) || !sheet.isMember)))) return false;
  const names = inWords(blank.map(({ side }) => side.name));
  setText(one("#blanks p"), isEmpty ? say("pad-is-empty") : say("columns-are-blank", { names }));
  one("#blanks").showModal();
  return true;
}

// What the pad says once a game of rounds has reached its end.
import { say } from "../../words.js";
import { display, evaluate } from "../sums.js";
import { roundOf } from "./doubts.js";

/** @typedef {any} Sheet */
/** @typedef {import("../columns.js").Column} Column */

/** @type {(sheet: Sheet, column: Column) => number} A total or a running score is in no round. */
const latestRound = (sheet, { entries }) => Math.max(0, ...entries.map(({ key }) => roundOf(sheet, key)));

/** @type {(sheet: Sheet, columns: Column[]) => string} It is empty while the game goes on. */
export function endingOf(sheet, columns) {
  const latest = Math.max(0, ...columns.map((column) => latestRound(sheet, column)));
  if (!latest) return "";
  const target = evaluate(String(sheet.target ?? "")).value;
  const isOver = sheet.fixedRounds && latest >= sheet.fixedRounds && isFilledIn(sheet, columns, latest);
  if (!isOver && !columns.some(({ total }) => hasReached(total, target))) return "";
  if (sheet.playsOnIfLevel && isLevelAfter(sheet, columns, latest)) return say("lead-is-shared");
  return isOver ? say("last-round", { number: sheet.fixedRounds }) : say("target-reached", { target: display(target) });
}

/**
 * Whether nobody is a round behind, and no row of this round is still to come.
 * @type {(sheet: Sheet, columns: Column[], number: number) => boolean}
 */
function isFilledIn(sheet, columns, number) {
  if (columns.some((column) => latestRound(sheet, column) === number - 1)) return false;
  if (columns.every(({ layout }) => layout !== "rows")) return true;
  /** @type {(key: string, round: number) => boolean} */
  const isTyped = (key, round) => columns.some(({ side }) => sheet.store.text(`${side.key}:row.${round}.${key}`));
  const earlier = Array.from({ length: number - 1 }, (_, at) => at + 1);
  /** @type {{key: string, onlyInRound: number | null}[]} A pad that was kept from release 0.2 has none. */
  const awaited = sheet.awaitedRows ?? [];
  return awaited
    .filter(({ key, onlyInRound }) =>
      onlyInRound ? onlyInRound === number : number > 1 && earlier.every((round) => isTyped(key, round)),
    )
    .every(({ key }) => isTyped(key, number));
}

/** @type {(total: bigint | null, target: bigint | null) => boolean} One below zero is reached on the way down. */
const hasReached = (total, target) =>
  total !== null && target !== null && (target < 0n ? total <= target : total >= target);

/** @type {(sheet: Sheet, columns: Column[], number: number) => boolean} */
function isLevelAfter(sheet, columns, number) {
  const ahead = sheet.leaders(columns, []);
  const leaders = columns.filter(({ side }) => ahead.includes(side.key));
  return leaders.length > 1 && leaders.every((column) => latestRound(sheet, column) === number);
}

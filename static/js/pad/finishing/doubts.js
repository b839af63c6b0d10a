// What is missing, doubtful or counted nowhere on a pad, in sentences. A tidy game has none.
import { inWords } from "../../dom.js";
import { say, sayCount } from "../../words.js";
import { layoutOf, sideOf } from "../columns.js";
import { titleOf } from "../layouts/layouts.js";
import { doubtsAboutCards } from "../referee.js";
import { sidesOfOthers } from "../route.js";
import { display, evaluate } from "../sums.js";

/** @typedef {any} Sheet */
/** @typedef {import("../columns.js").Column} Column */

const UNFINISHED_SUM = /[-+−×*x]\s*$/;

/** @param {Column[]} columns */
const namesOf = (columns) => inWords(columns.map(({ side }) => side.name));

/** @type {(sheet: Sheet) => string[]} */
export function doubtsAbout(sheet) {
  if (sheet.winRule === "no_points") return sheet.picked.length ? [] : [say("no-winner-picked")];
  /** @type {Column[]} */
  const columns = sheet.columns();
  const begun = columns.filter(({ isBegun }) => isBegun);
  // A result that was picked by hand does not wait for anyone's score.
  const missing = sheet.picked.length
    ? []
    : [
        ...blankColumns(sheet, columns),
        ...missedRounds(sheet, begun),
        ...roundsToCome(sheet, begun),
        ...stillTyping(sheet, begun),
        ...sharedLead(sheet, begun),
      ];
  return [
    ...missing,
    ...doubtsAboutCards(sheet),
    ...warnings(sheet, columns),
    ...tooLow(sheet, begun),
    ...uncounted(sheet, begun),
  ];
}

/**
 * Those that a finished play's result goes on showing, since they may have decided it.
 * @type {(sheet: Sheet) => string[]}
 */
export function lastingDoubts(sheet) {
  if (sheet.winRule === "no_points") return [];
  const begun = sheet.columns().filter((/** @type {Column} */ { isBegun }) => isBegun);
  const missed = sheet.winRule === "lowest" ? missedRounds(sheet, begun) : [];
  return [...missed, ...warnings(sheet, begun), ...tooLow(sheet, begun)];
}

/** @type {(sheet: Sheet, columns: Column[]) => string[]} */
function blankColumns(sheet, columns) {
  // In Hearts, someone who took nothing is scored by what the others took.
  const blank = columns.filter(({ isBegun, entries }) => !isBegun && !(sheet.isAllWorkedOut && entries.length));
  if (blank.length === columns.length) return [say("pad-is-empty")];
  return blank.length ? [say("columns-are-blank", { names: namesOf(blank) })] : [];
}

/** @type {(sheet: Sheet, key: string) => number} */
export const roundOf = (sheet, key) =>
  layoutOf(key) === "rounds" ? Number(key.split(".")[1]) : (sheet.rowOf(key)?.round ?? 0);

/** @type {(sheet: Sheet, columns: Column[]) => string[]} */
function missedRounds(sheet, columns) {
  const played = columns
    .map(({ side, entries }) => ({
      side,
      rounds: new Set(entries.map(({ key }) => roundOf(sheet, key)).filter(Boolean)),
    }))
    .filter(({ rounds }) => rounds.size);
  // A round may have been begun, with its bids for example, and scored for nobody.
  const lastBegun = columns.some(({ layout }) => layout === "rows") ? sheet.lastRound("rows") : 0;
  const scored = played.flatMap(({ rounds }) => [...rounds]);
  const everyRound = [...new Set([...scored, lastBegun])].filter(Boolean).sort((a, b) => a - b);
  const isLowest = sheet.winRule === "lowest";
  // In many card games only a round's winner scores, and the others are left blank.
  const hasOneScorerARound = everyRound.every((round) => played.filter(({ rounds }) => rounds.has(round)).length === 1);
  if (hasOneScorerARound && !isLowest) return [];
  return played.flatMap(({ side, rounds }) => {
    // Where the lowest wins, the rounds before someone came are to their advantage.
    const first = isLowest ? 1 : Number(sheet.store.text(`${side.key}:joined`));
    const missed = everyRound.filter((round) => round >= first && !rounds.has(round)).map(String);
    return missed.length
      ? [sayCount("rounds-missed", missed.length, { name: side.name, rounds: inWords(missed) })]
      : [];
  });
}

/** @type {(sheet: Sheet, columns: Column[]) => string[]} */
function roundsToCome(sheet, columns) {
  const scored = columns.flatMap(({ entries }) => entries.map(({ key }) => roundOf(sheet, key)));
  const latest = Math.max(0, ...scored);
  const values = { round: String(latest), rounds: String(sheet.fixedRounds) };
  return latest && latest < sheet.fixedRounds ? [say("rounds-to-come", values)] : [];
}

/**
 * Whoever taps Finish cannot see that someone else is halfway down a column, or through a sum.
 * @type {(sheet: Sheet, columns: Column[]) => string[]}
 */
function stillTyping(sheet, columns) {
  const { store } = sheet;
  const others = sidesOfOthers(sheet);
  const isTyped = (/** @type {Column} */ { side }, /** @type {any} */ row) => store.text(`${side.key}:row.${row.key}`);
  const stopsShort = (/** @type {Column} */ column) => {
    const last = sheet.rows.findLastIndex((/** @type {any} */ row) => isTyped(column, row));
    const below = sheet.rows.slice(last + 1).filter((/** @type {any} */ row) => row.round === sheet.rows[last]?.round);
    // One blank row at the end is as likely to be a nought.
    return columns.some((other) => below.filter((/** @type {any} */ row) => isTyped(other, row)).length > 1);
  };
  const unfinished = columns.filter((column) => {
    const isMidSum = column.entries.some(({ key }) => UNFINISHED_SUM.test(store.text(key)));
    // Where the rows are chosen, as Arboretum's species are, most of a column stays blank.
    const isMidColumn = column.layout === "rows" && !sheet.choosesRows && stopsShort(column);
    return others.includes(column.side.key) && (isMidSum || isMidColumn);
  });
  return unfinished.length ? [say("still-typing", { names: namesOf(unfinished) })] : [];
}

/** @type {(sheet: Sheet, columns: Column[]) => string[]} */
function sharedLead(sheet, columns) {
  return sheet.playsOnIfLevel && sheet.leaders(columns).length > 1 ? [say("lead-is-shared")] : [];
}

/**
 * A warning that several columns have in one row is said once.
 * @type {(sheet: Sheet, columns: Column[]) => string[]}
 */
function warnings(sheet, columns) {
  /** @type {Map<string, {row: string, words: string, sides: Column[]}>} */
  const alike = new Map();
  for (const [key, words] of Object.entries(sheet.calculation.warnings)) {
    const column = columns.find(({ side }) => side.key === sideOf(key));
    if (column?.layout !== "rows") continue;
    const row = sheet.rowName(key);
    alike.set(row + words, { row, words, sides: [...(alike.get(row + words)?.sides ?? []), column] });
  }
  return [...alike.values()].map(({ row, words, sides }) => `${namesOf(sides)} · ${row}: ${words}`);
}

/**
 * People type penalties with a minus, which makes the worst score win.
 * @type {(sheet: Sheet) => boolean}
 */
export function isUpsideDown(sheet) {
  /** @type {bigint[]} */
  const totals = sheet.columns().map((/** @type {Column} */ { total }) => total ?? 0n);
  const isAllPenalties = totals.some((total) => total < 0n) && !totals.some((total) => total > 0n);
  return sheet.winRule === "lowest" && sheet.hasOpponents && isAllPenalties;
}

/** @type {(sheet: Sheet, columns: Column[]) => string[]} */
function tooLow(sheet, columns) {
  const least = evaluate(String(sheet.least ?? "")).value;
  const isBelow = (/** @type {bigint | null} */ score, /** @type {bigint} */ limit) => score !== null && score < limit;
  if (least === null) return isUpsideDown(sheet) ? [say("all-below-zero")] : [];
  const low = columns.filter(({ layout, entries, total }) => {
    const rounds = layout === "rounds" ? entries.map(({ value }) => value) : [];
    return [total, ...rounds].some((score) => isBelow(score, least));
  });
  return low.length ? [say("below-the-least", { names: namesOf(low), least: display(least) })] : [];
}

/**
 * The same score in two layouts is only a check, and loses nothing.
 * @type {(sheet: Sheet, columns: Column[]) => string[]}
 */
function uncounted(sheet, columns) {
  return columns.flatMap(({ side, layout, total, running, unused }) =>
    unused
      .filter((other) => other.total !== total && other.total !== (total ?? 0n) - (running ?? 0n))
      .map((other) =>
        say("counted-nowhere", {
          name: side.name,
          points: display(other.total) || "?",
          unused: titleOf(sheet, other.layout),
          layout: titleOf(sheet, layout),
          total: display(total),
        }),
      ),
  );
}

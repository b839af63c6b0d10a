// Works out a sheet's rows from what was typed in them. `rows.py` and `rounds.py` are its twins.
import { evaluate, format } from "../pad/sums.js";
import { FormulaFailed, Round } from "./evaluating.js";
import { fromCell, size, toCell } from "./fractions.js";
import { working } from "./working.js";

/** @typedef {import("./evaluating.js").Tree} Tree */
/** @typedef {import("./evaluating.js").Column} Column */
/**
 * @typedef {object} Program As `_program.py` sends it.
 * @property {{key: string, kind: string, only_in_round: number | null}[]} rows
 * @property {[string, Tree][]} steps
 * @property {{key: string, row: string, isZeroIfBlank: boolean}[]} tiebreaks
 * @property {boolean} countsTheLate
 * @property {Record<string, string>} [words] The reader's, by the English, for workings.
 */
/** @typedef {{values: Record<string, string>, points: Record<string, string>, how: Record<string, () => string>}} Result */

const WORKED_OUT = ["bonus", "subtotal", "computed"];
export const AS_TYPED = ["sum", "bonus", "computed"];
const TOO_LARGE = 10n ** 9n;

/** @param {bigint} value */
const asText = (value) => format(value).replace("−", "-");

/**
 * @param {Program} program
 * @param {string[]} sides
 * @param {number[]} rounds 0, for a sheet that has none.
 * @param {(key: string) => string} text A cell's.
 * @returns {Result}
 */
export function workOutRows(program, sides, rounds, text) {
  /** @type {Result} */
  const result = { values: {}, points: {}, how: {} };
  const absent = text("pad:left_out").split(" ");
  for (const number of rounds) {
    const rows = program.rows.filter((row) => [0, row.only_in_round ?? number].includes(number));
    /** @type {(side: string, key: string) => string} */
    const cell = (side, key) => `${side}:row.${number ? `${number}.` : ""}${key}`;
    const everyone = sides.map((side) => {
      const column = columnOf(rows, (key) => text(cell(side, key)));
      return { side, column, isLate: !column.typed.size && number < Number(text(`${side}:joined`)) };
    });
    if (!everyone.some(({ column }) => column.typed.size)) continue;
    const seated = everyone.filter(({ isLate }) => program.countsTheLate || !isLate);
    const columns = seated.map(({ column }) => column);
    const table = new Round(columns, number);
    for (const [key, tree] of program.steps) {
      const kind = rows.find((row) => row.key === key)?.kind;
      for (const [at, { side, column, isLate }] of seated.entries()) {
        const value = kind && (!absent.includes(key) || column.typed.has(key)) ? settle(table, tree, at) : null;
        if (value === null) continue;
        const isOutput = WORKED_OUT.includes(kind ?? "");
        for (const known of isOutput ? [column.points, column.row] : [column.points]) {
          if (!known.has(key)) known.set(key, fromCell(value));
        }
        if (isLate) continue;
        result[column.typed.has(key) && !isOutput ? "points" : "values"][cell(side, key)] = asText(value);
        result.how[cell(side, key)] = () => working(table, tree, at, program.words);
      }
    }
    for (const { side, column, isLate } of seated) if (!isLate) answerTiebreaks(program, side, column, result);
  }
  return result;
}

/** @type {(rows: Program["rows"], text: (key: string) => string) => Column} */
function columnOf(rows, text) {
  const [typed, points] = [new Map(), new Map()];
  for (const { key, kind } of rows) {
    const { value } = evaluate(text(key));
    if (value !== null) typed.set(key, kind === "tick" ? [BigInt(value !== 0n), 1n] : fromCell(value));
    if (value !== null && AS_TYPED.includes(kind)) points.set(key, typed.get(key));
  }
  return { typed, points, row: new Map(typed) };
}

/**
 * The server says why one that fails has no value.
 * @type {(table: Round, tree: Tree, at: number) => bigint | null}
 */
function settle(table, tree, at) {
  try {
    const value = table.result(tree, at);
    return value && size(value[0]) < TOO_LARGE * value[1] ? toCell(value) : null;
  } catch (error) {
    if (error instanceof FormulaFailed) return null;
    throw error;
  }
}

/** @type {(program: Program, side: string, column: Column, result: Result) => void} */
function answerTiebreaks({ tiebreaks }, side, column, { values }) {
  for (const { key, row, isZeroIfBlank } of tiebreaks) {
    const [count, cell] = [column.row.get(row), `${side}:tiebreak.${key}`];
    if (count || (isZeroIfBlank && column.row.size)) {
      values[cell] = asText((evaluate(values[cell] ?? "").value ?? 0n) + (count ? toCell(count) : 0n));
    }
  }
}

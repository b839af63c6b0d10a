// A play's score sheet as a table, with each row's leader. `journal/plays/breakdowns.py` is its twin.
import { say } from "../../words.js";

/** @typedef {import("../../pad/columns.js").Column} Column */
/** @typedef {{label: string, cells: {value: bigint | null, isLeading: boolean}[]}} Row */

const RUNNING = "running";

/**
 * Each row has a cell for each of `sides`. There are none if everyone has only a total.
 * @type {(sheet: any, sides: string[]) => Row[]}
 */
export function breakdownOf(sheet, sides) {
  /** @type {Column[]} */
  const columns = sides.map((key) => sheet.column({ key }));
  const hasRows = (/** @type {Column} */ { layout, entries }) => layout !== "total" && entries.length > 0;
  if (sheet.winRule === "no_points" || !columns.some(hasRows)) return [];
  const lines = columns.map((column) => {
    const values = new Map(column.entries.map(({ key, value }) => [key.split(":")[1], value]));
    if (column.running) values.set(RUNNING, column.running);
    return column.layout === "total" ? new Map() : values;
  });
  const rounds = Array.from({ length: sheet.lastRound("rounds") }, (_, at) => `round.${at + 1}`);
  const order = [RUNNING, ...sheet.rows.map((/** @type {any} */ { key }) => `row.${key}`), ...rounds];
  return order
    .filter((row) => lines.some((values) => values.has(row)))
    .map((row) => ({
      label: row === RUNNING ? say("running-score") : sheet.rowName(`:${row}`),
      cells: withLeaders(
        lines.map((values) => values.get(row) ?? null),
        sheet.winRule === "lowest",
      ),
    }));
}

/** @type {(values: (bigint | null)[], isLowest: boolean) => Row["cells"]} */
function withLeaders(values, isLowest) {
  // A blank row counts as nothing, but a round that was sat out cannot be led.
  const compared = [...new Set(values.flatMap((value) => value ?? (isLowest ? [] : 0n)))].sort((a, b) => Number(a - b));
  const leading = compared.length > 1 ? compared.at(isLowest ? 0 : -1) : undefined;
  return values.map((value) => ({ value, isLeading: value === leading }));
}

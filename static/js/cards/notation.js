// Cards as text. scorepad/rules/arboretum/cards.py reads the same; one file of cases tests both.
// A grid is a list of {row, column, card}, and a card is its code, such as "OA2".
import { say } from "../words.js";

export class CardError extends Error {}

/** `species` maps the letters that may be typed to a species' key. */
export function readGrid(text, species) {
  const rows = text.split(/[\r\n/]/).filter((row) => row.trim());
  return rows.flatMap((line, row) =>
    (line.toUpperCase().match(/[A-Z]+\s*[0-9]*|[0-9]+|[^\s,]/gu) ?? []).flatMap((word, column) => {
      if (word === ".") return [];
      const [, letters, value] = word.match(/^([A-Z]{2})\s*([1-8])$/) ?? [];
      if (species[letters]) return [{ row, column, card: species[letters] + value }];
      throw new CardError(say("not-a-card", { text: word.trim() }));
    }),
  );
}

/** What was pasted from a table's JSON, as plain rows. */
export function unquote(text) {
  const strings = [...text.matchAll(/["“]([^"“”]*)["”](\s*:)?/g)].filter((match) => !match[2]);
  return strings.length ? strings.map((match) => match[1]).join("\n") : text;
}

export function bounds(places) {
  const [rows, columns] = [places.map(({ row }) => row), places.map(({ column }) => column)];
  return { top: Math.min(...rows), bottom: Math.max(...rows), left: Math.min(...columns), right: Math.max(...columns) };
}

export const range = (from, to) => Array.from({ length: to - from + 1 }, (_, step) => from + step);
export const cardAt = (grid, { row, column }) => grid.find((entry) => entry.row === row && entry.column === column)?.card;

export function writeGrid(grid) {
  if (!grid.length) return "";
  const { top, bottom, left, right } = bounds(grid);
  const line = (row) => range(left, right).map((column) => cardAt(grid, { row, column }) ?? ".").join(" ");
  return range(top, bottom).map(line).join(" / ");
}

// Finding a name as it is typed, whatever its case and accents, and through one slip.
// `journal/search/names.py` is its twin.
import { plainLetters } from "./folding.js";

const LONGEST_QUERY = 200;
const MOST_WORDS = 8;
const SHORTEST_SLIP = 3;

/**
 * A built-in game has a name in each language.
 * @param {{name: string, otherNames?: string[]}} row
 */
export const namesOf = ({ name, otherNames = [] }) => [name, ...otherNames];

/**
 * The rows with a name that fits the text: the closest first, and otherwise in their order.
 * @template {{name: string}} Row
 * @param {Row[]} rows
 * @param {string} text
 * @param {Record<string, string>} [letters] The kit's table of plain letters.
 */
export function matching(rows, text, letters = {}) {
  if (!text.trim()) return rows;
  /** @type {(name: string) => string[]} */
  const wordsOf = (name) =>
    plainLetters(name, letters)
      .replaceAll("'", "")
      .match(/[a-z0-9]+/g) ?? [name.trim()];
  const typed = wordsOf(text.slice(0, LONGEST_QUERY)).slice(0, MOST_WORDS);
  const query = typed.join("");
  const named = rows.map((row) => ({ row, names: namesOf(row).map(wordsOf) }));
  /** @param {(words: string[]) => boolean} fits */
  const those = (fits) => named.filter(({ names }) => names.some(fits)).map(({ row }) => row);
  /** @param {(word: string, part: string) => boolean} starts */
  const starting = (starts) =>
    those((words) => starts(words.join(""), query) || typed.every((part) => words.some((word) => starts(word, part))));

  const whole = those((words) => words.join("") === query);
  const close = starting((word, part) => word.startsWith(part));
  const within = those((words) => words.join("").includes(query));
  // A slip of the finger is allowed for only when no name starts with what was typed.
  return [...new Set([...whole, ...close, ...within, ...(close.length ? [] : starting(nearlyStarts))])];
}

/**
 * With one letter wrong, missing, extra or swapped with the next.
 * @type {(word: string, typed: string) => boolean}
 */
function nearlyStarts(word, typed) {
  const at = [...typed].findIndex((letter, index) => letter !== word[index]);
  if (at < 0 || typed.length < SHORTEST_SLIP) return at < 0;
  const [before, after, meant] = [typed.slice(0, at), typed.slice(at + 1), word[at] ?? ""];
  const mended = [meant + after, meant + typed[at] + after, after, after.slice(0, 1) + typed[at] + after.slice(1)];
  return mended.some((rest) => word.startsWith(before + rest));
}

// Finding a name as it is typed, whatever its case and accents, and through one slip.
const SHORTEST_SLIP = 3;

/** @param {string} name */
export const matchKey = (name) =>
  name.normalize("NFKC").toLowerCase().replaceAll("’", "'").trim().split(/\s+/).join(" ");

/** @param {string} name */
const wordsOf = (name) =>
  name
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\p{M}'’]/gu, "")
    .match(/[\p{L}\p{N}]+/gu) ?? [name];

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

/**
 * A built-in game has a name in each language.
 * @param {{name: string, otherNames?: string[]}} row
 */
export const namesOf = ({ name, otherNames = [] }) => [name, ...otherNames];

/**
 * @template {{name: string}} Row
 * @param {Row[]} rows
 * @param {string} text
 */
export function matching(rows, text) {
  if (!text.trim()) return rows;
  const typed = wordsOf(text);
  /** @param {(word: string, part: string) => boolean} fits */
  const those = (fits) =>
    rows.filter((row) =>
      namesOf(row)
        .map(wordsOf)
        .some(
          (words) =>
            fits(words.join(""), typed.join("")) || typed.every((part) => words.some((word) => fits(word, part))),
        ),
    );
  const starting = those((word, part) => word.startsWith(part));
  const whole = starting.filter((row) => namesOf(row).some((name) => String(wordsOf(name)) === String(typed)));
  const within = those((word, part) => word.includes(part));
  return [...new Set([...whole, ...starting, ...within, ...(starting.length ? [] : those(nearlyStarts))])];
}

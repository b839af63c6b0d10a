// Folds text before it is compared. `journal/language/folding.py` is its twin.

/**
 * JavaScript has no case folding. By way of capitals, ß meets ss, but so would Turkish ı meet i.
 * @param {string} letter
 */
const caseFolded = (letter) => (letter === "ı" ? letter : letter.toLowerCase().toUpperCase().toLowerCase());

/**
 * Two names with one key are the same name.
 * @param {string} name
 */
export const matchKey = (name) =>
  [...name.normalize("NFKC")].map(caseFolded).join("").replaceAll("’", "'").trim().split(/\s+/).join(" ");

/**
 * For searching: "Søren" is "soren". A character that the kit's table lacks only loses its accents.
 * @param {string} text
 * @param {Record<string, string>} table
 */
export const plainLetters = (text, table) =>
  text.replace(/[^ -~]/gu, (each) => table[each] ?? each.normalize("NFKD").replace(/\p{M}/gu, "")).toLowerCase();

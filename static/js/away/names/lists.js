// Several names in one field. A name that holds the separator is put in quotes.
// `journal/language/lists.py` is its twin.

/** @param {string} text */
const tidy = (text) => text.trim().replace(/\s+/g, " ");

/** @type {(names: string[], separator?: string) => string} */
export const joinList = (names, separator = ",") =>
  names
    .map((name) => (name.includes(separator) || name.includes('"') ? `"${name.replaceAll('"', '""')}"` : name))
    .join(`${separator} `);

/** @type {(text: string, separator?: string) => string[]} */
export function splitList(text, separator = ",") {
  const cell = new RegExp(` *(?:"((?:[^"]|"")*)"?)?([^${separator}]*)`, "g");
  const cells = [...tidy(text).matchAll(cell)];
  return cells.map(([, quoted = "", rest]) => (quoted.replaceAll('""', '"') + rest).trim()).filter(Boolean);
}

/**
 * Their names often hold commas or quotes, so a lone one is written as it is if it can be.
 * @param {string[]} names
 */
export const joinScenarios = (names) =>
  names.length === 1 && !names[0].includes(";") ? names[0] : joinList(names, ";");

/** @param {string} text */
export const splitScenarios = (text) => (text.includes(";") ? splitList(text, ";") : [tidy(text)].filter(Boolean));

// The referee on a pad: reads card cells, and fills the species rows and the tiebreak.
import { say } from "../words.js";
import { scoreTable } from "./scoring.js";
import { holdingsOn, nameOf, repeatedCard } from "./table.js";
import { findOddities } from "./warnings.js";

/** @typedef {any} Sheet */

/** @param {Sheet} sheet */
export function calculate(sheet) {
  /** @type {{values: Record<string, string>, provisional: Record<string, string>, wanted: string, problem: string}} */
  const result = { values: {}, provisional: {}, wanted: "", problem: "" };
  const holdings = holdingsOn(sheet);
  const repeated = repeatedCard(holdings);
  if (repeated) return { ...result, problem: say("card-twice", { card: nameOf(sheet, repeated) }) };

  for (const { holding, paths, speciesCount } of scoreTable(holdings)) {
    if (!holding.grid) continue;
    const { key } = holding.side;
    result.values[`${key}:tiebreak.species`] = String(speciesCount);
    if (paths.some(({ standing }) => standing === "provisional")) result.wanted = say("rights-wanted");
    // These zeros make a grid with nothing to score total 0, and not blank.
    else for (const { species } of holding.grid) result.values[`${key}:row.${species}`] = "0";
    for (const { species, standing, points } of paths) {
      if (standing === "scored") result.values[`${key}:row.${species}`] = String(points);
      if (standing === "provisional") result.provisional[`${key}:row.${species}`] = String(points);
    }
  }
  return result;
}

/** @param {Sheet} sheet */
export const odditiesOn = (sheet) => findOddities(sheet, holdingsOn(sheet));

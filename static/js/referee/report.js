// The referee's account of a pad. `scorepad/arboretum/reports.py` is its twin.
import { inWords } from "../dom.js";
import { display, evaluate } from "../pad/sums.js";
import { say, sayCount } from "../words.js";
import { decidingCard } from "./deciding-card.js";
import { explain } from "./explanation.js";
import { cardsOf, scoreTable } from "./scoring.js";
import { codeOf, holdingsOn, repeatedCard } from "./table.js";
import { findOddities } from "./warnings.js";

/** @typedef {any} Sheet */
/** @typedef {import("./scoring.js").Score} Score */
/** @typedef {import("../pad/columns.js").Column} Column */
/**
 * @typedef {object} Report
 * @property {import("./drawing.js").Section[]} sections
 * @property {string[]} warnings
 * @property {boolean} isOverruled
 * @property {string} decidingCard
 */

const EMPTY = { sections: [], warnings: [], isOverruled: false, decidingCard: "" };

/** @type {(points: number) => bigint | null} */
const asScore = (points) => evaluate(String(points)).value;

/** @type {(sheet: Sheet) => Report} It is empty if no cards were entered. */
export function reportOn(sheet) {
  const holdings = holdingsOn(sheet);
  const repeated = repeatedCard(holdings);
  if (repeated) {
    const card = codeOf(repeated);
    const names = holdings.filter((each) => cardsOf(each).map(codeOf).includes(card)).map(({ side }) => side.name);
    return { ...EMPTY, warnings: [say("card-twice-for", { card, names: inWords([...new Set(names)]) })] };
  }
  const scores = scoreTable(holdings);
  const sections = explain(sheet, scores);
  if (!sections.length) return EMPTY;

  /** @type {Column[]} */
  const columns = sheet.columns();
  const overrulings = scores.flatMap((score, seat) => overrulingsOf(sheet, score, columns[seat]));
  const isByTheCards =
    sheet.winRule === "highest" &&
    !sheet.picked.length &&
    scores.every(({ total }, seat) => columns[seat].total === asScore(total));
  return {
    sections,
    warnings: [...overrulings, ...findOddities(sheet, holdings)],
    isOverruled: overrulings.length > 0,
    decidingCard: isByTheCards && !overrulings.length ? decidingCard(sheet, scores) : "",
  };
}

/**
 * Warns of each typed number that counts instead of what the cards give.
 * @type {(sheet: Sheet, score: Score, column: Column) => string[]}
 */
function overrulingsOf(sheet, { holding, paths, total, speciesCount }, { layout, entries }) {
  if (!holding.grid) return [];
  const { key, name } = holding.side;
  const count = Number(sheet.store.text(`${key}:tiebreak.species`) || speciesCount);
  const found =
    count === speciesCount ? [] : [sayCount("typed-count", count, { name, typed: count, cards: speciesCount })];
  if (paths.some(({ standing }) => standing === "provisional")) return found;

  if (layout !== "rows") {
    const values = entries.flatMap(({ value }) => value ?? []);
    const typed = values.length ? values.reduce((sum, value) => sum + value) : null;
    if (typed !== asScore(total)) found.push(say("typed-total", { name, typed: display(typed) || "–", cards: total }));
    return found;
  }
  for (const row of sheet.rows) {
    const entry = entries.find((each) => each.key === `${key}:row.${row.key}`);
    const cards = paths.find(({ species, standing }) => species === row.key && standing === "scored")?.points ?? 0;
    if (!entry || entry.value === asScore(cards)) continue;
    found.push(say("typed-species", { name, species: sheet.label(row), typed: display(entry.value) || "–", cards }));
  }
  return found;
}

/**
 * The cells to write so that nothing typed overrules the cards. Typed totals stay on the pad, unused.
 * @type {(sheet: Sheet) => Record<string, string>}
 */
export function goByTheCards(sheet) {
  /** @type {Record<string, string>} */
  const cells = {};
  for (const { holding, paths } of scoreTable(holdingsOn(sheet)).filter(({ holding }) => holding.grid)) {
    const { key } = holding.side;
    cells[`${key}:tiebreak.species`] = "";
    if (paths.some(({ standing }) => standing === "provisional")) continue;
    for (const row of sheet.rows) cells[`${key}:row.${row.key}`] = "";
    cells[`${key}:layout`] = "rows";
  }
  return cells;
}

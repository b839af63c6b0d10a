// Reads the cards on a pad, and names them in its words.
import { readGrid } from "../cards/notation.js";
import { cardsOf, counted } from "./scoring.js";

/** @typedef {any} Sheet */
/** @typedef {import("./scoring.js").Card} Card */
/** @typedef {import("./scoring.js").Holding} Holding */

/** @type {(sheet: Sheet) => Holding[]} */
export function holdingsOn({ rows, sides, store }) {
  const codes = Object.fromEntries(rows.map((/** @type {{key: string}} */ { key }) => [key, key]));
  /** @type {(key: string) => Card[] | null} */
  function pile(key) {
    /** @type {{row: number, column: number, card: string}[]} */
    const places = readGrid(store.text(key), codes);
    const cards = places.map(({ card, ...place }) => ({ ...place, species: card.slice(0, 2), value: Number(card[2]) }));
    return cards.length ? cards : null;
  }
  return sides.map((/** @type {Holding["side"]} */ side) => ({
    side,
    grid: pile(`${side.key}:input.grid`),
    hand: pile(`${side.key}:input.hand`),
    ticked: store.text(`${side.key}:input.rights`).split(/\s+/),
  }));
}

/** @param {Card} card */
export const codeOf = ({ species, value }) => species + value;

/** @type {(sheet: Sheet, species: string) => any} */
export const rowOf = (sheet, species) => sheet.rows.find((/** @type {{key: string}} */ { key }) => key === species);

/** @type {(sheet: Sheet, card: Card) => string} */
export const nameOf = (sheet, { species, value }) => `${sheet.label(rowOf(sheet, species))} ${value}`;

/**
 * Two phones can each take a card before hearing of the other.
 * @param {Holding[]} holdings
 */
export function repeatedCard(holdings) {
  const cards = holdings.flatMap(cardsOf);
  const [code, count] = counted(cards.map(codeOf))[0] ?? ["", 0];
  return count > 1 ? cards.find((card) => codeOf(card) === code) : undefined;
}

// The best path of each species in one grid.
import { say, sayCount } from "../words.js";

/** @typedef {{species: string, value: number, row: number, column: number}} Card */
/** @typedef {{points: number, cards: Card[]}} Path */

const PURE_FROM = 4; // A path of one species scores double once it has this many cards.

/** @type {(one: Card, other: Card) => boolean} */
export const areNeighbours = (one, other) => Math.abs(one.row - other.row) + Math.abs(one.column - other.column) === 1;

/** @param {Card[]} cards */
const isPure = (cards) => cards.every(({ species }) => species === cards[0].species);

/** @param {Card[]} cards */
const bonusesOf = (cards) => ({
  "for-one-species": isPure(cards) && cards.length >= PURE_FROM ? cards.length : 0,
  "for-a-one": cards[0].value === 1 ? 1 : 0,
  "for-an-eight": cards[cards.length - 1].value === 8 ? 2 : 0,
});

/**
 * Paths only rise, so there are few enough to try them all.
 * @param {Card[]} grid
 * @returns {Map<string, Path>} By species.
 */
export function bestPaths(grid) {
  const onward = new Map(
    grid.map((card) => [card, grid.filter((next) => next.value > card.value && areNeighbours(card, next))]),
  );
  /** @type {Map<string, Path>} */
  const best = new Map();
  const ways = grid.map((card) => [card]);
  for (const cards of ways) {
    const last = cards[cards.length - 1];
    ways.push(...(onward.get(last) ?? []).map((next) => [...cards, next]));
    if (cards.length < 2 || cards[0].species !== last.species) continue;
    const points = Object.values(bonusesOf(cards)).reduce((sum, bonus) => sum + bonus, cards.length);
    const known = best.get(last.species);
    if (!known || isBetter({ points, cards }, known)) best.set(last.species, { points, cards });
  }
  return best;
}

/**
 * Of two that score alike, it picks the one that the server does, so that both draw the same.
 * @type {(path: Path, other: Path) => boolean}
 */
function isBetter(path, other) {
  const [end, otherEnd] = [path, other].map(({ cards }) => cards[cards.length - 1]);
  if (path.points !== other.points) return path.points > other.points;
  if (end !== otherEnd) return end.value < otherEnd.value;
  const fork = path.cards.findIndex((card, step) => card !== other.cards[step]);
  const [card, otherCard] = [path.cards[fork], other.cards[fork]];
  return (card.row - otherCard.row || card.column - otherCard.column) > 0;
}

/**
 * Says in phrases where a path's points come from.
 * @param {Card[]} cards
 */
export function itemise(cards) {
  const bonuses = Object.entries(bonusesOf(cards)).filter(([, points]) => points);
  const length = sayCount(isPure(cards) ? "pure-path" : "mixed-path", cards.length);
  return [length, ...bonuses.map(([name, points]) => say(name, { points }))];
}

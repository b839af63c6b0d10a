// Scores a whole table: the rights, the paths, the totals and the winners.
// Each module of this folder has a twin in `scorepad/rules/arboretum/`, which also holds their sentences.
import { bestPaths } from "./paths.js";

/** @typedef {import("./paths.js").Card} Card */
/** @typedef {import("./paths.js").Path} Path */
/**
 * @typedef {object} Holding One player's cards. A grid or hand is null if it was not entered.
 * @property {{key: string, name: string, colour: string}} side
 * @property {Card[] | null} grid
 * @property {Card[] | null} hand
 * @property {string[]} ticked If hands were compared aloud, the species that the player may score.
 */
/** @typedef {"scored" | "provisional" | "forgone"} Standing */
/**
 * @typedef {object} Score
 * @property {Holding} holding
 * @property {(Path & {species: string, standing: Standing})[]} paths
 * @property {number} total
 * @property {number} speciesCount
 */

export const HAND_SIZE = 7;

/** @param {Holding} holding */
export const cardsOf = ({ grid, hand }) => [...(grid ?? []), ...(hand ?? [])];

/** @param {Holding[]} holdings */
export const areHandsKnown = (holdings) => holdings.every(({ hand }) => hand);

/**
 * The values in each hand that holds the species. An 8 counts 0 if someone else holds the 1.
 * @param {Holding[]} holdings
 * @param {string} species
 */
export function handsOf(holdings, species) {
  const held = holdings
    .map((holding) => ({
      holding,
      values: (holding.hand ?? []).filter((card) => card.species === species).map(({ value }) => value),
    }))
    .filter(({ values }) => values.length);
  const withTheOne = held.find(({ values }) => values.includes(1))?.holding;
  return held.map(({ holding, values }) => {
    const cancelledBy = values.includes(8) && withTheOne !== holding ? withTheOne : undefined;
    const counted = values.sort((a, b) => a - b).map((value) => (value === 8 && cancelledBy ? 0 : value));
    return { holding, cancelledBy, counted, sum: counted.reduce((sum, value) => sum + value) };
  });
}

/**
 * Who may score the species. It is empty while that is not known.
 * @type {(holdings: Holding[], species: string) => Holding[]}
 */
export function rightTo(holdings, species) {
  if (!areHandsKnown(holdings)) return holdings.filter(({ ticked }) => ticked.includes(species));
  const hands = handsOf(holdings, species);
  const highest = Math.max(...hands.map(({ sum }) => sum));
  return hands.length ? hands.filter(({ sum }) => sum === highest).map(({ holding }) => holding) : holdings;
}

/** @type {(holdings: Holding[]) => Score[]} */
export const scoreTable = (holdings) =>
  holdings.map((holding) => {
    const paths = [...bestPaths(holding.grid ?? [])].map(([species, path]) => {
      const holders = rightTo(holdings, species);
      /** @type {Standing} */
      const standing = holders.includes(holding) ? "scored" : holders.length ? "forgone" : "provisional";
      return { ...path, species, standing };
    });
    return {
      holding,
      paths,
      total: paths.reduce((sum, { standing, points }) => sum + (standing === "scored" ? points : 0), 0),
      speciesCount: new Set(holding.grid?.map(({ species }) => species)).size,
    };
  });

/** @type {(scores: Score[]) => number[]} */
export function winningSeats(scores) {
  /** @type {(score: Score, other: Score) => boolean} */
  const beats = (score, other) => (score.total - other.total || score.speciesCount - other.speciesCount) > 0;
  return [...scores.keys()].filter((seat) => !scores.some((other) => beats(other, scores[seat])));
}

/**
 * Each thing with how often it comes, the commonest first.
 * @param {string[]} things
 */
export function counted(things) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const thing of things) counts.set(thing, (counts.get(thing) ?? 0) + 1);
  return [...counts].sort(([, a], [, b]) => b - a);
}

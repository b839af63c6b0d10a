// What cannot happen in a real game, and so hints at a slip. None of it stops the scoring.
import { say, sayCount } from "../words.js";
import { areNeighbours } from "./paths.js";
import { cardsOf, counted, HAND_SIZE } from "./scoring.js";
import { nameOf } from "./table.js";

/** @typedef {import("./scoring.js").Holding} Holding */

/** @type {Record<number, number | undefined>} By the number of players. */
const SPECIES_IN_PLAY = { 2: 6, 3: 8, 4: 10 };

/** @type {(sheet: any, holdings: Holding[]) => string[]} */
export const findOddities = (sheet, holdings) =>
  [...holdings.flatMap(ofOnePlayer), unevenGrids(holdings), tooManySpecies(sheet, holdings)].filter(Boolean);

/** @param {Holding} holding */
const ofOnePlayer = ({ side: { name }, grid, hand }) => [
  hand && hand.length !== HAND_SIZE ? sayCount("odd-hand", hand.length, { name, usual: HAND_SIZE }) : "",
  grid && !isConnected(grid) ? say("grid-split", { name }) : "",
];

/** @param {Holding[]} holdings */
function unevenGrids(holdings) {
  const grids = holdings.flatMap(({ side, grid }) => (grid ? { name: side.name, size: grid.length } : []));
  grids.sort((a, b) => a.size - b.size);
  const sizes = grids.map(({ name, size }) => `${name} ${size}`).join(", ");
  return grids.some(({ size }) => size > grids[0].size + 1) ? say("grids-uneven", { sizes }) : "";
}

/** @type {(sheet: any, holdings: Holding[]) => string} */
function tooManySpecies(sheet, holdings) {
  const allowed = SPECIES_IN_PLAY[holdings.length];
  if (!allowed) return say("odd-table", { number: holdings.length });
  const counts = counted(holdings.flatMap(cardsOf).map(({ species }) => species));
  const rarest = counts.slice(allowed).map(([species]) => species);
  const suspects = holdings.flatMap((holding) =>
    cardsOf(holding)
      .filter(({ species }) => rarest.includes(species))
      .map((card) => `${nameOf(sheet, card)} (${holding.side.name})`),
  );
  const values = { found: counts.length, players: holdings.length, allowed, cards: suspects.join(", ") };
  return suspects.length ? say("too-many-species", values) : "";
}

/** @param {import("./paths.js").Card[]} grid */
function isConnected(grid) {
  const reached = new Set([grid[0]]);
  for (const card of reached) for (const other of grid) if (areNeighbours(card, other)) reached.add(other);
  return reached.size === grid.length;
}

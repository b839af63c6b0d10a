// Why a table scored as it did, species by species, as `drawing.js` takes it.
import { inWords } from "../dom.js";
import { LOCALE, say } from "../words.js";
import { itemise } from "./paths.js";
import { areHandsKnown, cardsOf, handsOf, rightTo } from "./scoring.js";
import { nameOf, rowOf } from "./table.js";

/** @typedef {import("./scoring.js").Holding} Holding */
/** @typedef {import("./scoring.js").Score} Score */
/** @typedef {import("./drawing.js").ShownPath} ShownPath */

const STANDINGS = ["scored", "provisional", "forgone"];

/** @param {Holding[]} holdings */
const namesOf = (holdings) => inWords(holdings.map(({ side }) => side.name));

/**
 * Accounts for each species that is on the table. Those with a path come first.
 * @type {(sheet: any, scores: Score[]) => import("./drawing.js").Section[]}
 */
export function explain(sheet, scores) {
  const holdings = scores.map(({ holding }) => holding);
  const present = new Set(holdings.flatMap(cardsOf).map(({ species }) => species));
  const sections = [...present].map((species) => {
    const paths = scores
      .flatMap((score) => score.paths.filter((path) => path.species === species).map((p) => shown(sheet, score, p)))
      .sort((a, b) => STANDINGS.indexOf(a.standing) - STANDINGS.indexOf(b.standing));
    const holders = rightTo(holdings, species);
    const reason = [...aboutTheRight(holdings, species, holders), ...withoutAPath(holders, paths)].join(" ");
    const row = rowOf(sheet, species);
    return { species, name: sheet.label(row), colour: row.colour, reason, paths };
  });
  const isBare = (/** @type {{paths: unknown[]}} */ { paths }) => Number(!paths.length);
  return sections.sort((a, b) => isBare(a) - isBare(b) || a.name.localeCompare(b.name, LOCALE));
}

/** @type {(sheet: any, score: Score, path: Score["paths"][number]) => ShownPath} */
function shown(sheet, { holding: { side, grid } }, { cards, points, standing }) {
  const names = cards.map((card) => nameOf(sheet, card));
  return {
    player: side,
    standing,
    title: standing === "scored" ? side.name : say(`path-${standing}`, { name: side.name }),
    items: itemise(cards).join(", "),
    points,
    description: names.reduce((earlier, card) => say("path-onward", { cards: earlier, card })),
    cards: (grid ?? []).map((card) => {
      const { edition_codes: codes, colour } = rowOf(sheet, card.species);
      const code = codes[sheet.store.text("pad:edition")] ?? card.species;
      const step = cards.includes(card) ? cards.indexOf(card) : null;
      return { row: card.row, column: card.column, value: card.value, code, colour, step };
    }),
  };
}

/** @type {(holdings: Holding[], species: string, holders: Holding[]) => string[]} */
function aboutTheRight(holdings, species, holders) {
  if (!holders.length) return [say("right-unknown")];
  if (!areHandsKnown(holdings)) return [say("right-ticked", { names: namesOf(holders) })];
  const hands = handsOf(holdings, species);
  if (!hands.length) return [say("right-for-all")];

  const cancelled = hands.flatMap(({ holding, cancelledBy }) =>
    cancelledBy ? say("eight-cancelled", { name: holding.side.name, rival: cancelledBy.side.name }) : [],
  );
  /** @param {boolean} hasTheRight */
  const those = (hasTheRight) =>
    hands
      .filter(({ holding }) => holders.includes(holding) === hasTheRight)
      .map(({ holding, counted, sum }) => {
        const working = counted.length > 1 ? `${counted.join(" + ")} = ${sum}` : sum;
        return `${holding.side.name} (${working})`;
      });
  const [best, others] = [those(true), those(false)];
  const [withOthers, withNone] = best.length > 1 ? ["right-tied-ahead", "right-tied"] : ["right-ahead", "right-alone"];
  return [...cancelled, say(others.length ? withOthers : withNone, { best: inWords(best), others: inWords(others) })];
}

/** @type {(holders: Holding[], paths: ShownPath[]) => string[]} */
function withoutAPath(holders, paths) {
  const unseen = holders.filter(({ grid }) => !grid);
  if (unseen.length) return [say("no-grid", { names: namesOf(unseen) })];
  const isScored = paths.some(({ standing }) => standing === "scored");
  return holders.length && !isScored ? [say("no-path", { names: namesOf(holders) })] : [];
}

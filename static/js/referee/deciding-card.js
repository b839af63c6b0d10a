// The card in a winner's hand without which someone else would have won.
import { sayCount } from "../words.js";
import { scoreTable, winningSeats } from "./scoring.js";
import { nameOf } from "./table.js";

/** @typedef {import("./scoring.js").Score} Score */

/**
 * Its sentence, if there is such a card. Of several, it is the one that moved the most points, and then the lowest.
 * @type {(sheet: any, scores: Score[]) => string}
 */
export function decidingCard(sheet, scores) {
  if (!scores.every(({ holding }) => holding.grid && holding.hand)) return "";
  const [best] = decidingCards(scores).sort(
    (a, b) =>
      b.earned + b.cost - a.earned - a.cost ||
      a.card.value - b.card.value ||
      (a.card.species < b.card.species ? -1 : 1),
  );
  if (!best) return "";
  const { card, holder, rival, earned, cost } = best;
  const values = { name: holder.side.name, card: nameOf(sheet, card), rival: rival.side.name, own: earned };
  if (!cost) return sayCount("card-earned", earned, values);
  return sayCount(earned ? "card-did-both" : "card-cost", cost, values);
}

/** @param {Score[]} scores */
function decidingCards(scores) {
  const holdings = scores.map(({ holding }) => holding);
  const winners = winningSeats(scores);
  return winners.flatMap((seat) => {
    const holder = holdings[seat];
    const hand = holder.hand ?? [];
    return hand.flatMap((card) => {
      const lighter = { ...holder, hand: hand.filter((other) => other !== card) };
      const without = scoreTable(holdings.map((holding) => (holding === holder ? lighter : holding)));
      const rivals = winningSeats(without);
      if (rivals.some((rival) => winners.includes(rival))) return [];
      const gains = without.map(({ total }, at) => total - scores[at].total);
      const [rival] = rivals.sort((a, b) => gains[b] - gains[a]);
      return { card, holder, earned: -gains[seat], rival: holdings[rival], cost: gains[rival] };
    });
  });
}

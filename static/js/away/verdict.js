// Who won, as far as this phone can tell. The server decides again when the play is home.
// `scorepad/rules/ranking.py` and `journal/plays/outcomes.py` are its twins.
import { inWords } from "../dom.js";
import { format } from "../pad/sums.js";
import { LOCALE, say, sayCount } from "../words.js";
import { nameOf, seatsOf, sideName } from "./plays.js";

/** @typedef {import("./plays.js").Play} Play */
/** @typedef {{key: string, total: bigint | null, won: boolean, rank: number | null}} Standing */

/**
 * @param {any} sheet
 * @returns {Standing[]} In the order of the pad.
 */
export function standings(sheet) {
  /** @type {{side: {key: string}, total: bigint | null}[]} */
  const columns = sheet.columns();
  if (whyNotScored(sheet)) return columns.map(({ side: { key } }) => ({ key, total: null, won: false, rank: null }));
  if (sheet.winRule === "no_points") for (const column of columns) column.total = null;
  const leaders = sheet.leaders(columns);
  const sides = columns.map(({ side: { key }, total }) => ({ key, total, won: leaders.includes(key) }));
  const merits = new Map(sides.map(({ key, total, won }) => [key, meritOf(sheet, key, total, won)]));
  const isRanked = sheet.hasOpponents && sides.some(({ won }) => won);
  return sides.map((side) => {
    const own = merits.get(side.key);
    if (sheet.hasOpponents && sheet.picked.includes("draw")) return { ...side, rank: 1 };
    if (!isRanked || !own) return { ...side, rank: null };
    return { ...side, rank: 1 + [...merits.values()].filter((other) => other && beats(other, own)).length };
  });
}

/**
 * Merits are compared item by item, and higher is better. A blank that did not win has none.
 * @type {(sheet: any, side: string, total: bigint | null, won: boolean) => bigint[] | null}
 */
function meritOf(sheet, side, total, won) {
  if (won) return [1n];
  if (total === null) return null;
  const counts = tiebreaksReached(sheet)
    .filter((step) => step.isAnswered && step.tied.includes(side))
    .map(({ key }) => sheet.read(`${side}:tiebreak.${key}`).value * (sheet.fewestWins.includes(key) ? -1n : 1n));
  return [0n, sheet.winRule === "lowest" ? -total : total, ...counts];
}

/** @type {(merit: bigint[], other: bigint[]) => boolean} */
function beats(merit, other) {
  const at = merit.findIndex((item, index) => item !== other[index]);
  return at >= 0 && merit[at] > other[at];
}

/**
 * Each tiebreak that the play has reached, answered or not, with the sides that it is between.
 * @param {any} sheet
 * @returns {{key: string, tied: string[], isAnswered: boolean}[]}
 */
export function tiebreaksReached(sheet) {
  if (sheet.picked.length || sheet.winRule === "no_points") return [];
  const columns = sheet.columns();
  const reached = [];
  for (const [step, key] of sheet.tiebreaks.entries()) {
    const tied = sheet.leaders(columns, sheet.tiebreaks.slice(0, step));
    if (tied.length < 2) break;
    const isAnswered = tied.every((/** @type {string} */ side) => sheet.read(`${side}:tiebreak.${key}`).value !== null);
    reached.push({ key, tied, isAnswered });
    if (!isAnswered) break;
  }
  return reached;
}

/** @type {(play: Play, sheet: any) => Play} */
export function withResult(play, sheet) {
  const results = standings(sheet);
  return {
    ...play,
    sides: play.sides.map((side, at) => ({ ...side, score: format(results[at].total), won: results[at].won })),
  };
}

/**
 * Why the server would not finish this pad's cards. It is empty if it would.
 * @type {(sheet: any) => string}
 */
export function whyNotScored(sheet) {
  if (sheet.winRule === "no_points") return "";
  const { problem, wanted } = sheet.calculation;
  return problem || (sheet.columns().some((/** @type {any} */ each) => each.provisional) ? wanted : "");
}

/** @param {Play} play */
export function headline(play) {
  const picked = play.cells["pad:winners"] ?? "";
  const winners = play.sides.filter(({ won }) => won);
  const names = inWords(winners.map(sideName));
  if (picked.split(" ").includes("draw")) return say("draw");
  if (play.is_coop && seatsOf(play).length > 1)
    return say(winners.length ? "won-together" : picked ? "lost-together" : "played-together");
  if (winners.length > 1) return say("share", { names });
  const isPronoun = LOCALE.startsWith("en") && /^(you|i|we)$/i.test(names); // People do give these as their names.
  if (winners.length) return say(winners[0].seats.length > 1 || isPronoun ? "win" : "wins", { names });
  if (play.sides.length > 1) return say(picked ? "nobody-won" : "no-winner");
  const players = seatsOf(play).map(nameOf);
  return sayCount(picked ? "lost" : "solo", players.length, { names: inWords(players) });
}

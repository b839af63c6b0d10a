// Who won, as far as this phone can tell. The server decides again when the play is home.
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
  if (sheet.winRule === "no_points") for (const column of columns) column.total = null;
  const leaders = sheet.leaders(columns);
  const sides = columns.map(({ side: { key }, total }) => ({ key, total, won: leaders.includes(key) }));
  const way = sheet.winRule === "lowest" ? -1n : 1n;
  return sides.map(({ key, total, won }) => {
    const ahead = sides.filter((other) => other.won || (total !== null && way * (other.total ?? total) > way * total));
    return { key, total, won, rank: won ? 1 : total === null ? null : ahead.length + 1 };
  });
}

/**
 * Each tiebreak that the play has reached, answered or not, with the sides that it is between.
 * @param {any} sheet
 * @returns {{key: string, tied: string[]}[]}
 */
export function tiebreaksReached(sheet) {
  if (sheet.picked.length || sheet.winRule === "no_points") return [];
  const columns = sheet.columns();
  const reached = [];
  for (const [step, key] of sheet.tiebreaks.entries()) {
    const tied = sheet.leaders(columns, sheet.tiebreaks.slice(0, step));
    if (tied.length < 2) break;
    reached.push({ key, tied });
    if (tied.some((/** @type {string} */ side) => sheet.read(`${side}:tiebreak.${key}`).value === null)) break;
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

/** @param {Play} play */
export const hasCards = ({ cells }) => Object.entries(cells).some(([key, text]) => text && key.includes(":input."));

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

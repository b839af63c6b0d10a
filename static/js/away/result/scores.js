// Draws a result's scores: row by row if it has rows, and otherwise side by side.
import { one } from "../../dom.js";
import { drawAvatar, filled, keepOnly } from "../../filling.js";
import { isolated } from "../../isolation.js";
import { display } from "../../pad/sums.js";
import { nameOf, sideName } from "../plays.js";
import { standings } from "../verdict.js";
import { breakdownOf } from "./breakdown.js";

/** @typedef {import("../plays.js").Play} Play */
/** @typedef {import("../verdict.js").Standing & {side: import("../plays.js").Side}} Result */

/** @type {(play: Play, sheet: any) => Element} */
export function scoresOf(play, sheet) {
  const results = standings(sheet).map((standing, at) => ({ ...standing, side: play.sides[at] }));
  results.sort((a, b) => (a.rank ?? results.length + 1) - (b.rank ?? results.length + 1));
  const rows = breakdownOf(
    sheet,
    results.map(({ key }) => key),
  );
  return rows.length ? table(results, rows) : list(results, sheet.hasOpponents);
}

/** @param {Result} result */
const textsOf = ({ side, total, rank }) => ({
  rank: String(rank ?? "–"),
  name: sideName(side),
  roles: side.seats.flatMap((seat) => seat.roles.map(({ name }) => isolated(name))).join(", "),
  score: display(total),
});

/** @type {(results: Result[], hasOpponents: boolean) => Element} */
function list(results, hasOpponents) {
  const part = filled("standings-template");
  for (const result of results) {
    const [line, [seat]] = [part.appendChild(filled("standing-template", textsOf(result))), result.side.seats];
    keepOnly(line, { won: result.won, opponents: hasOpponents });
    drawAvatar(line, nameOf(seat), seat.player?.colour);
  }
  return part;
}

/** @type {(results: Result[], rows: import("./breakdown.js").Row[]) => Element} */
function table(results, rows) {
  const part = filled("breakdown-template");
  for (const result of results) {
    one("thead tr", part).append(filled("breakdown-name-template", textsOf(result)));
    const total = filled("breakdown-total-template", { score: display(result.total) || "–" });
    keepOnly(one("tfoot tr", part).appendChild(total), { won: result.won });
  }
  for (const { label, cells } of rows) {
    const line = one("tbody", part).appendChild(filled("breakdown-row-template", { label }));
    for (const { value, isLeading } of cells) {
      const points = display(value) || "–";
      if (isLeading) line.append(filled("breakdown-lead-template", { points }));
      else line.insertCell().textContent = points;
    }
  }
  return part;
}

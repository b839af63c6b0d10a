// How the table scores as its cards stand, under the rights.
import { one, setText } from "../dom.js";
import { display } from "../pad/sums.js";
import { drawReport } from "../referee/drawing.js";
import { reportOn } from "../referee/report.js";
import { say } from "../words.js";

let drawn = "";

/** @param {any} sheet */
export function drawAccount(sheet) {
  const account = one("#account");
  if (!account) return; // A pad that was kept from release 0.2 has no place for it.
  const report = reportOn(sheet);
  account.hidden = !report.sections.length;
  setText(one("[data-totals]", account), totalsOn(sheet));
  if (drawn === JSON.stringify(report)) return;
  drawn = JSON.stringify(report);
  one("[data-report]", account).replaceChildren(drawReport(report));
}

/** @param {any} sheet */
function totalsOn(sheet) {
  /** @type {import("../pad/columns.js").Column[]} */
  const columns = sheet.columns();
  const isWhole = columns.every(({ total, provisional }) => total !== null && !provisional);
  const leaders = isWhole ? sheet.leaders(columns) : [];
  const lines = columns.map(({ side, total, provisional }) => {
    const line = `${side.name} ${display(total) || "–"}${provisional ? "?" : ""}`;
    return leaders.includes(side.key) ? say("in-the-lead", { total: line }) : line;
  });
  return lines.join(" · ");
}

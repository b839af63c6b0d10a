// What the referee adds to a result, and the view of how it scored. It loads only for a play with cards.
import { one } from "../../dom.js";
import { filled, keepOnly } from "../../filling.js";
import { drawReport } from "../../referee/drawing.js";
import { goByTheCards, reportOn } from "../../referee/report.js";
import { say } from "../../words.js";
import { linesOf, scoresIn } from "../plays.js";
import { headline } from "../verdict.js";

/** @typedef {import("../plays.js").Play} Play */

/** @type {(play: Play, sheet: any, write: (cells: Record<string, string>) => void) => Element} */
export function refereesPart(play, sheet, write) {
  const { sections, warnings, isOverruled, decidingCard } = reportOn(sheet);
  const part = filled("refereed-template", { hint: decidingCard || say("every-path") });
  one("[data-warnings]", part).append(...warnings.map((words) => filled("item-template", { words })));
  one("button", part).addEventListener("click", () => write(goByTheCards(sheet)));
  one("a", part).href = `#how=${play.id}`;
  keepOnly(part, { warnings: warnings.length, overruled: isOverruled && !play.is_sent, sections: sections.length });
  return part;
}

/** @type {(play: Play, sheet: any) => Element} */
export function howView(play, sheet) {
  const view = filled("how-template", { headline: headline(play), scores: scoresIn(linesOf(play)) });
  keepOnly(view, { won: play.sides.some(({ won }) => won) });
  one(".back", view).href = `#play=${play.id}`;
  view.append(drawReport(reportOn(sheet)));
  return view;
}

// The journal's latest nights, and who won what.
import { one } from "../../dom.js";
import { filled, keepOnly } from "../../filling.js";
import { isolated } from "../../isolation.js";
import { shortDay } from "../plays.js";
import { leadingTo, lookup } from "./frame.js";

/** @param {import("../journal.js").Journal} journal */
export function nightsView(journal) {
  const { nights = [] } = journal.kit;
  const view = lookup("nights-template", journal);
  keepOnly(view, { none: !nights.length });
  for (const { title, date, places, runs } of nights) {
    const when = [shortDay(date), ...places.map(isolated)].join(" · ");
    const card = view.appendChild(filled("night-template", { title, when }));
    for (const { id, game, times, headline } of runs) {
      const line = filled("run-template", { game: times > 1 ? `${game} ×${times}` : game, headline });
      leadingTo(one("a", line), id);
      one("ul", card).append(line);
    }
  }
  return view;
}

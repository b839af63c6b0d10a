// One game: its record, each person's wins, its campaigns and its last plays.
import { inWords, one } from "../../dom.js";
import { drawAvatar, filled, keepOnly } from "../../filling.js";
import { say, sayCount, swapMarks } from "../../words.js";
import { continueRow } from "../lineup/campaigns.js";
import { scoresIn, shortDay } from "../plays.js";
import { lookup } from "./frame.js";
import { ownersOf } from "./games.js";

const PEOPLE_IN_SIGHT = 6;

/** @type {(journal: import("../journal.js").Journal, game: any) => Element} */
export function gameView(journal, game) {
  const { plays, record, wins = [], coop, solo, lastPlays = [] } = journal.kit.figures?.[game.id] ?? {};
  const facts = [game.range, plays && sayCount("plays", plays), ownersOf(journal.kit.shelves ?? [], game.id)];
  const apart = [coop?.plays && say("coop-wins", coop), solo?.plays && say("solo-wins", solo)].filter(Boolean);
  const view = lookup("game-template", journal, {
    game: game.name,
    facts: facts.filter(Boolean).join(" · "),
    record: record ? say("record", { score: swapMarks(record.score), names: inWords(record.names) }) : "",
    apart: apart.join(" "),
  });
  one("[data-campaigns]", view).append(...journal.offersFor(game).campaigns.map((each) => continueRow(game, each)));
  one(".bars", view).append(...wins.slice(0, PEOPLE_IN_SIGHT).map(barOf));
  one("details .bars", view).append(...wins.slice(PEOPLE_IN_SIGHT).map(barOf));
  one("[data-last-plays]", view).append(...lastPlays.map(lineOf));
  one(".actions a", view).href = `#game=${game.id}`;
  keepOnly(view, {
    record,
    wins: wins.length || apart.length,
    others: wins.length > PEOPLE_IN_SIGHT,
    played: lastPlays.length,
    unplayed: !lastPlays.length,
    playable: journal.games.some(({ id }) => id === game.id),
  });
  return view;
}

/** @param {{name: string, colour: string, wins: number, plays: number}} standing */
function barOf({ name, colour, wins, plays }) {
  const bar = filled("wins-template", { name, wins: say("wins-of", { wins, plays }) });
  bar.className = `hue-${colour}`;
  drawAvatar(bar, name, colour);
  one("rect:last-child", bar).setAttribute("width", `${(100 * wins) / plays}%`);
  return bar;
}

/** @param {{date: string, headline: string, facts: string[], sides: {name: string, score: string}[]}} play */
const lineOf = ({ date, headline, facts, sides }) =>
  filled("last-play-template", { headline, when: [shortDay(date), ...facts].join(" · "), scores: scoresIn(sides) });

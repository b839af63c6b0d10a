// The away page's first view: what waits, and which game is next.
import { inWords, one } from "../dom.js";
import { filled, keepOnly } from "../filling.js";
import { say, sayCount } from "../words.js";
import { fileOffer } from "./file-offer.js";
import { linesOf, nameOf, scoresIn, seatsOf, shortDay, tonight } from "./plays.js";
import { headline } from "./verdict.js";

const RECENT_GAMES = 6;

/** @typedef {import("./plays.js").Play} Play */

/**
 * @param {import("./journal.js").Journal} journal
 * @param {any[]} kits Of every journal on this phone.
 * @param {number} waitingInAll
 * @param {boolean} isLog
 */
export async function startView(journal, kits, waitingInAll, isLog) {
  const { kit, games, plays } = journal;
  const elsewhere = waitingInAll - plays.length;
  const oldest = plays.at(-1);
  const offer = await fileOffer(journal);
  const view = filled("start-template", {
    journal: say("away-from", { journal: kit.name }),
    waiting: oldest ? sayCount("waiting", plays.length, { date: shortDay(oldest.made_at) }) : say("nothing-waits"),
    elsewhere: sayCount("elsewhere", elsewhere),
    renewed: say("renewed", { date: shortDay(kit.renewedAt) }),
  });
  keepOnly(view, {
    log: isLog,
    play: !isLog,
    games: games.length,
    waiting: oldest,
    elsewhere,
    counted: oldest || !elsewhere,
    saves: oldest && !offer.length,
    several: kits.length > 1,
  });
  const address = (/** @type {string} */ game) => `#${new URLSearchParams({ game, ...(isLog && { log: "1" }) })}`;

  one(".shelf", view)?.append(
    ...games.slice(0, RECENT_GAMES).map((game) => {
      const box = filled("box-template", game);
      return Object.assign(box, { href: address(game.id ?? game.name), className: `hue-${game.colour}` });
    }),
  );
  one("form", view)?.addEventListener("submit", (/** @type {any} */ event) => {
    event.preventDefault();
    const text = String(new FormData(event.target).get("game")).trim();
    if (text) location.assign(address(text));
  });
  one("[data-under-way]", view)?.append(...plays.filter(({ is_open }) => is_open).map(cardOf));
  one("[data-finished]", view)?.append(...plays.filter(({ is_open }) => !is_open).map(cardOf));
  one("[data-saves-file]", view)?.setAttribute("data-saves-file", kit.id);
  one("[data-under-way]", view).after(...offer);
  one("select", view)?.append(...kits.map(({ id, name }) => new Option(name, id, false, id === kit.id)));
  return view;
}

/** @param {Play} play */
function cardOf(play) {
  const people = play.is_open ? inWords(seatsOf(play).map(nameOf)) : scoresIn(linesOf(play));
  const day = play.date === tonight() ? "" : shortDay(play.date);
  const card = filled(play.is_open ? "resume-template" : "waiting-template", {
    game: play.game.name,
    people: [!play.is_open && headline(play), people, day].filter(Boolean).join(" · "),
  });
  return Object.assign(card, { href: play.is_open ? `/away/pad/#${play.id}` : `#play=${play.id}` });
}

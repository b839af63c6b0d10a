// The journal's games and the shelf: who owns what.
import { inWords, one } from "../../dom.js";
import { drawAvatar, filled } from "../../filling.js";
import { recall, remember } from "../../tab-memory.js";
import { LOCALE, say, sayCount } from "../../words.js";
import { matching } from "../names/matching.js";
import { leadingTo, lookup } from "./frame.js";

/** @typedef {{id: string, name: string, games: string[]}} Shelf */

const SHOWN_AT_ONCE = 30;

/** @type {(shelves: Shelf[], game: string) => string} */
export function ownersOf(shelves, game) {
  const names = shelves.filter(({ games }) => games.includes(game)).map(({ name }) => name);
  return names.length ? sayCount("owners", names.length, { names: inWords(names) }) : "";
}

/** @param {import("../journal.js").Journal} journal */
export function gamesView(journal) {
  /** @type {{shelves?: Shelf[], figures?: any, letters?: any, games: any[], expansions?: any[]}} */
  const { shelves = [], figures = {}, letters, games, expansions = [] } = journal.kit;
  const view = lookup("games-template", journal);
  const [search, whose, list, more] = ["input", "select", "ul", "button"].map((part) => one(part, view));
  whose.append(...shelves.map(({ id, name }) => new Option(say("shelf-of", { name }), id)));
  whose.hidden = !shelves.length;
  // Back from a game finds the list as it was left.
  const [text, owner] = recall("away-games") ?? ["", ""];
  search.value = text;
  whose.value = owner;
  if (whose.selectedIndex < 0 || whose.hidden) whose.selectedIndex = 0;
  let shown = SHOWN_AT_ONCE;

  function onTheShelf() {
    const known = [...games, ...expansions].filter(({ id }) => id);
    if (!whose.value) return known;
    const owned = new Set(
      shelves.filter(({ id }) => [id, "anyone"].includes(whose.value)).flatMap(({ games }) => games),
    );
    return known.filter(({ id }) => owned.has(id)).sort((a, b) => a.name.localeCompare(b.name, LOCALE));
  }

  /** @param {any} game */
  function rowOf({ id, name, colour }) {
    const plays = figures[id]?.plays;
    const hint = [plays && sayCount("plays", plays), ownersOf(shelves, id)].filter(Boolean).join(" · ");
    const row = filled("game-row-template", { name, hint });
    drawAvatar(row, name, colour);
    leadingTo(one("a", row), id);
    return row;
  }

  function draw() {
    remember("away-games", [search.value, whose.value]);
    const found = matching(onTheShelf(), search.value, letters);
    list.replaceChildren(...found.slice(0, shown).map(rowOf));
    list.hidden = !found.length;
    one("[data-none]", view).hidden = found.length > 0;
    more.hidden = found.length <= shown;
  }

  view.addEventListener("input", draw);
  more.addEventListener("click", () => {
    shown *= 3;
    draw();
  });
  draw();
  return view;
}

// What a line-up asks besides its people and rules: the place, scenarios, campaign and expansions.
import { all, one } from "../../dom.js";
import { filled } from "../../filling.js";
import { say } from "../../words.js";
import { calledOrNew } from "../journal.js";
import { matchKey } from "../names/folding.js";
import { joinScenarios, splitList, splitScenarios } from "../names/lists.js";
import { newId } from "../plays.js";
import { LineupError } from "./seats.js";

/** @typedef {import("../plays.js").Play} Play */
/** @typedef {import("../plays.js").Named} Named */
/** @typedef {import("../journal.js").Journal} Journal */

const LONGEST_NAME = 200;
const CHIPS = 6;
const EXPANSIONS_OFFERED = 10;
const EXPANSIONS_IN_SIGHT = 3;

/** @param {Named[]} rows */
const namesIn = (rows) => rows.map(({ name }) => name);

/** @type {(form: any, journal: Journal, game: any, play: Play) => void} */
export function offerFacts(form, journal, game, { place, scenarios = [], campaign, expansions = [] }) {
  const offers = journal.offersFor(game);
  const eachAlone = offers.scenarios.map(({ name }) => joinScenarios([name]));
  offer(form, "place", place?.name ?? "", namesIn(journal.places));
  offer(form, "scenario", joinScenarios(namesIn(scenarios)), eachAlone);
  offer(form, "campaign", campaign?.name ?? "", namesIn(offers.campaigns));

  const choices = [...offers.expansions.slice(0, EXPANSIONS_OFFERED), ...expansions];
  const [inSight, underMore] = all(".expansions", form);
  for (const { id, name } of new Map(choices.map((each) => [each.id, each])).values()) {
    const checked = expansions.some((each) => each.id === id);
    const list = checked || inSight.children.length < EXPANSIONS_IN_SIGHT ? inSight : underMore;
    const chip = list.appendChild(filled("expansion-template", { name }));
    Object.assign(one("input", chip), { value: JSON.stringify({ id, name }), checked });
  }
  for (const list of [inSight, underMore]) if (!list.children.length) list.remove();
}

/**
 * A fact with no value and nothing to offer waits under More.
 * @type {(form: any, name: string, value: string, offers: string[]) => void}
 */
function offer(form, name, value, offers) {
  const fact = one(`.fact.${name}`, form);
  one("input", fact).value = one(".value", fact).textContent = value;
  one("datalist", fact).append(...offers.map((each) => new Option(each)));
  for (const textContent of offers.slice(0, CHIPS)) {
    one(".chips", fact).append(Object.assign(filled("offer-template"), { textContent }));
  }
  if (!value && !offers.length && name !== "place") one(".seldom", form).append(fact);
}

/** @type {(form: any, journal: Journal, game: any) => Pick<Play, "place" | "scenarios" | "campaign" | "expansions">} */
export function readFacts(form, journal, game) {
  const { place, scenario, campaign, expansion } = form.elements;
  const offers = journal.offersFor(game);
  const games = journal.everyGame();
  // A game's own name may hold a comma.
  const isOneName = games.some(({ name }) => matchKey(name) === matchKey(expansion.value));
  const typed = named(games, isOneName ? [expansion.value] : splitList(expansion.value));
  const ticked = all(".expansions :checked", form).map(({ value }) => JSON.parse(value));
  return {
    place: named(journal.places, [place.value])[0] ?? null,
    scenarios: named(offers.scenarios, splitScenarios(scenario.value)),
    campaign: named(offers.campaigns, [campaign.value])[0] ?? null,
    expansions: [...new Map([...ticked, ...typed].map((each) => [each.id, each])).values()].filter(
      ({ name }) => matchKey(name) !== matchKey(game.name),
    ),
  };
}

/** @type {(known: Named[], names: string[]) => Named[]} */
function named(known, names) {
  if (names.some((name) => name.length > LONGEST_NAME)) throw new LineupError(say("too-long", { most: LONGEST_NAME }));
  const distinct = new Map(names.filter((name) => name.trim()).map((name) => [matchKey(name), name]));
  return [...distinct.values()]
    .map((name) => calledOrNew(known, name))
    .map(({ id, name }) => ({ id: id ?? newId(), name }));
}

/**
 * The cell that leaves out the rows of expansions that are not in play, if the sheet has such rows.
 * `scorepad/pads/expansion_rows.py` is its twin.
 * @type {(sheet: any, expansionOfRow: Record<string, string>, expansions: Named[]) => Record<string, string>}
 */
export function leftOutCell(sheet, expansionOfRow, expansions) {
  /** @type {{key: string, expansion: string}[]} */
  const rows = (sheet.rows ?? []).filter((/** @type {any} */ row) => row.expansion);
  /** @type {(row: {key: string, expansion: string}, game: Named) => boolean} */
  function belongsTo({ key, expansion }, { id, name }) {
    if (Object.hasOwn(expansionOfRow, key)) return expansionOfRow[key] === id;
    return [name, name.slice(name.indexOf(":") + 1)].map(matchKey).includes(matchKey(expansion));
  }
  const leftOut = rows.filter((row) => !expansions.some((game) => belongsTo(row, game)));
  return rows.length ? { "pad:left_out": leftOut.map(({ key }) => key).join(" ") } : {};
}

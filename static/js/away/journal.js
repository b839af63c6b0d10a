// What this phone knows of a journal: its kit, with whatever the waiting plays have added.
import { matchKey } from "./names/folding.js";
import { namesOf } from "./names/matching.js";
import { newId, seatsOf } from "./plays.js";

const COLOURS = ["purple", "orange", "pink", "blue", "olive", "red", "green", "brown", "yellow"];

/** @typedef {import("./plays.js").Play} Play */
/** @typedef {import("./plays.js").Named} Named */

/**
 * @template {{name: string}} Row
 * @param {Row[]} rows
 * @param {string} name
 */
export const called = (rows, name) =>
  rows.find((row) => matchKey(row.name) === matchKey(name)) ??
  rows.find((row) => namesOf(row).map(matchKey).includes(matchKey(name)));

/** @type {(rows: Named[], name: string) => Named} */
export const calledOrNew = (rows, name) =>
  called(rows, name) ?? { id: newId(), name: name.trim().replace(/\s+/g, " ") };

/** @type {(...lists: any[][]) => any[]} */
const merged = (...lists) => [...new Map(lists.flat().map((row) => [row.id ?? row.name, row])).values()];

/** @param {string} name */
export const newColour = (name) =>
  COLOURS[[...name].reduce((sum, each) => sum + each.charCodeAt(0), 0) % COLOURS.length];

export class Journal {
  /**
   * @param {any} kit
   * @param {Play[]} waiting
   */
  constructor(kit, waiting) {
    this.kit = kit;
    /** The latest first. */
    this.plays = waiting.filter(({ journal }) => journal === kit.id).reverse();
    const seats = this.plays.flatMap(seatsOf);
    /** @type {Named[]} */
    this.players = merged(seats.map(({ player }) => player).filter(Boolean), kit.players);
    /** @type {Named[]} */
    this.places = merged(this.plays.map(({ place }) => place).filter(Boolean), kit.places);
    const played = merged(this.plays.map(({ game }) => game)).map((game) => this.#asPlayed(game));
    const others = kit.games.filter((/** @type {any} */ known) => !played.some((game) => isSame(known, game)));
    this.games = [...played, ...others];
  }

  /**
   * By its id or its name. Any other name is a new game.
   * @param {string} text
   */
  game(text) {
    const game =
      this.games.find(({ id }) => id === text) ?? called(this.games, text) ?? plainGame(calledOrNew([], text));
    return { ...game, id: game.id ?? newId() };
  }

  /** @returns {any[]} Those that are played, and those that only add to another. */
  everyGame() {
    const added = this.plays.flatMap(({ expansions = [] }) => expansions);
    return merged(added, this.games, this.kit.expansions ?? []);
  }

  /**
   * What has been used with a game, the latest first.
   * @param {Named} game
   * @returns {Record<"scenarios" | "campaigns" | "expansions" | "usualExpansions", Named[]>}
   */
  offersFor({ id }) {
    const own = this.plays.filter(({ game }) => game.id === id);
    const known = this.kit.offers?.[id] ?? {};
    /** @type {(used: (play: Play) => Named | Named[] | null | undefined, earlier?: Named[]) => Named[]} */
    const offered = (used, earlier = []) =>
      merged(
        own.flatMap((play) => used(play) ?? []),
        earlier,
      );
    return {
      scenarios: offered((play) => play.scenarios, known.scenarios),
      campaigns: offered((play) => play.campaign, known.campaigns),
      expansions: offered((play) => play.expansions, known.expansions),
      usualExpansions: own[0]?.expansions ?? known.usualExpansions ?? [],
    };
  }

  /** @param {Named} game */
  #asPlayed(game) {
    const own = this.plays.filter((play) => play.game.id === game.id);
    const known = this.kit.games.find((/** @type {any} */ each) => isSame(each, game));
    const facts = known ?? plainGame(game);
    const roles = merged(
      own.flatMap(seatsOf).flatMap((seat) => seat.roles),
      facts.roles,
    );
    return { ...facts, id: game.id, roles, winRule: own[0].win_rule, isCoop: own[0].is_coop };
  }
}

/**
 * A game of the kit has no id until the journal has it, and the phone may have played it in another language.
 * @type {(known: Named, game: Named) => boolean}
 */
const isSame = (known, game) => (known.id ? known.id === game.id : namesOf(known).includes(game.name));

/** @param {Named} game */
const plainGame = (game) => ({ ...game, colour: newColour(game.name), winRule: "highest", sheet: "plain", roles: [] });

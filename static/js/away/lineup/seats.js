// The line-up's rows of names, and the sides that they make.
import { all, one } from "../../dom.js";
import { drawAvatar, filled } from "../../filling.js";
import { say, sayCount } from "../../words.js";
import { called, calledOrNew, newColour } from "../journal.js";
import { joinList, splitList } from "../names/lists.js";
import { nameOf, newId, numberedGuest, sideName } from "../plays.js";

const MOST_PLAYERS = 20;
const LONGEST_ROLE = 200;

/** @typedef {import("../plays.js").Seat} Seat */
/** @typedef {import("../plays.js").Named} Named */
/** @typedef {import("../plays.js").Play} Play */

export class LineupError extends Error {}

/** @param {Seat} seat */
export const identity = ({ player, guest_name }) => player?.id ?? `guest:${guest_name}`;

export class Seats {
  /** @type {Map<any, Seat>} */
  #rows = new Map();

  /** @param {HTMLElement} list */
  constructor(list) {
    this.list = list;
  }

  /**
   * Someone who has a row already is only ticked.
   * @param {Seat} seat
   * @param {boolean} isPlaying
   */
  add(seat, isPlaying, team = (this.#rows.size % 2) + 1) {
    let [row] = [...this.#rows].find(([, other]) => identity(other) === identity(seat)) ?? [];
    if (!row) {
      const name = nameOf(seat);
      row = this.list.appendChild(filled("seat-template", { name, kind: seat.player ? "" : say("guest-kind") }));
      drawAvatar(row, name, seat.player?.colour);
      for (const field of all("[aria-label]", row)) {
        field.setAttribute("aria-label", field.getAttribute("aria-label").split("{name}").join(name));
      }
      const teams = Array.from({ length: MOST_PLAYERS }, (_, at) => new Option(say("team", { number: at + 1 })));
      one(".team", row).append(...teams);
      one(".team", row).selectedIndex = team - 1;
      one(".role", row).value = joinList(seat.roles.map((role) => role.name));
      this.#rows.set(row, seat);
    }
    one("input", row).checked ||= isPlaying;
  }

  /** @type {(name: string, players: Named[], isGuest: boolean) => void} */
  addName(name, players, isGuest) {
    const seats = [...this.#rows.values()];
    if (isGuest) {
      const guest_name = name || numberedGuest(seats.filter(({ player }) => !player).length + 1);
      this.add({ player: null, guest_name, roles: [] }, true);
    } else if (name) {
      const player = calledOrNew([...seats.flatMap((seat) => seat.player ?? []), ...players], name);
      this.add({ player: { colour: newColour(name), ...player }, guest_name: "", roles: [] }, true);
    }
  }

  ticked = () => [...this.#rows.keys()].filter((row) => one("input", row).checked);

  /**
   * The rows of each side.
   * @param {string} how "alone", "teams" or "coop".
   * @returns {any[][]}
   */
  teams(how) {
    const rows = this.ticked();
    if (!rows.length) throw new LineupError(say("nobody-ticked"));
    if (rows.length > MOST_PLAYERS) throw new LineupError(sayCount("too-many", rows.length, { most: MOST_PLAYERS }));
    const teamOf = (/** @type {any} */ row) =>
      ({ coop: 0, teams: one(".team", row).selectedIndex })[how] ?? rows.indexOf(row);
    const numbers = [...new Set(rows.map(teamOf))].sort((a, b) => a - b);
    return numbers.map((number) => rows.filter((row) => teamOf(row) === number));
  }

  /** @type {(row: any, known: Named[] | null) => Seat} */
  seatOf(row, known) {
    /** @type {string} */
    const text = known ? one(".role", row).value : "";
    const names = known && called(known, text) ? [text] : splitList(text);
    const roles = names.map((name) => calledOrNew(known ?? [], name.trim().slice(0, LONGEST_ROLE)));
    return { .../** @type {Seat} */ (this.#rows.get(row)), roles };
  }
}

/**
 * A column stays with its people, or else passes to whoever takes their place.
 * @param {Seat[][]} teams
 * @param {Pick<Play, "sides" | "cells">} play
 * @returns {Pick<Play, "sides" | "cells">}
 */
export function reseat(teams, { sides, cells }) {
  const free = new Set(sides);
  /** @param {(side: import("../plays.js").Side) => boolean} fits */
  function claim(fits) {
    const side = [...free].find(fits);
    return side && free.delete(side) ? side.key : undefined;
  }
  const hasScores = (/** @type {{key: string}} */ { key }) =>
    Object.entries(cells).some(([cell, text]) => text && cell.startsWith(`${key}:`) && !cell.includes(":tiebreak."));
  const own = teams.map((team) =>
    claim(({ seats }) => seats.some((seat) => team.map(identity).includes(identity(seat)))),
  );
  const keys = own.map((key) => key ?? claim(hasScores) ?? claim(() => true) ?? newId().slice(0, 10));
  const lost = [...free].find(hasScores);
  if (lost) throw new LineupError(say("scores-would-be-lost", { name: sideName(lost) }));
  const gone = [...free].map(({ key }) => key);
  const kept = Object.fromEntries(Object.entries(cells).filter(([cell]) => !gone.includes(cell.split(":")[0])));
  kept["pad:winners"] &&= kept["pad:winners"]
    .split(" ")
    .filter((word) => !gone.includes(word))
    .join(" ");
  return { sides: teams.map((seats, at) => ({ key: keys[at], seats })), cells: kept };
}

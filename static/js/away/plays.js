// The plays that wait on this phone. `transfer/formats/away_plays.py` reads the same format.
import { isolated } from "../isolation.js";
import { LOCALE, say, swapMarks } from "../words.js";
import { upgraded } from "./older-plays.js";
import { change, every } from "./storage.js";

const NIGHT_ENDS_MS = 5 * 3_600_000;

/** @typedef {{id: string, name: string, colour?: string}} Named */
/** @typedef {{player: Named | null, guest_name: string, roles: Named[]}} Seat */
/** @typedef {{key: string, seats: Seat[], score?: string, won?: boolean}} Side */
/**
 * @typedef {object} Play
 * @property {1 | 2} format
 * @property {string} id
 * @property {string} journal
 * @property {Named} game
 * @property {string} date
 * @property {string} win_rule
 * @property {boolean} is_coop
 * @property {string} made_at
 * @property {string | null} started_at
 * @property {string | null} finished_at
 * @property {string} [changed_at]
 * @property {Named | null} place
 * @property {Named[]} [scenarios]
 * @property {Named | null} [campaign]
 * @property {Named[]} [expansions]
 * @property {string} notes
 * @property {Side[]} sides
 * @property {any} sheet
 * @property {string} pad The id of the pad that draws its sheet.
 * @property {Record<string, string>} cells
 * @property {string[]} photos
 * @property {Record<string, string>} answers To the server's questions.
 * @property {boolean} is_open While it is scored or corrected. It is not sent meanwhile.
 * @property {boolean} is_sent From when the server may have it. It can then no longer change.
 */

/** As the server's ids are. */
export const newId = () =>
  [...crypto.getRandomValues(new Uint8Array(20))].map((byte) => "abcdefghjkmnpqrs"[byte % 16]).join("");

export const now = () => new Date().toISOString();

/** By this phone's clock, which may be in another time zone than home. */
export function tonight() {
  const evening = new Date(Date.now() - NIGHT_ENDS_MS);
  return new Date(evening.getTime() - evening.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** @returns {Promise<Play[]>} The oldest first. */
export const waitingPlays = async () => (await every("plays")).sort((a, b) => a.made_at.localeCompare(b.made_at));

/**
 * @param {string} id
 * @param {(play: Play, shelf: (name: "photos") => IDBObjectStore) => Partial<Play>} alter
 * @returns {Promise<Play | undefined>} Nothing, if it has been sent or deleted.
 */
export const amend = (id, alter) =>
  change("plays", id, (stored, shelf) => {
    if (!stored || stored.is_sent) return undefined;
    const play = upgraded(stored);
    return { ...play, ...alter(play, shelf), changed_at: now() };
  });

/**
 * @param {string} id
 * @param {object} [arrival] What takes its place, if the server has it.
 */
export const letGo = (id, arrival) =>
  change("plays", id, (play, shelf) => {
    if (!play) return;
    for (const photo of play.photos) shelf("photos").delete(photo);
    shelf("plays").delete(id);
    if (arrival) shelf("arrivals").put(arrival);
  });

/**
 * What is stored for a guest who gave no name. It is English, whichever language is read.
 * @param {number} number
 */
export const numberedGuest = (number) => `Guest ${number}`;

/** @param {Seat} seat */
export const nameOf = ({ player, guest_name }) =>
  player?.name ?? guest_name.replace(/^Guest (\d+)$/, (_, number) => say("numbered-guest", { number }));

/** @param {Play} play */
export const seatsOf = (play) => play.sides.flatMap(({ seats }) => seats);

/** @param {Side} side */
export const sideName = ({ seats }) => seats.map(nameOf).map(isolated).join(" & ");

/** @param {{name: string, score?: string}[]} lines Each score is in English notation, as stored. */
export const scoresIn = (lines) => lines.map(({ name, score = "" }) => `${name} ${swapMarks(score)}`.trim()).join(", ");

/** @param {Play} play */
export const linesOf = ({ sides }) => sides.map((side) => ({ name: sideName(side), score: side.score, won: side.won }));

/** @param {string} moment A date, or a date and time. */
export const shortDay = (moment) =>
  new Date(moment.length > 10 ? moment : `${moment}T12:00`).toLocaleDateString(LOCALE, { dateStyle: "medium" });

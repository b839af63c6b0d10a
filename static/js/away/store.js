// The pad's store, with this phone's own storage in the place of the server.
import { Queue } from "../pad/queue.js";
import { loadReferee, needsReferee } from "../pad/referee.js";
import { Sheet } from "../pad/sheet.js";
import { Store } from "../pad/store.js";
import { say } from "../words.js";
import { upgraded } from "./older-plays.js";
import { amend, now, sideName } from "./plays.js";
import { get } from "./storage.js";
import { whyNotScored, withResult } from "./verdict.js";

/** @typedef {import("./plays.js").Play} Play */

const NOTHING_WORKED_OUT = { values: {}, provisional: {}, wanted: "", problem: "" };

/** Other pages send whatever is queued in local storage, so these edits wait in the page. */
class PageQueue extends Queue {
  /** @type {object[]} */
  #edits = [];

  get isStored() {
    return false;
  }

  read() {
    return structuredClone(this.#edits);
  }

  /** @param {object[]} edits */
  save(edits) {
    this.#edits = edits;
  }
}

/** @type {(play: Play, revision: number) => any} */
const stateOf = (play, revision) => ({
  revision,
  isOpen: !play.is_sent,
  cells: Object.fromEntries(
    Object.entries(upgraded(play).cells).map(([key, text]) => [key, { text, version: 0, author: "" }]),
  ),
  calculation: NOTHING_WORKED_OUT,
});

export class AwayStore extends Store {
  whyNotSaved = say("no-room");

  /**
   * @param {Play} play
   * @param {any} pad
   */
  constructor(play, pad) {
    super(`/away/pad/#${play.id}`, stateOf(play, 0));
    this.queue = new PageQueue(this.url);
    this.play = play;
    this.pad = pad;
  }

  /**
   * @param {string} path
   * @param {any} [fields]
   */
  async ask(path, fields) {
    try {
      return await this.#answer(path, fields);
    } catch {
      return undefined; // There is no room. The edit waits, and the pad says so.
    }
  }

  /** @type {(path: string, fields: any) => Promise<object>} */
  async #answer(path, fields) {
    const { id } = this.play;
    if (path === "finish/") {
      const stored = await get("plays", id);
      await refereeFor(stored ?? this.play);
      const message = stored && whyNotScored(sheetOf(stored, this.pad));
      if (message) return { message };
      await amend(id, (play) => {
        const finished = { ...play, is_open: false, finished_at: play.finished_at ?? now() };
        return withResult(finished, sheetOf(play, this.pad));
      });
      return { url: `/away/#play=${id}` };
    }
    const written = path === "edits/" && (await amend(id, (play) => withEdit(play, fields)));
    const play = written || ((await get("plays", id)) ?? { ...this.play, is_sent: true });
    const state = stateOf(play, this.state.revision + 1);
    return path === "edits/" ? { outcome: written ? "applied" : "late", version: 0, state } : state;
  }
}

/** @type {(play: Play, edit: {key: string, text: string}) => Partial<Play>} */
function withEdit({ cells, sides }, { key, text }) {
  const isOnThePad = ["pad", ...sides.map((side) => side.key)].includes(key.split(":")[0]);
  return isOnThePad ? { cells: { ...cells, [key]: text }, is_open: true } : {};
}

/**
 * What the server tells a pad's scripts at home.
 * @param {Play} play
 * @param {any} pad
 */
export function setupOf(play, pad) {
  const sides = play.sides.map((side) => ({
    key: side.key,
    name: play.is_coop && side.seats.length > 1 ? say("everyone") : sideName(side),
    colour: side.seats[0].player?.colour ?? "grey",
  }));
  return {
    ...pad.setup,
    sides,
    isMember: true,
    rowsExpected: play.sheet.rows_in_play?.[sides.length],
    winRule: play.win_rule,
    wasFinished: Boolean(play.finished_at),
    hasOpponents: !play.is_coop && sides.length > 1,
  };
}

/** @param {Play} play */
export const isRefereed = ({ cells }) => needsReferee(Object.keys(cells), (key) => cells[key]);

/** @type {(play: Play) => Promise<unknown>} Await it before `sheetOf`, since no server stands in here. */
export const refereeFor = async (play) => isRefereed(play) && loadReferee();

/** @type {(play: Play, pad: any) => any} */
export const sheetOf = (play, pad) => new Sheet(new AwayStore(play, pad), setupOf(play, pad));

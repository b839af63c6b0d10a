// Starting a play, with as much as possible remembered from the last one.
import { layoutOf } from "../../pad/columns.js";
import { newId, now, tonight } from "../plays.js";
import { change } from "../storage.js";

const CHOICES = ["pad:layout", "pad:edition", "pad:rows", "pad:left_out"];

/** @typedef {import("../plays.js").Play} Play */

/** @param {Play | undefined} play */
function choicesOf(play) {
  const cells = Object.entries(play?.cells ?? {});
  const choices = Object.fromEntries(cells.filter(([key]) => CHOICES.includes(key)));
  const used = cells.map(([key, text]) => text && layoutOf(key)).filter(Boolean);
  const layout = play?.sheet.is_running || used.includes("running") ? "running" : used.at(-1);
  return layout ? { ...choices, "pad:layout": layout } : choices;
}

const blank = () => ({
  format: /** @type {2} */ (2),
  id: newId(),
  date: tonight(),
  made_at: now(),
  changed_at: now(),
  started_at: now(),
  finished_at: null,
  notes: "",
  photos: [],
  answers: {},
  is_open: true,
  is_sent: false,
});

/** @type {(journal: import("../journal.js").Journal, game: any, pad: any) => Play} */
export function newPlay(journal, game, pad) {
  const { kit, plays } = journal;
  const last = plays.find((play) => play.game.id === game.id && play.pad === pad.id && play.started_at);
  const { "pad:rows": _rows, ...choices } = choicesOf(last); // Which are in play depends on how many people are.
  return {
    ...blank(),
    journal: kit.id,
    game: { id: game.id, name: game.name },
    win_rule: game.winRule,
    is_coop: Boolean(game.isCoop),
    place: plays.find(({ date }) => date === tonight())?.place ?? null,
    expansions: journal.offersFor(game).usualExpansions,
    sides: [],
    sheet: pad.sheet,
    pad: pad.id,
    cells: { ...(pad.layout && { "pad:layout": pad.layout }), ...choices },
  };
}

/** @type {(play: Play) => Play} Only a campaign's party keeps its roles. */
export const rematchOf = (play) => ({
  ...play,
  ...blank(),
  sides: play.sides.map(({ key, seats }) => ({
    key,
    seats: seats.map((seat) => ({ ...seat, roles: play.campaign ? seat.roles : [] })),
  })),
  cells: choicesOf(play),
  answers: Object.fromEntries(Object.entries(play.answers).filter(([id]) => id !== play.id)),
});

/**
 * A play has its id before its button is tapped, so a second tap starts no other.
 * @param {Play} play
 */
export async function begin(play) {
  const moments = { made_at: now(), changed_at: now(), started_at: play.started_at && now() };
  await change("plays", play.id, (begun) => (begun ? undefined : { ...play, ...moments }));
  await leaveTheTableAtHome().catch(() => {});
  location.replace(play.is_open ? `/away/pad/#${play.id}` : `#play=${play.id}`);
}

/** On HTTPS, the icon would go back to a pad that was left open at home, for as long as it has a copy. */
async function leaveTheTableAtHome() {
  for (const name of (await globalThis.caches?.keys()) ?? []) if (name !== "away") await caches.delete(name);
}

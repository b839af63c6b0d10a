// Going on with a campaign. The kit says where it stood, until a play that waits here takes it further.
import { one } from "../dom.js";
import { filled, keepOnly } from "../filling.js";
import { say } from "../words.js";
import { paint } from "./photos.js";
import { numberedGuest, seatsOf, shortDay } from "./plays.js";
import { identity } from "./seats.js";

/** @typedef {import("./plays.js").Play} Play */
/** @typedef {import("./journal.js").Journal} Journal */
/** @typedef {{date: string, notes: string, bytes?: ArrayBuffer}} Previously */

const LONGEST_NOTE = 400;

/** @type {(journal: Journal, campaign: {id: string}) => Play[]} The latest first. */
const playsOf = ({ plays }, { id }) =>
  plays.filter(({ campaign }) => campaign?.id === id).sort((a, b) => b.date.localeCompare(a.date));

/**
 * The same party, each in their last role, and the same scenarios again if nobody won.
 * @type {(journal: Journal, campaign: any) => Pick<Play, "sides" | "scenarios" | "expansions" | "campaign">}
 */
export function nextPlayOf(journal, { id, name, next }) {
  const waiting = playsOf(journal, { id });
  /** @type {Play} */
  const last = waiting[0] ?? next ?? { sides: [] };
  const earlier = [...waiting, next].filter(Boolean).flatMap(seatsOf);
  let guests = 0;
  const sides = last.sides.map(({ key, seats }) => ({
    key,
    seats: seats.map((seat) => ({
      player: seat.player,
      guest_name: seat.player ? "" : seat.guest_name || numberedGuest(++guests),
      roles: earlier.find((each) => identity(each) === identity(seat) && each.roles.length)?.roles ?? [],
    })),
  }));
  const isLost = last.cells?.["pad:winners"] && !last.sides.some(({ won }) => won);
  const scenarios = last === next || isLost ? last.scenarios : [];
  return { sides, scenarios, expansions: last.expansions, campaign: { id, name } };
}

/**
 * @param {Journal} journal
 * @param {any} campaign
 * @param {(id: string) => Promise<{bytes: ArrayBuffer} | undefined>} photoCalled
 * @returns {Promise<Element[]>} The card, if the campaign has a note or a photo.
 */
export async function previouslyCard(journal, campaign, photoCalled) {
  const waiting = playsOf(journal, campaign);
  const [noted, pictured] = [waiting.find(({ notes }) => notes), waiting.find(({ photos }) => photos.length)];
  /** @type {Previously | undefined} */
  const story = noted ?? (campaign.previously?.notes ? campaign.previously : (pictured ?? campaign.previously));
  if (!story) return [];
  const { bytes } =
    (pictured ? await photoCalled(pictured.photos[pictured.photos.length - 1]) : campaign.previously) ?? {};
  const when = say("previously", { date: shortDay(story.date) });
  const notes = story.notes.length > LONGEST_NOTE ? `${story.notes.slice(0, LONGEST_NOTE - 1)}…` : story.notes;
  const card = filled("previously-template", { when, notes });
  keepOnly(card, { bytes });
  if (bytes) await paint(one("canvas", card), bytes).catch(() => one("canvas", card).remove());
  return [card];
}

/** @type {(game: any, campaign: {id: string, name: string}, isLog?: boolean) => Element} */
export function continueRow(game, { id, name }, isLog) {
  const address = new URLSearchParams({ game: game.id, campaign: id, ...(isLog && { log: "1" }) });
  return Object.assign(filled("continue-template", { name }), { href: `#${address}` });
}

// Going on with a campaign. The kit says where it stood, until a play that waits here takes it further.
// `journal/plays/campaigns.py` is its twin.
import { one } from "../../dom.js";
import { filled, keepOnly } from "../../filling.js";
import { say } from "../../words.js";
import { paint } from "../photos.js";
import { numberedGuest, seatsOf, shortDay } from "../plays.js";
import { get } from "../storage.js";
import { identity } from "./seats.js";

/** @typedef {import("../plays.js").Play} Play */
/** @typedef {import("../journal.js").Journal} Journal */

const LONGEST_NOTE = 400;

/**
 * Its waiting plays with what the kit says of it, the latest first.
 * @type {(journal: Journal, campaign: {id: string}, known: {date: string} | null | undefined) => any[]}
 */
const storyOf = ({ plays }, { id }, known) =>
  [...plays.filter(({ campaign }) => campaign?.id === id), ...(known ? [known] : [])].sort((a, b) =>
    b.date.localeCompare(a.date),
  );

/**
 * The same party, each in their last role, and the same scenarios again if nobody won.
 * @type {(journal: Journal, campaign: any) => Partial<Play>}
 */
export function nextPlayOf(journal, { id, name, next }) {
  const story = storyOf(journal, { id }, next);
  /** @type {Play | undefined} */
  const last = story[0];
  if (!last) return { campaign: { id, name } };
  const earlier = story.flatMap((each) => each.party ?? seatsOf(each));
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
  const { expansions, win_rule, is_coop } = last;
  return { sides, scenarios, expansions, win_rule, is_coop, campaign: { id, name } };
}

/**
 * The latest note or, with none, the latest photo's day. `pictured` is a waiting play, or the kit's.
 * @type {(journal: Journal, campaign: any) => {date: string, notes: string, pictured: any} | undefined}
 */
export function previously(journal, campaign) {
  const story = storyOf(journal, campaign, campaign.previously);
  const pictured = story.find(({ photo, photos }) => photo || photos?.length);
  const told = story.find(({ notes }) => notes) ?? pictured;
  return told && { date: told.date, notes: told.notes, pictured };
}

/** @type {(journal: Journal, campaign: any) => Promise<Element[]>} The card, if there is anything to tell. */
export async function previouslyCard(journal, campaign) {
  const story = previously(journal, campaign);
  if (!story) return [];
  const { bytes } = (story.pictured?.photos ? await get("photos", story.pictured.photos.at(-1)) : story.pictured) ?? {};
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

// A finished play's page: who won, its tiebreaks, its note and its photos.
import { all, one } from "../../dom.js";
import { filled, keepOnly } from "../../filling.js";
import { isolated } from "../../isolation.js";
import { lastingDoubts } from "../../pad/finishing/doubts.js";
import { say } from "../../words.js";
import { repeatColumns } from "../columns.js";
import { fileOffer } from "../file-offer.js";
import { begin, rematchOf } from "../lineup/starting.js";
import { addPhotos, drawPhotos } from "../photos.js";
import { amend, shortDay } from "../plays.js";
import { get } from "../storage.js";
import { isRefereed, sheetOf } from "../store.js";
import { headline, tiebreaksReached, whyNotScored, withResult } from "../verdict.js";
import { scoresOf } from "./scores.js";

/** @typedef {import("../plays.js").Play} Play */

const MOST_DOUBTS = 2;

/**
 * @param {import("../journal.js").Journal} journal
 * @param {Play} play
 * @param {(work: Promise<unknown>, redraws?: boolean) => void} attempt Says so if the work fails.
 */
export async function resultView(journal, play, attempt) {
  const pad = await get("pads", play.pad);
  const sheet = sheetOf(play, pad);
  const labels = [play.campaign, ...(play.scenarios ?? []), ...(play.expansions ?? []), play.place];
  const facts = [shortDay(play.date), ...labels.flatMap((label) => (label ? isolated(label.name) : []))].join(" · ");
  const doubts = whyNotScored(sheet) || lastingDoubts(sheet).slice(0, MOST_DOUBTS).join(" ");
  const view = filled("result-template", { game: play.game.name, headline: headline(play), facts, doubts });
  const isUndecided = !sheet.picked.length && !play.sides.some(({ won }) => won);
  const tiebreaks = tiebreaksReached(sheet);
  keepOnly(view, {
    sent: play.is_sent,
    unsent: !play.is_sent,
    won: play.sides.some(({ won }) => won),
    doubts,
    opponents: sheet.hasOpponents,
    alone: !sheet.hasOpponents,
    picked: sheet.picked.length && play.win_rule !== "no_points",
    "by-hand": sheet.picked.length && sheet.hasOpponents && play.sides.some(({ score }) => score),
    "by-tiebreak": tiebreaks.length && play.sides.filter(({ won }) => won).length < tiebreaks[0].tied.length,
    note: play.notes || !play.is_sent,
  });
  for (const link of all("[data-of-play]", view)) link.href = link.dataset.ofPlay + play.id;
  const refereed = isRefereed(play) ? [(await import("./how.js")).refereesPart(play, sheet, write)] : [];
  one(".verdict", view).after(scoresOf(play, sheet), ...refereed);
  one(".prints", view).after(...(await fileOffer(journal)));
  drawPhotos(play, one(".prints", view), attempt);
  const rematch = rematchOf(play);
  one("[data-rematch]", view).addEventListener("click", () => attempt(begin(rematch)));
  const note = one("textarea", view);
  if (note) Object.assign(note, { value: play.notes, readOnly: play.is_sent });
  if (play.is_sent) return view;

  /** @param {Record<string, string>} cells */
  function write(cells) {
    const written = (/** @type {Play} */ before) => ({ ...before, cells: { ...before.cells, ...cells } });
    attempt(
      amend(play.id, (before) => withResult(written(before), sheetOf(written(before), pad))),
      true,
    );
  }

  const byHand = one("[data-by-hand]", view);
  byHand.open = isUndecided;
  repeatColumns(byHand, sheet.sides);
  for (const box of all("[type=checkbox]", byHand))
    box.checked = play.sides.some(({ key, won }) => won && key === box.value);
  byHand.addEventListener("submit", (/** @type {any} */ event) => {
    event.preventDefault();
    const ticked = all(":checked", byHand)
      .map(({ value }) => value)
      .join(" ");
    const words = { ticked: ticked || "nobody", all: play.sides[0].key };
    write({ "pad:winners": words[/** @type {"all"} */ (event.submitter.value)] ?? event.submitter.value });
  });
  byHand.before(...tiebreaks.map((reached) => tiebreakForm(play, pad, sheet, reached, write)));
  note.addEventListener("input", () => attempt(amend(play.id, () => ({ notes: note.value }))));
  one("[type=file]", view).addEventListener("change", (/** @type {any} */ { target }) =>
    attempt(addPhotos(play, [...target.files]), true),
  );
  return view;
}

/** @type {(play: Play, pad: any, sheet: any, reached: {key: string, tied: string[], isAnswered: boolean}, write: (cells: any) => void) => Element} */
function tiebreakForm(play, pad, sheet, { key, tied, isAnswered }, write) {
  const stored = play.sheet.tiebreaks.find((/** @type {any} */ step) => step.key === key);
  const { unit, rule, least = 0, most = 999 } = { ...stored, ...pad.tiebreaks?.[key] }; // An older pad has none.
  const part = filled("tiebreak-template", { title: say(isAnswered ? "change-count" : "settle", { unit }), rule });
  part.open = !isAnswered;
  repeatColumns(
    part,
    sheet.sides.filter((/** @type {any} */ side) => tied.includes(side.key)),
  );
  const fields = all("input", part);
  for (const field of fields) {
    field.name += `:tiebreak.${key}`;
    const placeholder = sheet.calculation.values[field.name] ?? "";
    Object.assign(field, { min: Math.max(0, least), max: most, value: play.cells[field.name] ?? "", placeholder });
  }
  part.addEventListener("submit", (/** @type {Event} */ event) => {
    event.preventDefault();
    write(Object.fromEntries(fields.map(({ name, value }) => [name, value && String(Number(value))])));
  });
  return part;
}

// Who is playing, and by which rules. The same form starts a play, logs one and corrects one.
import { showRulesIn } from "../../chips.js";
import { all, inWords, one } from "../../dom.js";
import { filled, keepOnly } from "../../filling.js";
import { isUpsideDown } from "../../pad/finishing/doubts.js";
import { evaluate } from "../../pad/sums.js";
import { say, swapMarks } from "../../words.js";
import { amend, now, seatsOf, shortDay, tonight } from "../plays.js";
import { get } from "../storage.js";
import { sheetOf } from "../store.js";
import { standings, whyNotScored, withResult } from "../verdict.js";
import { continueRow, nextPlayOf, previouslyCard } from "./campaigns.js";
import { leftOutCell, offerFacts, readFacts } from "./facts.js";
import { LineupError, reseat, Seats } from "./seats.js";
import { begin, newPlay } from "./starting.js";

/** @typedef {import("../plays.js").Play} Play */
/** @typedef {import("../journal.js").Journal} Journal */

/**
 * @param {Journal} journal
 * @param {any} game
 * @param {{old?: Play, isLog?: boolean, campaignId?: string | null}} purpose
 */
export async function lineupView(journal, game, { old, isLog, campaignId }) {
  const pad = await get("pads", old?.pad ?? journal.kit.sheets[game.sheet]);
  const { campaigns } = journal.offersFor(game);
  const campaign = campaigns.find(({ id }) => id === campaignId);
  const play = old ?? newPlay(journal, game, pad);
  const suggested = campaign ? { ...play, ...nextPlayOf(journal, campaign) } : play;
  const figures = journal.kit.figures?.[game.id] ?? {};
  const view = filled("lineup-template", { game: game.name, range: game.range, ...reminders(figures, journal.kit) });
  one(".reminder", view).href = `#about=${game.id}`;
  if (campaign) one("header", view).after(...(await previouslyCard(journal, campaign)));
  else if (!old) one("header", view).after(...campaigns.slice(0, 1).map((each) => continueRow(game, each, isLog)));
  keepOnly(view, {
    old,
    log: isLog,
    new: !old && !isLog,
    dated: old || isLog,
    saves: old || isLog,
    playing: !isLog,
    reminder: !campaign && (figures.record || figures.lastWon),
  });
  const form = one("form", view);
  const fields = form.elements;
  const seats = new Seats(one(".seats", view));
  if (isLog) form.classList.add("log", "scoring");
  if (old) one(".back", view).href = `#play=${old.id}`;
  suggest(form, seats, journal, game, suggested, old);
  offerFacts(form, journal, game, suggested);
  // A game's rules wait under More once they are known.
  const isKnown = game.sheet !== "plain" || figures.lastPlays || journal.plays.some((each) => each.game.id === game.id);
  if (isKnown) one(".seldom > summary", form).after(one(".rules", form));
  showRulesIn(form);

  const noteSolo = () => form.toggleAttribute("data-alone", seats.ticked().length === 1);
  form.addEventListener("change", noteSolo);
  noteSolo();
  let wasAskedAboutMinus = false;
  form.addEventListener("submit", async (/** @type {any} */ event) => {
    event.preventDefault();
    seats.addName(fields.newcomer.value.trim(), journal.players, event.submitter?.value === "guest");
    fields.newcomer.value = one(".error", form).textContent = "";
    noteSolo();
    if (event.submitter?.name === "add") return;
    try {
      const apply = (/** @type {Play} */ before) => {
        const after = { ...before, ...read(form, seats, journal, game, before) };
        const whole = isLog ? { ...after, ...logged(form, seats, after) } : after;
        if (isLog) dropNeedlessPicks(whole, pad);
        if (isLog && !wasAskedAboutMinus && isUpsideDown(sheetOf(whole, pad))) {
          wasAskedAboutMinus = true;
          throw new LineupError(say("logged-below-zero"));
        }
        if (!whole.finished_at) return whole;
        // A new player has no cards yet, so the pad opens again and says what it needs.
        const sheet = sheetOf(whole, pad);
        return { ...withResult(whole, sheet), is_open: whole.is_open || Boolean(whyNotScored(sheet)) };
      };
      if (!old) return await begin(apply(play));
      apply((await get("plays", old.id)) ?? old); // Any refusal comes from here.
      await amend(old.id, apply);
      location.replace(`#play=${old.id}`);
    } catch (error) {
      one(".error", form).textContent = error instanceof LineupError ? error.message : say("no-room");
      one(".error", form).scrollIntoView({ block: "center" });
    }
  });
  return view;
}

/** @type {(figures: any, kit: any) => Record<string, string>} */
const reminders = ({ record, lastWon }, { renewedAt }) => ({
  record: record ? say("record", { score: swapMarks(record.score), names: inWords(record.names) }) : "",
  lastWon: lastWon ? say("last-won", { names: inWords(lastWon.names), date: shortDay(lastWon.date) }) : "",
  asOf: say("as-of", { date: shortDay(renewedAt) }),
});

/** @type {(form: any, seats: Seats, journal: Journal, game: any, play: Play, old?: Play) => void} */
function suggest(form, seats, journal, game, play, old) {
  const isSeated = play.sides.length > 0;
  const last = isSeated ? play : journal.plays[0];
  const hasTeams = last?.game.id === game.id && !last.is_coop && seatsOf(last).length > last.sides.length;
  for (const [at, side] of last?.sides.entries() ?? []) {
    for (const seat of side.seats)
      seats.add(isSeated ? seat : { ...seat, roles: [] }, true, hasTeams ? at + 1 : undefined);
  }
  for (const { id, wasThere } of journal.kit.regulars) {
    const player = journal.players.find((each) => each.id === id);
    if (player) seats.add({ player, guest_name: "", roles: [] }, wasThere && !last);
  }
  const fields = form.elements;
  if (old) fields.game.value = old.game.name;
  fields.win_rule.value = play.win_rule;
  fields.sides.value = play.is_coop ? "coop" : hasTeams ? "teams" : "alone";
  fields["with-roles"].checked = game.roles.length > 0;
  if (fields.date) Object.assign(fields.date, { value: play.date, max: tonight() });
  for (const [list, rows] of [
    ["games", old ? journal.games : []],
    ["roles", game.roles],
  ]) {
    one(`#${list}`, form).append(...rows.map((/** @type {any} */ { name }) => new Option(name)));
  }
}

/** @type {(form: any, seats: Seats, journal: Journal, game: any, play: Play) => Partial<Play>} */
function read(form, seats, journal, game, play) {
  const fields = form.elements;
  const roles = fields["with-roles"].checked ? game.roles : null;
  const teams = seats.teams(fields.sides.value).map((rows) => rows.map((row) => seats.seatOf(row, roles)));
  const [win_rule, is_coop] = [fields.win_rule.value, fields.sides.value === "coop"];
  const { sides, cells } = reseat(teams, play);
  if (is_coop !== play.is_coop) delete cells["pad:winners"];
  const typed = fields.game?.value.trim();
  const { id, name } = typed && typed !== play.game.name ? journal.game(typed) : play.game;
  const facts = readFacts(form, journal, { id, name });
  Object.assign(cells, leftOutCell(play.sheet, game.expansionOfRow ?? {}, facts.expansions ?? []));
  return { game: { id, name }, sides, cells, win_rule, is_coop, ...facts, date: fields.date?.value ?? play.date };
}

/** @type {(form: any, seats: Seats, play: Play) => Partial<Play>} */
function logged(form, seats, { sides, is_coop, win_rule }) {
  const fields = form.elements;
  const teams = seats.teams(fields.sides.value);
  /** @type {Record<string, string>} */
  const cells = { "pad:layout": "total" };
  for (const [at, { key }] of win_rule === "no_points" ? [] : sides.entries()) {
    const scores = is_coop ? [fields.together] : teams[at].map((row) => one(".score", row));
    const texts = [...new Set(scores.map(({ value }) => swapMarks(value.trim())).filter(Boolean))];
    const { problem } = texts.length > 1 ? { problem: say("one-score-a-team") } : evaluate(texts[0] ?? "");
    if (problem) throw new LineupError(problem);
    cells[`${key}:total`] = texts[0] ?? "";
  }
  const isAsOne = is_coop || seats.ticked().length === 1;
  const winners = sides.filter((_, at) => teams[at].some((row) => all(".win :checked", row).length));
  const verdict = { won: sides[0].key, lost: "nobody" }[/** @type {string} */ (fields.verdict.value)] ?? "";
  cells["pad:winners"] = isAsOne ? verdict : winners.map(({ key }) => key).join(" ");
  return { cells, started_at: null, finished_at: now(), is_open: false };
}

/**
 * Trophies that only agree with the scores were not given by hand.
 * @type {(play: Play, pad: any) => void}
 */
function dropNeedlessPicks(play, pad) {
  const byScore = standings(sheetOf({ ...play, cells: { ...play.cells, "pad:winners": "" } }, pad));
  const winners = byScore.filter(({ won }) => won).map(({ key }) => key);
  const isComplete = byScore.every(({ total }) => total !== null);
  if (isComplete && winners.join(" ") === play.cells["pad:winners"]) delete play.cells["pad:winners"];
}

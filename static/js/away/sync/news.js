// Says what became of the plays that waited, and asks the server's questions.
import { all, inWords, one } from "../../dom.js";
import { guardNewView } from "../../double-taps.js";
import { filled } from "../../filling.js";
import { recallOnReturn, remember } from "../../tab-memory.js";
import { say, sayCount } from "../../words.js";
import { linesOf, scoresIn, shortDay, waitingPlays } from "../plays.js";
import { change, every, remove } from "../storage.js";

// They also keep a rematch from being taken for another phone's log of the same game.
const ARRIVALS_KEPT_MS = 60 * 86_400_000;

/** @typedef {import("./sending.js").Holdup} Holdup */
/** @typedef {{name: string, score?: string, won?: boolean}} Line */
/** @typedef {typeof import("./sending.js").recordAnswer} Answer */

/** Arrivals that need no more than a word, which this page goes on showing. */
const told = new Set(recallOnReturn("told"));
remember("told", []);

/** For a page that reloads itself. */
export const keepNews = () => remember("told", [...told]);

/** @type {(holdups: Holdup[], answer: Answer) => Promise<void>} */
export async function drawNews(holdups, answer) {
  // One question at a time, since its answer can settle the next, and first, so that it stays put.
  const asked = holdups.find(({ question }) => question);
  const notices = asked ? [ask(asked, answer)] : [];
  /** @type {any[]} */
  const plain = [];
  let remarkedOn = 0;
  for (const arrival of (await every("arrivals")).sort((a, b) => a.at.localeCompare(b.at))) {
    const remarks = remarksOn(arrival);
    const markSeen = () => change("arrivals", arrival.id, (old) => old && { ...old, isSeen: true });
    if (arrival.isSeen && !told.has(arrival.id)) {
      if (Date.now() - Date.parse(arrival.at) > ARRIVALS_KEPT_MS) await remove("arrivals", arrival.id);
    } else if (remarks.length) {
      const actions = { "open-play": () => markSeen().then(() => location.assign(arrival.url)), dismiss: markSeen };
      notices.push(notice(remarks.join(" "), actions));
      remarkedOn += 1;
    } else {
      plain.push(arrival);
      told.add(arrival.id);
      await markSeen();
    }
  }
  if (plain.length) {
    const [count, { url, journal }] = [plain.length + remarkedOn, plain.at(-1)];
    const [label, address] = count > 1 ? ["open-nights", `/nights/?journal=${journal}`] : ["open-play", url];
    notices.push(notice(sayCount("arrived", count), { [label]: () => location.assign(address) }));
  }
  const worded = holdups.filter(({ question }) => !question).map((holdup) => explain(holdup, holdups));
  notices.push(...new Map(worded.map((each) => [each.textContent, each])).values());
  for (const play of one("#view") ? [] : (await waitingPlays()).filter(({ is_open }) => is_open)) {
    notices.push(
      notice(say("still-open", { game: play.game.name }), { resume: () => location.assign(`/away/pad/#${play.id}`) }),
    );
  }
  one("#homecoming").replaceChildren(...notices);
}

/** @type {(words: string, actions: Record<string, () => unknown>) => any} */
function notice(words, actions) {
  const part = filled("news-template", { words });
  for (const [name, act] of Object.entries(actions)) {
    const button = part.appendChild(filled("news-button-template"));
    button.textContent = say(name);
    button.addEventListener("click", async () => {
      for (const each of all("button", part)) each.disabled = true;
      await act();
      guardNewView(); // The next notice slides under the finger.
      part.remove();
    });
  }
  return part;
}

/** @param {Line[]} lines */
function resultIn(lines) {
  const winners = lines.filter(({ won }) => won).map(({ name }) => name);
  return say(winners.length ? "result-won" : "result-open", { scores: scoresIn(lines), names: inWords(winners) });
}

/** @param {any} arrival */
function remarksOn({ game, sides, onPhone, isFinished, isTwin, cardsDiffer, refusedPhotos }) {
  const gist = (/** @type {Line[]} */ lines) => String(lines.map(({ score, won }) => [score, won]));
  const differs = isFinished && !isTwin && gist(sides) !== gist(onPhone);
  return [
    !isFinished && say("needs-finishing", { game }),
    differs && say("differs", { game, journal: resultIn(sides), phone: resultIn(onPhone) }),
    cardsDiffer && say("cards-differ", { game }),
    ...refusedPhotos.map((/** @type {string} */ name) => say("photo-refused", { game, name })),
  ].filter(Boolean);
}

/** @type {(holdup: Holdup, answer: Answer) => any} */
function ask({ play, question }, answer) {
  const { about, id, name, same, sides = [], game = play.game.name, date = play.date } = question;
  const phone = resultIn(linesOf(play));
  const own = { ownGame: play.game.name, ownDate: shortDay(play.date), phone };
  const facts = { name, game, date: shortDay(date), journal: resultIn(sides), ...own };
  const isElsewhere = game !== play.game.name || date !== play.date;
  const actions = {
    [`same-${about}`]: () => answer(play, id, same),
    [`other-${about}`]: () => answer(play, id, "new"),
  };
  return notice(say(isElsewhere ? "ask-play-elsewhere" : `ask-${about}`, facts), actions);
}

/** @type {(holdup: Holdup, holdups: Holdup[]) => any} */
function explain({ play, problem = "", connection }, holdups) {
  const count = holdups.filter((other) => other.connection === connection).length;
  const show = { "see-plays": () => location.assign(`/away/#play=${play.id}`) };
  if (connection === "signed-out") {
    return notice(
      sayCount("sign-in", count),
      location.pathname === "/signin/" ? {} : { "go-sign-in": () => location.assign("/signin/") },
    );
  }
  const why = problem || say(`held-${connection}`);
  return notice(say("held", { game: play.game.name, why }), show);
}

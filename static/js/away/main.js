// The away page. Its address names a view after the #, since only /away/ itself is kept.
import { on, one } from "../dom.js";
import { guardNewView } from "../double-taps.js";
import { filled } from "../filling.js";
import { findWith } from "../finder.js";
import { followOwnMove, pointToTheName } from "../moving/old-address.js";
import { say } from "../words.js";
import { goesOnToTheJournal } from "./icon.js";
import { Journal } from "./journal.js";
import { lineupView } from "./lineup/view.js";
import { matching } from "./names/matching.js";
import { cameFromTheServer, wasCleared } from "./no-kit.js";
import { letGo, now, waitingPlays } from "./plays.js";
import { resultView } from "./result/view.js";
import { startView } from "./start.js";
import { change, count, every, get, hasRoom } from "./storage.js";
import { refereeFor, sheetOf } from "./store.js";
import { comeHome } from "./sync/homecoming.js";
import { setUp } from "./sync/renewing.js";
import { withResult } from "./verdict.js";

const FOUND_AT_ONCE = 20;
const TRY_HOME_MS = 20_000;

const asked = () => new URLSearchParams(location.hash.slice(1));
let [drawings, isFull] = [0, false];

async function view() {
  const [wanted, plays] = [asked(), await waitingPlays()];
  const kits = (await every("kits")).sort((a, b) => b.chosenAt.localeCompare(a.chosenAt));
  const play = plays.find(({ id }) => id === (wanted.get("play") ?? wanted.get("lineup") ?? wanted.get("how")));
  const kit = kits.find(({ id }) => id === play?.journal) ?? kits[0];
  if (!kit) return filled(wasCleared() ? "cleared-template" : "not-set-up-template");
  const journal = new Journal(kit, plays);
  findWith(async (list, text, after) => {
    const found = matching(
      { games: journal.games, players: journal.players }[list] ?? journal.everyGame(),
      text,
      kit.letters,
    );
    const some = found.slice(after, after + FOUND_AT_ONCE);
    const rows = some.map(({ id, name, colour }) => ({ value: id ?? name, name, colour, hint: "" }));
    return { found: rows, has_more: found.length > after + some.length };
  });
  const game = wanted.get("game")?.slice(0, 200).trim();
  const isStuck = play?.is_open && (wanted.has("stay") || (isFull && !wanted.has("lineup"))); // Its pad cannot open.
  if (play && !isStuck) return playView(journal, play);
  if (game && journal.games.length && !isFull)
    return lineupView(journal, journal.game(game), { isLog: wanted.has("log"), campaignId: wanted.get("campaign") });
  return (await lookupView(journal)) ?? startView(journal, kits, plays.length, wanted.has("log") && !game);
}

/** @type {(journal: Journal, play: import("./plays.js").Play) => Promise<any>} */
async function playView(journal, play) {
  await refereeFor(play);
  if (asked().has("lineup") && !play.is_sent) return lineupView(journal, journal.game(play.game.id), { old: play });
  if (play.is_open) return location.replace(`/away/pad/#${play.id}`);
  const sheet = sheetOf(play, await get("pads", play.pad));
  const scored = withResult(play, sheet); // Release 0.2 finished a play without scoring its cards.
  return asked().has("how")
    ? (await import("./result/how.js")).howView(scored, sheet)
    : resultView(journal, scored, attempt);
}

/** @param {Journal} journal */
async function lookupView(journal) {
  const game = asked().has("about") && journal.everyGame().find(({ id }) => id === asked().get("about"));
  if (game) return (await import("./lookups/game.js")).gameView(journal, game);
  if (asked().has("games") || asked().has("about")) return (await import("./lookups/games.js")).gamesView(journal);
  if (asked().has("nights")) return (await import("./lookups/nights.js")).nightsView(journal);
}

async function draw() {
  const drawing = ++drawings;
  const drawn = await view().catch((error) => {
    if (!isFull) throw error;
    return document.createElement("div");
  });
  if (drawn && drawing === drawings) one("#view").replaceChildren(drawn);
}

/** @type {(work: Promise<unknown>, redraws?: boolean) => Promise<void>} */
async function attempt(work, redraws = false) {
  one("#failure").textContent = "";
  await work.catch(
    (error) => (one("#failure").textContent = error instanceof RangeError ? error.message : say("no-room")),
  );
  if (redraws) guardNewView();
  const id = asked().get("play");
  const play = id && (await get("plays", id));
  if (redraws || (id && (!play || play.is_sent))) await draw(); // Another tab may have sent it.
}

// Only for news, and never from under a finger or a name that is being typed.
async function drawAtRest() {
  const [shown, drawing] = [one("#view [data-at-rest]"), drawings];
  const drawn = shown && (await view());
  if (!drawn?.matches("[data-at-rest]") || drawing !== drawings || drawn.isEqualNode(shown)) return;
  if (!one("[data-find]:focus, [data-find]:valid", shown)) shown.replaceWith(drawn);
}

// Only from the first view: on any other, someone may be adding to a play.
async function tryHome() {
  const isAtRest = () => one("#view [data-at-rest]") && !document.hidden;
  if (!isAtRest()) return;
  const isHome = await comeHome({ isEager: true, maySend: isAtRest });
  document.body.toggleAttribute("data-is-home", isHome);
  if (isHome) one("#server-moved").hidden = true;
  await (isHome ? drawAtRest() : pointToTheName());
}

/** @returns {Promise<boolean>} Whether the phone stays on this page. */
async function open() {
  if ((await followOwnMove()) || (await goesOnToTheJournal())) return false;
  isFull = !(await hasRoom());
  document.body.toggleAttribute("data-is-full", isFull);
  await draw();
  await tryHome().catch(() => {});
  return true;
}

window.addEventListener("hashchange", () => {
  guardNewView();
  scrollTo(0, 0);
  open();
});
window.addEventListener("pageshow", ({ persisted }) => persisted && open());
document.addEventListener("visibilitychange", async () => (await followOwnMove()) || tryHome());
window.addEventListener("storage", followOwnMove);
document.addEventListener("plays-sent", drawAtRest);
document.addEventListener("file-saved", () => one(".file-offer")?.classList.add("saved"));
setInterval(() => document.body.hasAttribute("data-is-home") || tryHome(), TRY_HOME_MS);
on("change", "[name=journal]", (/** @type {HTMLSelectElement} */ { value }) =>
  attempt(
    change("kits", value, (kit) => kit && { ...kit, chosenAt: now() }),
    true,
  ),
);
on("click", "#deleting [value=delete]", async () => {
  await letGo(asked().get("play") ?? asked().get("lineup") ?? "");
  location.replace("#");
});

const stays = await open();
if (stays && !isFull && !(await count("kits")) && cameFromTheServer()) await attempt(setUp(""), true);

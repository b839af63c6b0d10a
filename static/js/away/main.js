// The away page. Its address names a view after the #, since only /away/ itself is kept.
import { on, one } from "../dom.js";
import { guardNewView } from "../double-taps.js";
import { findWith } from "../finder.js";
import { followOwnMove, pointToTheName } from "../moving/old-address.js";
import { say } from "../words.js";
import { filled } from "./drawing.js";
import { Journal } from "./journal.js";
import { lineupView } from "./lineup.js";
import { matching } from "./matching.js";
import { letGo, now, waitingPlays } from "./plays.js";
import { resultView } from "./result.js";
import { startView } from "./start.js";
import { change, every, get, hasRoom } from "./storage.js";
import { comeHome } from "./sync/homecoming.js";
import { setUp } from "./sync/renewing.js";

const FOUND_AT_ONCE = 20;
const TRY_HOME_MS = 20_000;

const asked = () => new URLSearchParams(location.hash.slice(1));
let [drawings, isFull] = [0, false];

async function view() {
  const [wanted, plays] = [asked(), await waitingPlays()];
  const kits = (await every("kits")).sort((a, b) => b.chosenAt.localeCompare(a.chosenAt));
  const play = plays.find(({ id }) => id === (wanted.get("play") ?? wanted.get("lineup")));
  const kit = kits.find(({ id }) => id === play?.journal) ?? kits[0];
  if (!kit) return filled("not-set-up-template");
  const journal = new Journal(kit, plays);
  findWith(async (list, text, after) => {
    const found = matching(list === "games" ? journal.games : journal.players, text);
    const some = found.slice(after, after + FOUND_AT_ONCE);
    const rows = some.map(({ id, name, colour }) => ({ value: id ?? name, name, colour, hint: "" }));
    return { found: rows, has_more: found.length > after + some.length };
  });
  const game = wanted.get("game")?.slice(0, 200).trim();
  if (play && wanted.has("lineup") && !play.is_sent)
    return lineupView(journal, journal.game(play.game.id), { old: play });
  if (play?.is_open && !wanted.has("stay") && !isFull) return location.replace(`/away/pad/#${play.id}`);
  if (play && !play.is_open) return resultView(play, attempt);
  if (game && journal.games.length && !isFull)
    return lineupView(journal, journal.game(game), { isLog: wanted.has("log") });
  return startView(journal, kits, plays.length, wanted.has("log") && !game);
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

async function open() {
  if (await followOwnMove()) return;
  isFull = !(await hasRoom());
  document.body.toggleAttribute("data-is-full", isFull);
  await draw();
  await tryHome().catch(() => {});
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

await open();
// A page that came over the network just now came from the server.
const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
if (!isFull && !(await every("kits")).length && arrival?.transferSize) await attempt(setUp(""), true);

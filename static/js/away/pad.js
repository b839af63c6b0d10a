// Lays out a waiting play as the server would, then hands the page to the pad's own scripts.
import { all, one } from "../dom.js";
import { keepOnly } from "../filling.js";
import { keepCellsIn } from "../pad/page.js";
import { repeatColumns } from "./columns.js";
import { get, hasRoom } from "./storage.js";
import { AwayStore, refereeFor, setupOf } from "./store.js";

const id = location.hash.slice(1);

/**
 * @param {import("./plays.js").Play} play
 * @param {any} pad
 */
function layOut(play, pad) {
  const [page, setup, hasPoints] = [one("#pad"), setupOf(play, pad), play.win_rule !== "no_points"];
  keepOnly(page, {
    points: hasPoints,
    columns: setup.hasOpponents,
    coop: play.is_coop,
    "coop-alone": play.is_coop && !hasPoints,
    picking: !play.is_coop && !hasPoints,
    lowest: play.win_rule === "lowest",
    finished: play.finished_at,
    unfinished: !play.finished_at,
  });
  for (const place of all("[data-part]")) place.outerHTML = pad.html[place.dataset.part] ?? "";
  repeatColumns(page, setup.sides);
  for (const place of all("[data-game]")) place.prepend(play.game.name);
  for (const link of all('a[href^="/away/"]:not([href="/away/"])')) link.href += link.hash ? id : `#${id}`;
  for (const won of all("[data-finish].primary")) won.value = play.sides.map(({ key }) => key).join(" ");
  const store = new AwayStore(play, pad);
  one("#pad-setup").textContent = JSON.stringify({ ...setup, state: store.state });
  keepCellsIn(store);
  document.addEventListener("visibilitychange", () => store.refresh());
  window.addEventListener("beforeunload", (event) => store.isCutOff && event.preventDefault());
  page.hidden = false;
}

// Reloading would ask the server. Going to the same page by way of another does not.
const startAfresh = () => location.replace(`/away/#play=${location.hash.slice(1)}`);
window.addEventListener("hashchange", startAfresh);
window.addEventListener("pageshow", ({ persisted }) => persisted && startAfresh());

const play = (await hasRoom()) && (await get("plays", id));
if (!play || play.is_sent) location.replace(`/away/#play=${id}&stay=1`);
else {
  await refereeFor(play);
  layOut(play, await get("pads", play.pad));
  await (one(".picker") ? import("../cards/main.js") : import("../pad/main.js"));
}

// When the server is in reach: renew each kit, and send what waits.
import { one } from "../../dom.js";
import "../file.js";
import { waitingPlays } from "../plays.js";
import { count, every } from "../storage.js";
import { drawNews, keepNews } from "./news.js";
import { isOwnServer } from "./proof.js";
import { askForKit, renew } from "./renewing.js";
import { recordAnswer, send } from "./sending.js";
import { reloadIfUntouched } from "./stale-page.js";

const FRESH_MS = 30_000;

/** @typedef {import("./sending.js").Holdup} Holdup */
/** @typedef {{isEager?: boolean, isLeaving?: boolean, maySend?: () => boolean}} Options */

let line = Promise.resolve(false);
let timer = 0;

/**
 * @param {Options} [options] `isEager` renews even a kit that is fresh.
 * @returns {Promise<boolean>} Whether it reached the server.
 */
export function comeHome(options = {}) {
  line = line.catch(() => false).then(() => visit(options));
  return line;
}

/** @param {Options} options */
async function visit({ isEager, isLeaving, maySend = () => true }) {
  /** @type {Holdup[]} */
  const holdups = [];
  const reached = [];
  const waiting = await count("plays");
  clearTimeout(timer);
  for (const kit of await every("kits")) {
    const plays = (await waitingPlays()).filter(({ journal, is_open }) => journal === kit.id && !is_open);
    const age = Math.abs(Date.now() - Date.parse(kit.renewedAt));
    if (!plays.length && !isEager && age < FRESH_MS) timer = setTimeout(comeHome, FRESH_MS - age, { isEager: true });
    // A page that names the journal is proof too, and outlasts a change of the server's secret key.
    else if (one("main").dataset.group === kit.id || (await isOwnServer(kit))) {
      reached.push(kit.id);
      if (plays.length) holdups.push(...(await sendAll(plays, maySend)));
    }
  }
  const isCutOff = holdups.some(({ connection }) => connection); // A reload might then fail.
  if (reached.length && (await count("plays")) < waiting && !isLeaving && !isCutOff && reloadIfUntouched()) {
    keepNews();
    return true;
  }
  await drawNews(holdups, answer);
  document.dispatchEvent(new Event("plays-sent"));
  for (const journal of reached) await renew(journal).catch(() => {}); // With no room, the old kit stays.
  return reached.length > 0;
}

/**
 * Once sent, a play can no longer be corrected, so none is tried while the phone is shut out.
 * @type {(plays: import("../plays.js").Play[], maySend: () => boolean) => Promise<Holdup[]>}
 */
async function sendAll(plays, maySend) {
  let { connection } = await askForKit(plays[0].journal);
  const holdups = [];
  for (const play of plays) {
    const isCutOff = ["signed-out", "no-access", "offline"].includes(connection);
    const holdup = isCutOff ? { play, connection } : maySend() && (await send(play.id));
    if (!holdup) continue;
    holdups.push(holdup);
    connection = holdup.connection ?? connection;
  }
  return holdups;
}

/** @type {typeof recordAnswer} */
async function answer(play, about, text) {
  await recordAnswer(play, about, text);
  comeHome();
}

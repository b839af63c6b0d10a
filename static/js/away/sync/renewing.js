// Keeping the away pages, and a journal's kit, as the server has them today.
import { request } from "../../http.js";
import { now, waitingPlays } from "../plays.js";
import { change, every, get, ids, put, remove } from "../storage.js";

const PAGES = ["/away/", "/away/pad/", "/away/cards/"];

/** @param {string} journal Its id, or nothing for the one in view. */
export async function setUp(journal) {
  navigator.storage?.persist?.();
  return renew(journal, true);
}

/**
 * The kit is stored last, so that a phone which leaves halfway still has a whole one.
 * @param {string} journal
 * @returns {Promise<string>} The connection, as `request` judges it.
 */
export async function renew(journal, isChosen = false) {
  const { connection, answer: kit } = await request(`/away/kit/?journal=${journal}`);
  if (connection === "no-access" && journal) await forget(journal);
  if (!kit) return connection;
  const [before, kept] = [await get("kits", kit.id), await ids("pads")];
  const arePadsGood = before?.release === kit.release && before.language === kit.language;
  // If it breaks off, the pads are in no one language.
  if (!arePadsGood) await change("kits", kit.id, (old) => old && { ...old, language: "" });
  for (const [key, id] of Object.entries(kit.sheets)) {
    if (kept.includes(id) && arePadsGood) continue;
    const { connection, answer: pad } = await request(`/away/sheets/${key}/?journal=${kit.id}`);
    if (!pad) return connection;
    await put("pads", pad);
    kit.sheets[key] = pad.id;
  }
  if (!(await keepPages(kit.files))) return "offline";
  // One that has gone meanwhile was cleared by signing out.
  await change(
    "kits",
    kit.id,
    (old) => (old || isChosen) && { ...kit, renewedAt: now(), chosenAt: isChosen ? now() : old.chosenAt },
  );
  if (before) await dropUnusedPads();
  return connection;
}

/**
 * Files come before the pages that name them.
 * @param {string[]} files
 */
async function keepPages(files) {
  try {
    await navigator.serviceWorker?.register("/service-worker.js");
    const cache = await globalThis.caches?.open("away");
    /** @type {(path: string, how: RequestCache) => Promise<void>} */
    const keep = async (path, how) => {
      if (how === "default" && (await cache?.match(path, { ignoreVary: true }))) return;
      const response = await fetch(path, { cache: how, redirect: "error" });
      if (!response.ok) throw new Error(path);
      await (cache ? cache.put(path, response) : response.blob());
    };
    await Promise.all(files.map((path) => keep(path, "default")));
    await Promise.all(PAGES.map((path) => keep(path, "reload")));
    for (const old of (await cache?.keys()) ?? []) {
      if (![...PAGES, ...files].includes(new URL(old.url).pathname)) await cache.delete(old);
    }
    return true;
  } catch {
    return false;
  }
}

/**
 * Whether the browser can give every page and file with no network.
 * @param {string} journal
 */
export async function isReady(journal) {
  const kit = await get("kits", journal);
  /** @param {string} path */
  const isKept = async (path) =>
    (await globalThis.caches?.match(path, { ignoreVary: true })) ??
    (await fetch(path, { cache: "only-if-cached", mode: "same-origin" }).catch(() => null))?.ok;
  return Boolean(kit) && (await Promise.all([...PAGES, ...kit.files].map(isKept))).every(Boolean);
}

/**
 * For someone who is no longer in the journal. Their own plays stay, to be saved as a file.
 * @param {string} journal
 */
async function forget(journal) {
  if ((await waitingPlays()).some((play) => play.journal === journal)) {
    const nothing = { games: [], players: [], regulars: [], places: [], sheets: {} };
    await change("kits", journal, (kit) => kit && { ...kit, ...nothing });
  } else await remove("kits", journal);
  await dropUnusedPads();
}

async function dropUnusedPads() {
  const used = (await every("kits")).flatMap(({ sheets }) => Object.values(sheets));
  used.push(...(await waitingPlays()).map(({ pad }) => pad));
  for (const id of await ids("pads")) if (!used.includes(id)) await remove("pads", id);
}

// Keeping a journal's kit as the server has it today.
import { request } from "../../http.js";
import { noteNotSetUp, noteSetUp } from "../no-kit.js";
import { now, waitingPlays } from "../plays.js";
import { change, every, get, ids, put, remove } from "../storage.js";
import { keepPages } from "./kept-pages.js";

/** @param {string} journal Its id, or nothing for the one in view. */
export async function setUp(journal) {
  navigator.storage?.persist?.();
  return renew(journal, true);
}

/** @param {string} journal */
export async function askForKit(journal) {
  const known = (await get("kits", journal))?.version ?? "";
  return request(`/away/kit/?${new URLSearchParams({ journal, known })}`);
}

/**
 * The kit is stored last, so that a phone which leaves halfway still has a whole one.
 * @param {string} journal
 * @returns {Promise<string>} The connection, as `request` judges it.
 */
export async function renew(journal, isChosen = false) {
  const { connection, answer } = await askForKit(journal);
  if (connection === "no-access" && journal) await forget(journal);
  if (!answer) return connection;
  const [before, kept] = [await get("kits", answer.id), await ids("pads")];
  // With nothing new, the answer has only a new challenge.
  const kit = { ...before, ...answer };
  if (!kit.sheets) return connection; // Signing out has cleared it meanwhile.
  const arePadsGood = before?.release === kit.release && before.language === kit.language;
  // If it breaks off, the pads are in no one language.
  if (!arePadsGood) await change("kits", kit.id, (old) => old && { ...old, language: "", version: "" });
  for (const [key, id] of Object.entries(kit.sheets)) {
    if (kept.includes(id) && arePadsGood) continue;
    const { connection, answer: pad } = await request(`/away/sheets/${key}/?journal=${kit.id}`);
    if (!pad) return connection;
    await put("pads", pad);
    kit.sheets[key] = pad.id;
  }
  if (!(await keepPages(kit.files))) return "offline";
  await keepCampaignPhotos(kit);
  // One that has gone meanwhile was cleared by signing out.
  await change(
    "kits",
    kit.id,
    (old) =>
      (old || isChosen) && {
        ...kit,
        savedAt: old?.savedAt,
        renewedAt: now(),
        chosenAt: isChosen ? now() : old.chosenAt,
      },
  );
  noteSetUp();
  if (before) await dropUnusedPads();
  return connection;
}

/**
 * Away, asking for a photo would give the sign-in to whichever machine has the address.
 * @param {any} kit
 */
async function keepCampaignPhotos({ offers }) {
  for (const { previously } of Object.values(offers ?? {}).flatMap(({ campaigns }) => campaigns)) {
    if (!previously?.photo || previously.bytes) continue;
    const response = await fetch(previously.photo, { redirect: "error" }).catch(() => null);
    if (response?.ok) previously.bytes = await response.arrayBuffer();
  }
}

/**
 * For someone who is no longer in the journal. Their own plays stay, to be saved as a file.
 * @param {string} journal
 */
async function forget(journal) {
  if ((await waitingPlays()).some((play) => play.journal === journal)) {
    const nothing = { games: [], players: [], regulars: [], places: [], sheets: {} };
    await change("kits", journal, (kit) => {
      if (!kit) return;
      const { id, name, challenge, proof, files, renewedAt, chosenAt } = kit;
      return { id, name, challenge, proof, files, renewedAt, chosenAt, ...nothing };
    });
  } else await remove("kits", journal);
  if (!(await ids("kits")).length) noteNotSetUp();
  await dropUnusedPads();
}

async function dropUnusedPads() {
  const used = (await every("kits")).flatMap(({ sheets }) => Object.values(sheets));
  used.push(...(await waitingPlays()).map(({ pad }) => pad));
  for (const id of await ids("pads")) if (!used.includes(id)) await remove("pads", id);
}

// Save as a file: every waiting play with its photos, as `transfer/readers/away.py` reads them.
import { on } from "../dom.js";
import { now, tonight, waitingPlays } from "./plays.js";
import { change, every, get } from "./storage.js";

/** @type {(bytes: ArrayBuffer) => Promise<string>} */
const inBase64 = (bytes) =>
  new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.readAsDataURL(new Blob([bytes]));
  });

/**
 * In parts, since all the photos together can be longer than a string may be.
 * @type {(play: import("./plays.js").Play) => Promise<BlobPart[]>}
 */
async function partsOf({ photos: ids, ...play }) {
  const photos = [];
  for (const id of ids) {
    const photo = await get("photos", id);
    if (photo)
      photos.push([new Blob([JSON.stringify({ id, name: photo.name, content: await inBase64(photo.bytes) })])]);
  }
  return [`${JSON.stringify(play).slice(0, -1)},"photos":`, ...asList(photos), "}"];
}

/** @type {(items: BlobPart[][]) => BlobPart[]} */
const asList = (items) => ["[", ...items.flatMap((parts, index) => (index ? [",", ...parts] : parts)), "]"];

on("click", "[data-saves-file]", async (/** @type {HTMLElement} */ { dataset: { savesFile: journal } }) => {
  const savedAt = now();
  const plays = [];
  for (const play of await waitingPlays()) {
    if (!journal || play.journal === journal) plays.push(await partsOf(play));
  }
  const kits = (await every("kits")).filter(({ id }) => !journal || id === journal);
  const names = JSON.stringify(Object.fromEntries(kits.map(({ id, name }) => [id, name])));
  const parts = [`{"tallynight_away":1,"journals":${names},"plays":`, ...asList(plays), "}"];
  const file = new Blob(parts, { type: "application/json" });
  const name = (journal && kits[0]?.name) || "tallynight";
  const link = { href: URL.createObjectURL(file), download: `${name}-away-${tonight()}.json` };
  Object.assign(document.createElement("a"), link).click();
  for (const { id } of kits) await change("kits", id, (kit) => kit && { ...kit, savedAt });
  document.dispatchEvent(new Event("file-saved"));
});

// A waiting play's photos. They are kept as bytes, since Safari cannot always store a file.
import { one } from "../dom.js";
import { filled } from "../filling.js";
import { say } from "../words.js";
import { amend, newId } from "./plays.js";
import { get } from "./storage.js";

/** @typedef {import("./plays.js").Play} Play */

/** @type {(play: Play, files: File[]) => Promise<void>} */
export async function addPhotos({ id }, files) {
  const limit = Number(one("main").dataset.mostBytes);
  for (const file of files.filter(({ size }) => size <= limit)) {
    const photo = { id: newId(), name: file.name.slice(-200) || "photo", bytes: await file.arrayBuffer() };
    await amend(id, ({ photos }, shelf) => {
      shelf("photos").put(photo);
      return { photos: [...photos, photo.id] };
    });
  }
  const large = files.find(({ size }) => size > limit);
  if (large) throw new RangeError(say("photo-too-large", { name: large.name, most: limit / 1e6 }));
}

/** @type {(play: Play, list: Element, attempt: (work: Promise<unknown>, redraws: boolean) => void) => Promise<void>} */
export async function drawPhotos(play, list, attempt) {
  for (const id of play.photos) {
    const photo = await get("photos", id);
    if (!photo) continue;
    const print = list.appendChild(filled("print-template"));
    one("canvas", print).setAttribute("aria-label", photo.name);
    one("button", print).hidden = play.is_sent;
    one("button", print).addEventListener("click", () => attempt(removePhoto(play.id, id), true));
    await paint(one("canvas", print), photo.bytes).catch(() => (one("span", print).textContent = photo.name));
  }
}

/** @type {(play: string, id: string) => Promise<unknown>} */
const removePhoto = (play, id) =>
  amend(play, ({ photos }, shelf) => {
    shelf("photos").delete(id);
    return { photos: photos.filter((other) => other !== id) };
  });

/**
 * On a canvas, since the content security policy lets no image come from a blob.
 * @type {(canvas: HTMLCanvasElement, bytes: ArrayBuffer) => Promise<void>}
 */
export async function paint(canvas, bytes) {
  const picture = await createImageBitmap(new Blob([bytes]));
  const scale = Math.max(canvas.width / picture.width, canvas.height / picture.height);
  const [width, height] = [picture.width * scale, picture.height * scale];
  canvas.getContext("2d")?.drawImage(picture, (canvas.width - width) / 2, (canvas.height - height) / 2, width, height);
  picture.close();
}

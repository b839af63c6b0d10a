// Sends one waiting play. The phone lets go of it only when the server has it, photos and all.
import { csrfToken, request } from "../../http.js";
import { letGo, linesOf, now, waitingPlays } from "../plays.js";
import { change, every, get } from "../storage.js";

/** @typedef {import("../plays.js").Play} Play */
/** @typedef {{play: Play, question?: any, problem?: string, connection?: string}} Holdup */

/**
 * @param {string} id
 * @returns {Promise<Holdup | undefined>} Why it still waits, if it does.
 */
export async function send(id) {
  /** @type {Play | undefined} */
  const play = await change("plays", id, (old) => old && !old.is_open && { ...old, is_sent: true });
  if (!play) return;
  // Waiting plays first: another tab may be turning one into an arrival.
  const brought = [
    ...(await waitingPlays()).map((each) => each.id),
    ...(await every("arrivals")).map(({ uid }) => uid),
  ];
  const delivery = JSON.stringify({ play, answers: play.answers, brought });
  const { connection, answer } = await request(`/away/journals/${play.journal}/plays/`, { delivery });
  if (!answer) return { play, connection };
  if (!answer.play) {
    // The server has not taken it, unless another tab has answered the question meanwhile.
    const isAsSent = (/** @type {Play} */ old) => JSON.stringify(old?.answers) === JSON.stringify(play.answers);
    await change("plays", id, (old) => isAsSent(old) && { ...old, is_sent: false });
    return { play, ...answer };
  }
  // "The same play" also says who its new people are, in the plays that still wait.
  for (const [about, same] of Object.entries(answer.implied ?? {})) await recordAnswer(play, about, same);
  const refusedPhotos = [];
  for (const photoId of play.photos) {
    const photo = await get("photos", photoId);
    const status = photo ? await sendPhoto(answer.play.uid, photo) : 201;
    if (status === 400) refusedPhotos.push(photo.name);
    else if (status !== 201) return { play, connection: "photo" };
  }
  const isTwin = play.answers[id] === answer.play.uid;
  const facts = { id, journal: play.journal, game: play.game.name, at: now() };
  await letGo(id, { ...answer.play, ...facts, onPhone: linesOf(play), isTwin, refusedPhotos });
}

/** @type {(play: string, photo: {id: string, name: string, bytes: ArrayBuffer}) => Promise<number>} */
async function sendPhoto(play, { id, name, bytes }) {
  const body = new FormData();
  body.append("id", id);
  body.append("photo", new Blob([bytes]), name);
  const options = { method: "POST", body, headers: { "X-CSRFToken": csrfToken() } };
  const response = await fetch(`/away/plays/${play}/photos/`, options).catch(() => null);
  // Only the server's own 400 says that the file is no picture. Any other may be a broken upload.
  const isRefusal = response?.status === 400 && (await response.json().catch(() => null))?.error;
  return isRefusal ? 400 : response?.status === 201 ? 201 : 0;
}

/**
 * An answer about a person or game holds for every play that waits.
 * @type {(play: Play, about: string, answer: string) => Promise<void>}
 */
export async function recordAnswer(play, about, answer) {
  for (const { id } of about === play.id ? [play] : await waitingPlays()) {
    await change("plays", id, (old) => old && { ...old, answers: { ...old.answers, [about]: answer } });
  }
}

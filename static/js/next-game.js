// Someone who came by the guest link is led from a finished game to the next one.
import { request } from "./http.js";

const EVERY_MS = 2000;

/** @param {HTMLElement} notice */
async function ask(notice) {
  if (!document.hidden && !notice.parentElement?.hidden) {
    const { answer } = await request(notice.dataset.nextGame);
    notice.hidden = !answer?.url;
    notice.querySelector("a")?.setAttribute("href", answer?.url ?? "");
  }
  setTimeout(() => ask(notice), EVERY_MS);
}

const notice = document.querySelector("[data-next-game]");
if (notice instanceof HTMLElement) ask(notice);

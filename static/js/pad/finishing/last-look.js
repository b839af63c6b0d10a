// Finish asks once, and only if something is missing, doubtful or counted nowhere.
import { one } from "../../dom.js";
import { guardNewView } from "../../double-taps.js";
import { callReferee, doubtsAboutCards } from "../referee.js";
import { isShared } from "../route.js";
import { doubtsAbout } from "./doubts.js";

/** @type {string[]} */
let accepted = [];

/**
 * Whoever finished this game was asked already, so a correction asks only about what is new.
 * @param {any} sheet
 */
export async function acceptEarlierDoubts(sheet) {
  if (!sheet.wasFinished) return;
  accepted = doubtsAbout(sheet);
  await callReferee(sheet.store);
  accepted.push(...doubtsAboutCards(sheet));
}

/**
 * @param {any} sheet
 * @returns {Promise<boolean>} Whether to finish.
 */
export async function takeLastLook(sheet) {
  await callReferee(sheet.store);
  // The server refuses such a pad, and says why.
  const isRefused = sheet.calculation.problem || sheet.columns().some((/** @type {any} */ each) => each.provisional);
  const doubts = doubtsAbout(sheet).filter((doubt) => !accepted.includes(doubt));
  if (!doubts.length || isRefused || !sheet.store.isOpen) return true;
  const dialog = one("#last-look");
  one("ul", dialog).replaceChildren(
    ...doubts.map((textContent) => Object.assign(document.createElement("li"), { textContent })),
  );
  one(".hint", dialog).hidden = !isShared(sheet) || sheet.wasFinished;
  dialog.returnValue = "";
  guardNewView();
  dialog.showModal();
  await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  return dialog.returnValue === "finish";
}

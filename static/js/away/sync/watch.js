// On every page of the journal. The rest of away mode loads only on a phone that uses it.
import { on, one } from "../../dom.js";
import { isIcon } from "../../home-screen.js";
import { clear, count, ids } from "../storage.js";
import "./stale-page.js";

const card = one("#away");

async function watch() {
  if (!(await count("kits"))) return;
  const { comeHome } = await import("./homecoming.js");
  await comeHome({ isEager: Boolean(card) });
}

const check = async () => (await import("./card.js")).checkReadiness(card);

/** A phone that has just moved to this address names the journals that it kept at the old one. */
async function openIfAsked() {
  const [anchor, journals] = location.hash.split("=");
  if (!card || anchor !== "#away") return;
  for (const journal of journals?.match(/[a-z0-9]+/g) ?? []) {
    await (await import("./renewing.js")).setUp(journal).catch(() => {});
  }
  card.open = true;
}

/**
 * Whether it has stopped to ask about the plays that clearing the phone would lose.
 * @param {SubmitEvent} event
 */
export async function warnsFirst(event) {
  const waiting = await count("plays");
  if (!waiting || event.submitter?.matches("[data-erases]")) return false;
  (await import("./card.js")).warnOf(waiting);
  return true;
}

on("submit", "[data-signs-out]", async (/** @type {HTMLFormElement} */ form, /** @type {SubmitEvent} */ event) => {
  event.preventDefault();
  if (await warnsFirst(event)) return;
  await clear().catch(() => {});
  form.submit();
});

card?.addEventListener("toggle", () => card.open && check());
openIfAsked();
addEventListener("hashchange", openIfAsked);
if (one("#homecoming")) {
  document.addEventListener("visibilitychange", () => document.hidden || watch());
  // An icon sets itself up, and so does any phone on HTTPS, where it can be installed at any time.
  watch()
    .then(async () => {
      const isWanted = card && (isIcon() || navigator.serviceWorker);
      if (isWanted && !(await ids("kits")).includes(one("main").dataset.group)) await check();
    })
    .catch(() => {});
}

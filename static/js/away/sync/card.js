// The home page's card, which sets a phone up, and the warning before signing out clears it.
import { one } from "../../dom.js";
import { isIcon, isSafariTab } from "../../home-screen.js";
import { say, sayCount } from "../../words.js";
import "../file.js";
import { get, hasRoom } from "../storage.js";
import { arePagesKept } from "./kept-pages.js";
import { setUp } from "./renewing.js";

/** @param {HTMLElement} card */
export async function checkReadiness(card) {
  const status = one("[role=status]", /** @type {any} */ (card));
  one("[data-adds-icon]", /** @type {any} */ (card)).hidden = isIcon();
  status.textContent = say("checking");
  card.dataset.state = await readiness(one("main").dataset.group).catch(() => "blocked");
  status.textContent = say(card.dataset.state);
  if (card.hasAttribute("open")) status.scrollIntoView({ block: "center" });
}

/** @param {string} journal */
async function readiness(journal) {
  if (!(await hasRoom())) return "blocked";
  if ((await setUp(journal)) !== "online") return "interrupted";
  const kit = await get("kits", journal);
  if (!(kit && (await arePagesKept(kit.files)))) return "not-kept";
  return isSafariTab() ? "ready-for-now" : "ready";
}

/** @param {number} waiting */
export function warnOf(waiting) {
  one("#signing-out p").textContent = sayCount("would-be-erased", waiting);
  one("#signing-out").showModal();
}

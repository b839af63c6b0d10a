// Offers the file wherever plays wait in storage that the browser may clear.
import { filled, keepOnly } from "../filling.js";
import { isSafariTab, isSparedByApple } from "../home-screen.js";

/**
 * @param {import("./journal.js").Journal} journal
 * @returns {Promise<Element[]>} The offer, unless each finished play is safe or in a file already.
 */
export async function fileOffer({ kit, plays }) {
  const isUnsaved = plays.some((play) => !play.is_open && (play.changed_at ?? play.made_at) > (kit.savedAt ?? ""));
  if (!isUnsaved || isSparedByApple() || (await navigator.storage?.persisted?.())) return [];
  const offer = filled("file-offer-template");
  keepOnly(offer, { safari: isSafariTab(), other: !isSafariTab() });
  offer.querySelector("button").dataset.savesFile = kit.id;
  return [offer];
}

// The icon opens the away page at /start/. It goes on to the journal if its own server answers.

import { wasCleared } from "./no-kit.js";
import { every } from "./storage.js";
import { isAnyServer, isOwnServer } from "./sync/proof.js";

// At home the answer comes sooner than this, so the away page is not seen at all.
const UNSEEN_MS = 400;

let isInUse = false;
for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => (isInUse = true), { capture: true });

/** @returns {Promise<boolean>} Whether it is leaving. After a slow answer, it may still leave later. */
export async function goesOnToTheJournal() {
  if (location.pathname !== "/start/") return false;
  const ticket = new URLSearchParams(location.hash.slice(1)).get("ticket");
  history.replaceState(null, "", "/away/");
  const kits = await every("kits").catch(() => []);
  if (kits.length) {
    const leaving = Promise.all(kits.map((kit) => isOwnServer(kit))).then((answers) =>
      leaveIf(answers.includes(true), "/"),
    );
    return Promise.race([leaving, new Promise((resolve) => setTimeout(resolve, UNSEEN_MS, false))]);
  }
  if (wasCleared()) return false; // The away page says what has gone.
  // A new icon has no proof to go by yet, and nothing to lose.
  return leaveIf(await isAnyServer(), `/account/icon/?${new URLSearchParams({ ticket: ticket ?? "" })}`);
}

/** @type {(isThere: boolean, address: string) => boolean} */
function leaveIf(isThere, address) {
  if (isThere && !isInUse) location.replace(address);
  return isThere && !isInUse;
}

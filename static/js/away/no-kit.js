// Why a phone has no kit: it was never set up, or its storage was cleared.
import { readMark, writeMark } from "../phone-memory.js";

// A browser that clears the kits clears this mark too.
const NEVER_SET_UP = "tallynight:never-set-up";

const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));

/** A page that came over the network just now came from the server. */
export const cameFromTheServer = () => arrival?.transferSize > 0;

/** Ask only when there is no kit. A page that was kept has then outlived its data. */
export function wasCleared() {
  if (cameFromTheServer()) writeMark(NEVER_SET_UP, "yes");
  return arrival?.transferSize === 0 && !readMark(NEVER_SET_UP);
}

export const noteSetUp = () => writeMark(NEVER_SET_UP, "");

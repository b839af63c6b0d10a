// Why a phone has no kit: it is not set up, or the browser has cleared its storage.
import { readMark, writeMark } from "../phone-memory.js";

// A browser that clears the kits clears this mark too.
const NOT_SET_UP = "tallynight:not-set-up";

const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));

/** A page that came over the network just now came from the server. */
export const cameFromTheServer = () => arrival?.transferSize > 0;

/** Ask only when there is no kit. A page that was kept has then outlived its data. */
export function wasCleared() {
  if (cameFromTheServer()) noteNotSetUp();
  return arrival?.transferSize === 0 && !readMark(NOT_SET_UP);
}

export const noteSetUp = () => writeMark(NOT_SET_UP, "");
export const noteNotSetUp = () => writeMark(NOT_SET_UP, "yes");

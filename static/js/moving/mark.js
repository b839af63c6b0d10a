// What a phone remembers at the IP address once it has moved to the server's name.
import { readMark, writeMark } from "../phone-memory.js";

const MOVED_TO = "tallynight:moved-to";
const DECLINED_AT = "tallynight:move-declined-at";
const ASK_AGAIN_MS = 30 * 86_400_000;

export const movedTo = () => readMark(MOVED_TO);

/** @param {string} origin It is empty if the phone has come back to this address. */
export const markMoved = (origin) => writeMark(MOVED_TO, origin);

export const hasDeclined = () => Date.now() - Number(readMark(DECLINED_AT)) < ASK_AGAIN_MS;
export const decline = () => writeMark(DECLINED_AT, String(Date.now()));

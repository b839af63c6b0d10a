// What a phone remembers at the IP address once it has moved to the server's name.
const MOVED_TO = "tallynight:moved-to";
const DECLINED_AT = "tallynight:move-declined-at";
const ASK_AGAIN_MS = 30 * 86_400_000;

/** @param {string} key */
function read(key) {
  try {
    return localStorage.getItem(key) ?? "";
  } catch {
    return "";
  }
}

/** @type {(key: string, text: string) => void} */
function write(key, text) {
  try {
    localStorage.setItem(key, text);
  } catch {
    // A browser that stores nothing has no play to strand either.
  }
}

export const movedTo = () => read(MOVED_TO);

/** @param {string} origin It is empty if the phone has come back to this address. */
export const markMoved = (origin) => write(MOVED_TO, origin);

export const hasDeclined = () => Date.now() - Number(read(DECLINED_AT)) < ASK_AGAIN_MS;
export const decline = () => write(DECLINED_AT, String(Date.now()));

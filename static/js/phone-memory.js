// Small marks that this browser keeps for an address. Where storage is refused, it keeps none.

/** @param {string} key */
export function readMark(key) {
  try {
    return localStorage.getItem(key) ?? "";
  } catch {
    return "";
  }
}

/** @type {(key: string, text: string) => void} */
export function writeMark(key, text) {
  try {
    localStorage.setItem(key, text);
  } catch {
    // A browser that stores nothing has no play to strand either.
  }
}

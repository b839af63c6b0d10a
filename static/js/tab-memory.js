// What this tab remembers across pages. Where storage is refused, it remembers nothing.
const PREFIX = "tallynight:";

/**
 * @param {string} key
 * @returns {any} What was remembered, or null.
 */
export function recall(key) {
  try {
    return JSON.parse(sessionStorage.getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function remember(key, value) {
  try {
    const text = JSON.stringify(value);
    if (sessionStorage.getItem(PREFIX + key) !== text) sessionStorage.setItem(PREFIX + key, text);
  } catch {
    // Only a convenience is lost.
  }
}

/**
 * Like `recall`, but only after a reload or Back. A page that was opened anew starts afresh.
 * @param {string} key
 */
export function recallOnReturn(key) {
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  return ["reload", "back_forward"].includes(arrival?.type) ? recall(key) : null;
}

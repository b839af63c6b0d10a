// The order of the columns. A cell's key names its side, so moving a column moves no score.
import { all, on, one } from "../dom.js";
import { recallOnReturn, remember } from "../tab-memory.js";

const ORDER = "pad:order";

/** @type {(sheet: any) => string[]} */
const keysOf = (sheet) => sheet.sides.map((/** @type {{key: string}} */ side) => side.key);

/**
 * Puts the sides, and all that is drawn for them, in this order. Any that it lacks come last.
 * @param {any} sheet
 * @param {string[]} wanted
 */
export function arrange(sheet, wanted) {
  const before = keysOf(sheet);
  const keys = [...new Set([...wanted.filter((key) => before.includes(key)), ...before])];
  if (keys.join() === before.join()) return;
  sheet.sides = keys.map((key) => sheet.sides[before.indexOf(key)]);
  const focused = /** @type {HTMLElement | null} */ (document.activeElement);
  for (const root of [document, ...all("template").map((template) => template.content)]) {
    for (const last of all(`[data-column="${before.at(-1)}"]:not([data-column] *)`, root)) {
      const { parentNode, nextSibling } = last;
      for (const key of keys) parentNode.insertBefore(one(`:scope > [data-column="${key}"]`, parentNode), nextSibling);
    }
  }
  focused?.focus({ preventScroll: true });
}

/**
 * Follows the table's order. A phone that has been touched keeps its own, even through a reload,
 * because someone who taps Next without looking must get the person whom they expect.
 * @param {any} sheet
 */
export function listenToOrder(sheet) {
  const { store } = sheet;
  const memoryKey = `order:${store.url}`;
  let shared = store.text(ORDER);
  /** @type {string[] | null} */
  let own = recallOnReturn(memoryKey);
  remember(memoryKey, own);
  arrange(sheet, own ?? shared.split(" "));

  function keep() {
    own = keysOf(sheet);
    remember(memoryKey, own);
  }

  for (const type of ["pointerdown", "keydown"]) document.addEventListener(type, keep, { once: true });
  store.addEventListener("change", () => {
    if (shared === store.text(ORDER)) return;
    shared = store.text(ORDER);
    const isOwnEdit = shared !== store.saved(ORDER).text;
    if (isOwnEdit || !own) arrange(sheet, [...shared.split(" "), ...sheet.turnOrder]);
    if (isOwnEdit) keep();
  });

  on("click", "[data-moves]", (/** @type {any} */ button) => {
    const keys = keysOf(sheet);
    const from = keys.indexOf(button.closest("[data-column]").dataset.column);
    const to = from + Number(button.dataset.moves);
    if (!keys[to]) return;
    [keys[from], keys[to]] = [keys[to], keys[from]];
    arrange(sheet, keys); // The cell may hold this order already, and then it does not change.
    keep();
    store.write(ORDER, keys.join(" "));
  });
}

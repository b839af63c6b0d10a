// What a side's cells add up to. `rules/columns.py` is its twin.

/** @typedef {any} Sheet */
/** @typedef {{key: string, name: string}} Side */
/** @typedef {{key: string, value: bigint | null, problem?: string, isComputed?: boolean}} Entry */
/**
 * @typedef {object} Column
 * @property {Side} side
 * @property {string} layout The one that counts, or "running" if there is only a running score.
 * @property {Entry[]} entries
 * @property {bigint | null} running It counts on top of any layout.
 * @property {bigint | null} total
 * @property {{layout: string, total: bigint | null}[]} unused Layouts whose scores do not count.
 * @property {boolean} isBegun Whether anything was entered for this side.
 * @property {Entry | undefined} unreadable
 * @property {boolean} provisional
 */

// Each of these holds a whole score, so only one of them can count for a side.
const ALTERNATIVES = ["rows", "rounds", "total"];
/** @type {Record<string, string | undefined>} */
const LAYOUT_OF_ROW = { row: "rows", round: "rounds", total: "total", add: "running" };

/**
 * The layout that a cell is in, if it holds a score.
 * @param {string} key
 */
export const layoutOf = (key) => LAYOUT_OF_ROW[key.split(":")[1].split(".")[0]];

/** @param {string} key */
export const sideOf = (key) => key.split(":")[0];

/** @param {Entry[]} entries */
function totalOf(entries) {
  const values = entries.map(({ value }) => value).filter((value) => value !== null);
  return values.length ? values.reduce((sum, value) => sum + value) : null;
}

/** @type {(sheet: Sheet, side: Side) => Column} */
export function columnOf(sheet, side) {
  const { store } = sheet;
  /** @type {Entry[]} */
  const all = sheet.entries(side);
  const entriesIn = (/** @type {string} */ layout) => all.filter(({ key }) => layoutOf(key) === layout);
  const additions = entriesIn("running");
  const [own, hasCards] = [store.text(`${side.key}:layout`), Boolean(store.text(`${side.key}:input.grid`))];
  const order = [...new Set([own, sheet.openingLayout, ...ALTERNATIVES])].filter((each) => ALTERNATIVES.includes(each));
  const filled = order.filter((layout) => entriesIn(layout).length);
  /** @type {string[]} */
  const typed = store.keys().filter((/** @type {string} */ key) => sideOf(key) === side.key && store.text(key));
  const begun = [...typed.map(layoutOf).filter(Boolean), ...(hasCards ? ["rows"] : [])];
  // Rows that follow only from other people's columns give way to anything that was entered.
  const entered = filled.filter((layout) => begun.includes(layout));
  const chosen = own === "running" && additions.length ? undefined : (entered[0] ?? filled[0]);
  const layout = chosen ?? (additions.length ? "running" : sheet.layout);
  const entries = chosen ? entriesIn(chosen) : [];
  const isProvisional = (/** @type {{key: string}} */ row) => sheet.read(`${side.key}:row.${row.key}`).provisional;
  return {
    side,
    layout,
    entries,
    running: totalOf(additions),
    total: totalOf([...additions, ...entries]),
    unused: entered
      .filter((each) => each !== chosen)
      .map((each) => ({ layout: each, total: totalOf(entriesIn(each)) })),
    isBegun: hasCards || (begun.length > 0 && all.length > 0),
    unreadable: [...additions, ...entries].find(({ problem }) => problem),
    provisional: (layout === "rows" || !entries.length) && sheet.rows.some(isProvisional),
  };
}

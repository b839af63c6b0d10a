// What the cells add up to, and which rows are in use. It draws nothing.
import { evaluate } from "./sums.js";

const LAYOUTS = { rows: "row.", rounds: "round.", total: "total" };

export class Sheet {
  constructor(store, setup) {
    this.store = store;
    Object.assign(this, setup);
  }

  /** Another phone's switch waits until the sum being typed here is done. */
  get layout() {
    const row = this.store.typing?.key.split(":")[1] ?? "";
    return Object.keys(LAYOUTS).find((layout) => row.startsWith(LAYOUTS[layout])) ?? (this.store.text("pad:layout") || "total");
  }

  /** A side's cells that hold a number, or an attempt at one. */
  entries(side, layout) {
    return [...new Set([...this.store.keys(), ...Object.keys(this.store.calculation.values)])]
      .filter((key) => key.startsWith(`${side.key}:${LAYOUTS[layout]}`))
      .map((key) => this.read(key))
      .filter(({ value, problem }) => value !== null || problem);
  }

  /** What was typed in a cell or, failing that, what the server worked out for it. */
  read(key) {
    const typed = evaluate(this.store.text(key));
    const computed = evaluate(this.store.calculation.values[key] ?? "").value;
    if (typed.value !== null || typed.problem) return { key, ...typed, overrules: computed };
    return { key, value: computed, isComputed: computed !== null, provisional: this.store.calculation.provisional[key] };
  }

  /** Whether the server has yet to see something that its calculation depends on. */
  get isPending() {
    return this.store.waiting().some(({ key }) => key.includes(":input."));
  }

  /** As on the server: the chosen layout counts, unless the side has nothing in it. */
  column(side) {
    const filled = [...new Set([this.layout, ...Object.keys(LAYOUTS)])]
      .map((layout) => ({ layout, entries: this.entries(side, layout) }))
      .filter(({ entries }) => entries.length);
    const [{ layout, entries } = { layout: this.layout, entries: [] }, ...unused] = filled;
    const values = entries.map(({ value }) => value).filter((value) => value !== null);
    return {
      side,
      layout,
      unused: unused.map((other) => other.layout),
      total: values.length ? values.reduce((sum, value) => sum + value) : null,
      unreadable: entries.find(({ problem }) => problem),
      isPending: this.isPending && (!entries.length || entries.some(({ isComputed }) => isComputed)),
      provisional:
        (layout === "rows" || !entries.length) && this.rows.some((row) => this.read(`${side.key}:row.${row.key}`).provisional),
    };
  }

  columns() {
    return this.sides.map((side) => this.column(side));
  }

  get picked() {
    return this.store.text("pad:winners").split(" ").filter(Boolean);
  }

  /** The keys of the sides that would win if the game ended now. */
  leaders(columns) {
    if (this.picked.length) return this.picked;
    const scored = columns.filter(({ total }) => total !== null);
    const beats = (a, b) => (this.winRule === "lowest" ? a.total < b.total : a.total > b.total);
    const best = scored.filter((column) => !scored.some((other) => beats(other, column)));
    return this.hasOpponents ? best.map(({ side }) => side.key) : [];
  }

  holdsScore(row) {
    return this.sides.some((side) => {
      const { value, problem, provisional } = this.read(`${side.key}:${row}`);
      return value !== null || problem || provisional;
    });
  }

  /** A row that holds a score stays in play, whatever was chosen. */
  isInPlay(row) {
    const chosen = this.store.text("pad:rows");
    return !chosen || chosen.split(" ").includes(row.key) || this.holdsScore(`row.${row.key}`);
  }

  label(row) {
    return row.edition_labels[this.store.text("pad:edition")] ?? row.label;
  }

  get lastRound() {
    const typed = this.store.keys().filter((key) => key.includes(":round.") && this.store.text(key));
    return Math.max(0, ...typed.map((key) => Number(key.split(".")[1])));
  }

  /** A cell's text, for a sentence. */
  quote(text) {
    const words = text.split(" ").map((word) => this.sides.find((side) => side.key === word)?.name ?? word).join(" ");
    return text ? `“${words.length > 60 ? `…${words.slice(-59)}` : words}”` : "a blank";
  }

  /** For example "Dev · Oak". */
  describe(key) {
    const [column, cell] = key.split(":");
    if (column === "pad") return { winners: "The winner", layout: "The layout", edition: "The edition" }[cell] ?? "The rows in play";
    const [kind, name] = cell.split(".");
    const row = this.rows.find((row) => row.key === name);
    const detail = { round: `Round ${name}`, input: name }[kind] ?? (row && this.label(row));
    const side = this.sides.find((side) => side.key === column);
    return [side?.name ?? "A player who left", detail].filter(Boolean).join(" · ");
  }
}

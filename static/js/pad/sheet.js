// What the cells add up to, and which rows are in use. It draws nothing.
import { workOutRows } from "../formulas/rows.js";
import { recallOnReturn, remember } from "../tab-memory.js";
import { say, swapMarks } from "../words.js";
import { columnOf, layoutOf, sideOf } from "./columns.js";
import { layoutOfTheTable, titleOf } from "./layouts/layouts.js";
import { whatTheCardsGive } from "./referee.js";
import { evaluate } from "./sums.js";

const ENDINGS = ["nobody", "draw", "abandoned"];
// The Arboretum pad that a phone kept from release 0.2 has no program.
const NO_FORMULAS = { rows: [], steps: [], tiebreaks: [] };

export class Sheet {
  #shown = null;
  #calculation = null;

  constructor(store, setup) {
    const rowsByCell = new Map(setup.rows.map((row) => [`row.${row.key}`, row]));
    this.store = store;
    Object.assign(this, setup);
    this.rowOf = (key) => rowsByCell.get(key.split(":")[1]);
    this.turnOrder = this.sides.map(({ key }) => key);
    this.hasFormulas = this.rows.some(({ kind }) => kind !== "sum");
    this.#shown = recallOnReturn(`layout:${store.url}`);
    store.addEventListener("change", () => (this.#calculation = null));
  }

  /** The rows as this phone works them out, with the server's remarks on what it has seen. */
  get calculation() {
    const { store, rows, sides } = this;
    if (!this.#calculation) {
      const lastRound = rows[0]?.round ? this.lastRound("rows") : 0;
      const rounds = [...new Set(rows.map(({ round }) => round))].filter((round) => round <= lastRound);
      const stale = store.isCutOff && store.waiting().length && { problem: "" };
      const running = store.keys().filter((key) => layoutOf(key) === "running" && store.text(key)).map(sideOf);
      const worked = workOutRows(this.program ?? NO_FORMULAS, sides.map(({ key }) => key), rounds, store.text, running);
      const cards = whatTheCardsGive(this);
      this.#calculation = { ...store.calculation, ...stale, ...worked, ...cards, values: { ...worked.values, ...cards.values } };
    }
    return this.#calculation;
  }

  /** How a cell's value or points were reached. */
  working(key) {
    return this.calculation.how[key]?.();
  }

  /** The one in view. */
  get layout() {
    return this.#isOnThePad(this.#shown) ? this.#shown : layoutOfTheTable(this);
  }

  get openingLayout() {
    const chosen = this.store.text("pad:layout");
    return this.#isOnThePad(chosen) ? chosen : "total";
  }

  // A first row arrives with its layout, before the page that draws it.
  #isOnThePad(layout) {
    return layout && (layout !== "rows" || this.rows.length);
  }

  /** From now on, other phones do not move this one. */
  show(layout = this.layout) {
    this.#shown = layout;
    remember(`layout:${this.store.url}`, layout);
  }

  /** A side's cells that hold a number, or an attempt at one. */
  entries(side) {
    return [...new Set([...this.store.keys(), ...Object.keys(this.calculation.values)])]
      .filter((key) => key.startsWith(`${side.key}:`) && layoutOf(key))
      .map((key) => this.read(key))
      .map((entry) => ({ ...entry, value: this.#worth(entry) }))
      .filter(({ value, problem }) => value !== null || problem);
  }

  /** What was typed in a cell or, failing that, what was worked out for it. */
  read(key) {
    const typed = evaluate(this.store.text(key));
    const computed = evaluate(this.calculation.values[key] ?? "").value;
    if (typed.value !== null || typed.problem) return { key, ...typed, overrules: computed };
    return { key, value: computed, isComputed: computed !== null, provisional: this.calculation.provisional[key] };
  }

  /** What a cell adds to the total. */
  #worth({ key, value, isComputed }) {
    const kind = this.rowOf(key)?.kind ?? "sum";
    if (kind === "subtotal") return null;
    const isAsTyped = ["sum", "bonus", "computed"].includes(kind);
    return isAsTyped || isComputed ? value : evaluate(this.calculation.points[key] ?? "").value;
  }

  column(side) {
    return columnOf(this, side);
  }

  columns() {
    return this.sides.map((side) => this.column(side));
  }

  get picked() {
    return this.store.text("pad:winners").split(" ").filter(Boolean);
  }

  /** The keys of the sides that would win if the game ended now. */
  leaders(columns, tiebreaks = this.tiebreaks) {
    if (this.picked.length) return this.picked;
    const scored = columns.filter(({ total }) => total !== null);
    const beats = (a, b) => (this.winRule === "lowest" ? a.total < b.total : a.total > b.total);
    const best = scored.filter((column) => !scored.some((other) => beats(other, column)));
    return this.hasOpponents ? this.#afterTiebreaks(best.map(({ side }) => side.key), tiebreaks) : [];
  }

  #afterTiebreaks(tied, tiebreaks) {
    for (const name of tiebreaks) {
      const counts = tied.map((side) => this.read(`${side}:tiebreak.${name}`).value);
      if (counts.includes(null)) break;
      tied = tied.filter((_, index) => !counts.some((count) => (this.fewestWins.includes(name) ? count < counts[index] : count > counts[index])));
    }
    return tied;
  }

  holdsScore(row) {
    return this.sides.some((side) => {
      const { value, problem, provisional } = this.read(`${side.key}:${row}`);
      return value !== null || problem || provisional;
    });
  }

  /** A row that holds a score stays in play, whatever was chosen. */
  isInPlay(row, lastRound = 0) {
    const isLeftOut = this.store.text("pad:left_out").split(" ").includes(row.key.split(".").at(-1));
    if (isLeftOut && !this.holdsScore(`row.${row.key}`)) return false;
    if (row.round) return row.round <= lastRound + 1;
    const chosen = this.store.text("pad:rows");
    return !chosen || chosen.split(" ").includes(row.key) || this.holdsScore(`row.${row.key}`);
  }

  label(row) {
    return row.edition_labels[this.store.text("pad:edition")] ?? row.label;
  }

  /** The last round with anything in it, in the rounds layout or in the sheet's own rows. */
  lastRound(layout) {
    const typed = this.store.keys().filter((key) => layoutOf(key) === layout && this.store.text(key));
    return Math.max(0, ...typed.map((key) => Number(key.split(".")[1]) || 0));
  }

  /** An edit's author. Someone who gave no name signs in English, whatever they read. */
  nameOf(author) {
    return Object.hasOwn(this.authorNames ?? {}, author) ? this.authorNames[author] : author;
  }

  /** Who wrote a cell that this phone did not write. Two phones may go by one name. */
  authorOf({ author, device }) {
    return author === this.visitorName && device !== this.device ? say("on-another-phone", { name: this.nameOf(author) }) : this.nameOf(author);
  }

  /** A cell's text, for a sentence. */
  quote(key, text) {
    if (!text) return say("a-blank");
    if (key.endsWith(":layout")) return titleOf(this, text);
    const words = this.listed(key, text)?.join(", ") ?? (key.startsWith("pad:") ? this.#choice(key.slice(4), text) : swapMarks(text));
    return say("quoted", { text: words.length > 60 ? `…${words.slice(-59)}` : words });
  }

  /** The names in a cell that lists rows or cards, such as "Oak 2" for OA2. Any other cell gives null. */
  listed(key, text) {
    if (key !== "pad:rows" && !key.includes(":input.")) return null;
    const codes = key === "pad:rows" ? text.split(" ").filter(Boolean).map((code) => [code, code]) : text.toUpperCase().matchAll(/([A-Z]+) *(\d*)/g);
    return [...codes].map(([typed, code, value]) => {
      const row = this.rows.find((each) => each.key === code);
      return row ? [this.label(row), value].filter(Boolean).join(" ") : typed.trim();
    });
  }

  #choice(name, text) {
    const radio = [...document.querySelectorAll("[name=edition]")].find((each) => each.name === name && each.value === text);
    const named = (word) => (ENDINGS.includes(word) ? say(`ending-${word}`) : this.sideName(word));
    if (!["winners", "order"].includes(name)) return radio?.parentElement.textContent ?? text;
    return text.split(" ").map(named).join(", ");
  }

  /** For example "Dev · Oak". */
  describe(key) {
    const [column, cell] = key.split(":");
    if (column === "pad") return say(`pad-${cell}`) || say("pad-rows");
    return [this.sideName(column), this.rowName(key)].filter(Boolean).join(" · ");
  }

  sideName(key) {
    return this.sides.find((side) => side.key === key)?.name ?? say("who-left");
  }

  rowName(key) {
    const [kind, name] = key.split(":")[1].split(".");
    const row = this.rowOf(key);
    const sentence = { round: "round-number", input: `input-${name}`, add: "points-added", layout: "pad-layout" }[kind];
    return sentence ? say(sentence, { number: name }) : row && `${row.round ? `${row.round}: ` : ""}${this.label(row)}`;
  }
}

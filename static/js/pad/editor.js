// The selected cell, and the line above the keypad where its sum is typed.
import { one, setText } from "../dom.js";
import { remember } from "../tab-memory.js";
import { say, swapMarks } from "../words.js";
import { layoutOf, sideOf } from "./columns.js";
import { visibleCells } from "./grid.js";
import { countLayoutOf } from "./layouts/layouts.js";
import { route, routeOfAdditions } from "./route.js";
import { display, evaluate } from "./sums.js";

function asTick({ value, selectionEnd }, before) {
  const typed = value[selectionEnd - 1] ?? "";
  return !value || typed === "0" ? typed : /\d/.test(typed) ? "1" : before;
}

export class Editor {
  field = one("#sum");
  #caption = one("label[for=sum]").children;
  #key = null;
  #undoSteps = [];
  #lastAction = null;
  #deadEnd = null;

  constructor(sheet) {
    this.sheet = sheet;
    this.store = sheet.store;
    one("#sum-how").hidden = !sheet.hasFormulas;
  }

  /** With `replacing`, its text is selected, so that a digit starts afresh as in a spreadsheet. */
  select(key, { replacing = false } = {}) {
    this.#key = key;
    this.#lastAction = this.#deadEnd = null;
    this.store.stopTyping(); // This also draws.
    one(".cell[aria-current]")?.scrollIntoView({ block: "nearest", inline: "nearest" });
    this.field.focus({ preventScroll: true });
    this.field.setSelectionRange(replacing ? 0 : this.field.value.length, this.field.value.length);
    this.field.scrollLeft = this.field.scrollWidth;
  }

  /** Move by a number of cells in reading order. Returns false if there is no such cell. */
  move(step, keys = this.#route()) {
    const key = keys[keys.indexOf(this.#key) + step];
    if (key) this.select(key, { replacing: true });
    return Boolean(key);
  }

  /** Returns false if there is no next cell. */
  next() {
    const hasMoved = this.move(1);
    if (!hasMoved) this.#deadEnd = { key: this.#key, isTold: false };
    return hasMoved;
  }

  /** A number typed after Next was meant for another cell, so it must not run on in this one. */
  refuses(text) {
    if (this.#deadEnd?.key !== this.#key || !this.field.value || /^[+×*x]$/.test(text)) return false;
    this.#deadEnd.isTold = true;
    this.draw();
    return true;
  }

  carryOn() {
    this.#deadEnd = null;
  }

  moveRows(step) {
    this.move(step * (["total", "running"].includes(this.sheet.layout) ? 1 : this.sheet.sides.length), this.#visibleKeys());
  }

  /** Save what the field now holds. A run of one `action`, such as typing a term, is one undo. */
  commit(action) {
    this.carryOn();
    const before = this.store.text(this.#key);
    if (this.sheet.rowOf(this.#key)?.kind === "tick") this.field.value = asTick(this.field, swapMarks(before));
    const text = swapMarks(this.field.value); // The field has the reader's decimal mark, and a cell the English one.
    if (before === text) return;
    const isCorrecting = this.#lastAction === "erase" && action === "type";
    if (action !== this.#lastAction && !isCorrecting) this.#undoSteps.push({ key: this.#key, text: before });
    this.#lastAction = action;
    this.sheet.show();
    if (text) countLayoutOf(this.sheet, this.#key);
    this.store.type(this.#key, text);
  }

  /** A tap on a cell selects it, and ticks or unticks a tick box. */
  tap(key) {
    this.sheet.show();
    this.select(key);
    if (this.sheet.rowOf(key)?.kind !== "tick") return;
    this.field.value = evaluate(swapMarks(this.field.value)).value ? "" : "1";
    this.commit("tick");
  }

  startTerm() {
    this.#lastAction = null;
  }

  undo() {
    const step = this.#undoSteps.pop();
    if (!step) return;
    this.store.undo(step.key, step.text);
    this.reveal(step.key);
  }

  /** Select a cell, switching to its layout if need be. */
  reveal(key) {
    this.sheet.show(layoutOf(key));
    this.select(key);
  }

  draw() {
    const wasHidden = !this.#visibleKeys().includes(this.#key);
    if (wasHidden) [this.#key, this.#lastAction] = [this.#whereToResume(), null];
    remember(`cell:${this.store.url}`, this.#key); // For a reload.
    const [marked, current] = [one(".cell[aria-current]"), this.store.isOpen ? one(`[data-cell="${this.#key}"]`) : null];
    if (marked !== current) {
      marked?.removeAttribute("aria-current");
      current?.setAttribute("aria-current", "true");
    }
    const text = swapMarks(this.store.text(this.#key));
    const { value, problem } = evaluate(this.store.text(this.#key));
    // Text that this phone did not just type is selected, so that a digit never runs on from it.
    if (wasHidden || this.field.value !== text) {
      this.field.value = text;
      this.field.setSelectionRange(0, text.length);
    }
    const computed = this.sheet.calculation.values[this.#key];
    this.field.placeholder = computed ? say("computed-value", { value: display(evaluate(computed).value) }) : "";
    this.field.setAttribute("aria-invalid", Boolean(problem));
    this.#drawCaption();
    setText(one("#sum-value"), value === null || display(value) === text ? "" : `= ${display(value)}`);
    const isTick = this.sheet.rowOf(this.#key)?.kind === "tick";
    const how = this.sheet.working(this.#key);
    setText(one("#sum-how"), isTick ? say("how-to-tick") : how ? say("computed-as", { working: how }) : "");
    setText(one("#sum-problem"), problem ?? (this.#deadEnd?.isTold ? say("no-next-cell") : ""));
  }

  /** The row has a line of its own, so that a long name cannot crowd it out. */
  #drawCaption() {
    const [side, separator, row] = this.#caption;
    setText(side, this.sheet.sideName(sideOf(this.#key)));
    setText(row, this.sheet.rowName(this.#key) ?? "");
    setText(separator, row.textContent && " · ");
  }

  #visibleKeys() {
    const keys = visibleCells(this.sheet).map((cell) => cell.dataset.cell);
    return keys.filter((key) => this.sheet.rowOf(key)?.kind !== "subtotal");
  }

  /** The cells that Next goes through: someone filling in their own column stays in it. */
  #route(from = this.#key) {
    if (this.sheet.layout === "running") return routeOfAdditions(this.sheet, from);
    // Next passes over what is worked out, unless it is already there.
    const isTyped = (key) => key === from || !["bonus", "subtotal", "computed"].includes(this.sheet.rowOf(key)?.kind);
    const typed = this.#visibleKeys().filter(isTyped);
    return route(this.sheet, typed.length ? typed : this.#visibleKeys(), from);
  }

  #whereToResume() {
    const keys = this.#route(null);
    const lastTyped = keys.findLastIndex((key) => this.store.text(key));
    return keys[lastTyped + 1] ?? keys[0];
  }
}

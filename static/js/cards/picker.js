// Whose cards are being entered, where the cursor is, and what each key does. It draws nothing.
import { isShared } from "../pad/route.js";
import { say } from "../words.js";
import { HAND_SIZE } from "../referee/scoring.js";
import { bounds, cardAt, CardError, readGrid, unquote, writeGrid } from "./notation.js";

const PILES = ["grid", "hand"];

export class Picker extends EventTarget {
  /** `pile` is "grid", "hand" or "rights". `home` is the column that Next row returns to. */
  at = { side: null, pile: "grid", row: 0, column: 0, home: 0 };
  /** A card that was tapped while it is somewhere else. */
  contested = null;
  announcement = "";
  #undoSteps = [];
  #handJustLeft = null;

  constructor(sheet) {
    super();
    this.sheet = sheet;
    this.store = sheet.store;
    this.rows = Object.fromEntries(sheet.rows.map((row) => [row.key, row]));
  }

  /** The letters that can be typed: each species' key, and those of the edition in use. */
  get species() {
    return Object.fromEntries(this.sheet.rows.flatMap(({ key }) => [[key, key], [this.letters(key), key]]));
  }

  letters = (species) => this.rows[species].edition_codes[this.store.text("pad:edition")] ?? species;
  name = (card) => `${this.sheet.label(this.rows[card.slice(0, 2)])} ${card[2]}`;
  sideName = (key) => this.sheet.sides.find((side) => side.key === key).name;
  cards = (side = this.at.side, pile = this.at.pile) => readGrid(this.store.text(`${side}:input.${pile}`), this.species);

  /** Every card on the table, with the side and pile that hold it. */
  everything() {
    return this.sheet.sides.flatMap(({ key: side }) =>
      PILES.flatMap((pile) => this.cards(side, pile).map((entry) => ({ ...entry, side, pile }))),
    );
  }

  /** Go to a pile, with the cursor after its last card. */
  open(side, pile) {
    const last = pile === "rights" ? null : this.cards(side, pile).at(-1);
    this.announcement = pile === "rights" ? say("rights") : say(`whose-${pile}`, { name: this.sideName(side) });
    this.goTo({ side, pile, row: last?.row ?? 0, column: last ? last.column + 1 : 0, home: 0 });
  }

  goTo(place) {
    this.at = { ...this.at, ...place };
    if (this.at.pile === "hand") {
      Object.assign(this.at, { row: 0, column: Math.max(0, Math.min(this.at.column, this.cards().length)) });
    }
    this.contested = this.#handJustLeft = null;
    this.dispatchEvent(new Event("change"));
  }

  move(rows, columns) {
    this.#remember();
    this.goTo({ row: this.at.row + rows, column: this.at.column + columns });
  }

  nextRow() {
    if (this.at.pile === "grid") this.move(1, Math.min(this.at.home, 0) - this.at.column);
  }

  /** Put a card at the cursor. One that is elsewhere comes only if `moving`. */
  place(card, { moving = false } = {}) {
    const holders = this.everything().filter((entry) => entry.card === card);
    if (holders.length && !moving) {
      this.contested = holders[0];
      return this.dispatchEvent(new Event("change"));
    }
    const { side, pile, row, column } = this.at;
    const before = this.cards();
    const elsewhere = holders.filter((holder) => holder.side !== side || holder.pile !== pile);
    this.#remember([this.at, ...elsewhere]);
    for (const holder of elsewhere) {
      this.#save(holder, this.cards(holder.side, holder.pile).filter((entry) => entry.card !== card));
    }
    const kept = before.filter((entry) => entry.card !== card && (entry.row !== row || entry.column !== column));
    this.at.column += 1;
    this.announcement = say("placed", { card: this.name(card) });
    this.#saveHere([...kept, { row, column, card }]);
    if (!isShared(this.sheet) && pile === "hand" && before.length < HAND_SIZE && this.cards().length === HAND_SIZE) this.#nextPlayer();
  }

  /** Remove the card at the cursor or, like a delete key, the one before it. */
  remove() {
    if (this.#handJustLeft) this.goTo(this.#handJustLeft);
    this.#remember([this.at]);
    if (!cardAt(this.cards(), this.at)) this.at.column -= 1;
    const card = cardAt(this.cards(), this.at);
    this.announcement = card ? say("removed", { card: this.name(card) }) : "";
    // A hand closes up, so the freed place is at its end.
    if (this.at.pile === "hand") this.at.column = this.cards().length;
    this.#saveHere(this.cards().filter((entry) => entry.card !== card));
  }

  /** Replace this side's piles with typed ones. Throws a CardError, and then changes nothing. */
  type(texts) {
    const { side } = this.at;
    const piles = PILES.map((pile) => ({ side, pile, cards: readGrid(unquote(texts[pile]), this.species) }));
    const taken = this.everything().filter((entry) => entry.side !== side);
    for (const { card } of piles.flatMap(({ cards }) => cards)) {
      const holder = taken.find((entry) => entry.card === card);
      if (holder) throw new CardError(say("already-entered", { card: this.name(card), name: this.sideName(holder.side) }));
      taken.push({ card, side });
    }
    this.#remember(piles);
    for (const pile of piles) this.#save(pile, pile.cards);
    this.open(side, "grid");
  }

  undo() {
    const step = this.#undoSteps.pop();
    if (!step) return;
    for (const [key, text] of step.texts) this.store.undo(key, text);
    this.announcement = say("undone");
    this.goTo(step.at);
  }

  #nextPlayer() {
    const keys = this.sheet.sides.map(({ key }) => key);
    const after = keys.indexOf(this.at.side) + 1;
    const piles = [...keys.slice(after), ...keys.slice(0, after - 1)].flatMap((side) => PILES.map((pile) => [side, pile]));
    const empty = piles.find(([side, pile]) => !this.cards(side, pile).length);
    const hand = this.at;
    if (empty) this.open(...empty);
    this.#handJustLeft = hand;
  }

  #remember(piles = []) {
    const keys = piles.map(({ side, pile }) => `${side}:input.${pile}`);
    this.#undoSteps.push({ at: { ...this.at }, texts: keys.map((key) => [key, this.store.text(key)]) });
  }

  #save({ side, pile }, cards) {
    const inOrder = [...cards].sort((a, b) => a.row - b.row || a.column - b.column);
    const text = pile === "hand" ? inOrder.map(({ card }) => card).join(" ") : writeGrid(cards);
    this.store.write(`${side}:input.${pile}`, text);
  }

  // The text starts at the grid's top left card, so the cursor shifts whenever that corner does.
  #saveHere(cards) {
    const { top, left } = cards.length && this.at.pile === "grid" ? bounds(cards) : { top: 0, left: 0 };
    const { row, column, home } = this.at;
    this.at = { ...this.at, row: row - top, column: column - left, home: home - left };
    this.#save(this.at, cards);
    this.goTo({});
  }
}

// Draws the grid or hand being entered, with a ring of empty places to grow into.
import { fromTemplate, one } from "../dom.js";
import { say } from "../words.js";
import { bounds, cardAt, range } from "./notation.js";
import { HAND_SIZE } from "../referee/scoring.js";

let drawn = "";

export function drawBoard(picker) {
  const { at } = picker;
  const cards = picker.cards();
  const signature = JSON.stringify([at, cards, picker.species]);
  if (signature === drawn) return;
  drawn = signature;

  const board = one("#board");
  const hadFocus = board.contains(document.activeElement);
  const { top, bottom, left, right } = extent(cards, at);
  const lines = range(top, bottom).map((row) => {
    const line = document.createElement("div");
    line.append(...range(left, right).map((column) => drawPlace(picker, { row, column }, cardAt(cards, { row, column }))));
    return line;
  });
  board.replaceChildren(...lines);
  board.dataset.pile = at.pile;
  board.setAttribute("aria-label", say(`whose-${at.pile}`, { name: picker.sideName(at.side) }));
  const cursor = one("[aria-current]", board);
  if (hadFocus) cursor.focus({ preventScroll: true });
  cursor.scrollIntoView({ block: "nearest", inline: "nearest" });
}

function extent(cards, at) {
  if (at.pile === "hand") return { top: 0, bottom: 0, left: 0, right: Math.max(HAND_SIZE - 1, cards.length, at.column) };
  const { top, bottom, left, right } = bounds([...cards, at, { row: at.row, column: at.home }]);
  return { top: top - 1, bottom: bottom + 1, left: left - 1, right: Math.max(right + 1, left + 5) };
}

function drawPlace(picker, { row, column }, card) {
  const place = fromTemplate("place-template");
  Object.assign(place.dataset, { row, column });
  const values = { row: row + 1, column: column + 1, card: card ? picker.name(card) : say("no-card") };
  place.setAttribute("aria-label", say(`place-in-${picker.at.pile}`, values));
  if (card) {
    place.classList.add(`hue-${picker.rows[card.slice(0, 2)].colour}`);
    one("b", place).textContent = card[2];
    one("small", place).textContent = picker.letters(card.slice(0, 2));
  }
  if (row === picker.at.row && column === picker.at.column) {
    place.setAttribute("aria-current", "true");
    place.tabIndex = 0;
  }
  return place;
}

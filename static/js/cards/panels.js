// Draws what surrounds the board: the players, the deck, the rights and the paths so far.
import { all, inWords, one, setText } from "../dom.js";
import { say } from "../words.js";
import { HAND_SIZE } from "../referee/scoring.js";
import { drawAccount } from "./account.js";

export function drawPanels(picker) {
  const { at, sheet } = picker;
  const onTable = picker.everything();
  for (const part of all("[data-for]")) part.hidden = (part.dataset.for === "rights") !== (at.pile === "rights");
  for (const part of all("[data-species]")) {
    const { species } = part.dataset;
    part.hidden = !sheet.isInPlay({ key: species }) && !onTable.some(({ card }) => card.startsWith(species));
  }
  for (const part of all("[data-letters]")) setText(part, picker.letters(part.dataset.letters));
  for (const chip of all("[data-open]")) {
    const side = chip.dataset.open;
    chip.setAttribute("aria-pressed", side === (at.pile === "rights" ? "rights" : at.side));
    chip.classList.toggle("done", side !== "rights" && picker.cards(side, "hand").length >= HAND_SIZE);
  }
  setText(one("#twice"), claimedTwice(picker, onTable));
  setText(one("#announcement"), picker.announcement);
  if (at.pile === "rights") drawRights(picker);
  else drawDeck(picker, onTable);
}

// Two phones can each take a card before hearing of the other.
function claimedTwice(picker, onTable) {
  const second = onTable.find(({ card }, index) => onTable.findIndex((entry) => entry.card === card) < index);
  if (!second) return "";
  const names = onTable.filter(({ card }) => card === second.card).map(({ side }) => picker.sideName(side));
  return say("entered-twice", { card: picker.name(second.card), names: inWords(names) });
}

function drawDeck(picker, onTable) {
  const { at, contested } = picker;
  for (const key of all("[data-card]")) {
    const { card } = key.dataset;
    const sides = picker.sheet.sides.filter((side) => onTable.some((entry) => entry.card === card && entry.side === side.key));
    const holders = sides.map(({ name }) => name);
    setText(key, holders.length ? holders.join(" & ") : card[2]);
    key.className = sides.length ? `taken hue-${sides[0].colour}${sides.length > 1 ? " twice" : ""}` : "";
    key.setAttribute("aria-label", holders.length ? say("entered-for", { card: picker.name(card), names: inWords(holders) }) : picker.name(card));
  }
  setText(one("[data-do=flip]"), at.pile === "hand" ? say("to-grid") : say("to-hand", { held: picker.cards(at.side, "hand").length, size: HAND_SIZE }));
  for (const key of all("[data-do=gap], [data-do=nextRow]")) key.disabled = at.pile === "hand";
  one("#contested").hidden = !contested;
  if (contested) {
    setText(one("#contested p"), say(`in-${contested.pile}`, { card: picker.name(contested.card), name: picker.sideName(contested.side) }));
  }
  setText(one("#paths"), `${picker.sideName(at.side)} · ${pathsSoFar(picker)}`);
}

function pathsSoFar({ sheet, at }) {
  const { values, provisional } = sheet.calculation;
  const list = (cells) =>
    sheet.rows
      .map((row) => [sheet.label(row), Number(cells[`${at.side}:row.${row.key}`])])
      .filter(([, points]) => points)
      .map((pair) => pair.join(" "))
      .join(", ");
  const parts = [list(values) && say("paths-scored", { paths: list(values) }), list(provisional) && say("paths-provisional", { paths: list(provisional) })];
  return parts.filter(Boolean).join(" · ") || say(`tap-${at.pile}`);
}

function drawRights(picker) {
  const { sheet, store } = picker;
  const byHands = sheet.sides.every(({ key }) => picker.cards(key, "hand").length);
  drawAccount(sheet);
  one("#rights").hidden = byHands;
  for (const tick of all("[data-right]")) {
    const side = tick.dataset.right;
    const cell = `${side}:row.${tick.value}`;
    const [scored, provisional] = [Number(sheet.calculation.values[cell]), sheet.calculation.provisional[cell]];
    tick.checked = store.text(`${side}:input.rights`).split(" ").includes(tick.value);
    tick.setAttribute("aria-label", `${sheet.label(picker.rows[tick.value])}: ${picker.sideName(side)}`);
    setText(tick.nextElementSibling, provisional ? `${provisional}?` : String(scored || ""));
  }
}

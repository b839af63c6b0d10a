// Draws how a table scored, whether the server worked it out or this phone did.
import { one } from "../dom.js";
import { drawAvatar, filled, keepOnly } from "../filling.js";

/** @typedef {{row: number, column: number, value: number, code: string, colour: string, step: number | null}} ShownCard */
/**
 * @typedef {object} ShownPath
 * @property {{name: string, colour: string}} player
 * @property {string} standing
 * @property {string} title
 * @property {string} items
 * @property {number} points
 * @property {string} description
 * @property {ShownCard[]} cards The whole grid.
 */
/** @typedef {{species: string, name: string, colour: string, reason: string, paths: ShownPath[]}} Section */

// A card is 38 by 46 in _drawing.html. The rest is room for the arrows between cards.
const [STEP_ACROSS, STEP_DOWN] = [50, 58];
const MOST_COLUMNS = 9;

/** @param {import("./report.js").Report} report */
export function drawReport({ sections, warnings, decidingCard }) {
  const part = filled("report-template", { decidingCard });
  one("[data-warnings]", part).append(...warnings.map((words) => filled("item-template", { words })));
  keepOnly(part, { decidingCard, warnings: warnings.length });
  part.append(drawSections(sections));
  return part;
}

/** @param {Section[]} sections */
function drawSections(sections) {
  const list = Object.assign(document.createElement("div"), { className: "species-cards" });
  for (const { name, colour, reason, paths } of sections) {
    const section = list.appendChild(filled("species-template", { name, reason }));
    one("h3", section).classList.add(`hue-${colour}`);
    section.append(...paths.map(drawPath));
  }
  return list;
}

/** @param {ShownPath} path */
function drawPath({ player, standing, title, items, points, description, cards }) {
  const part = filled("path-template", { title, items, points: `${points}${standing === "provisional" ? "?" : ""}` });
  part.classList.add(standing);
  drawAvatar(part, player.name, player.colour);
  one(".drawing", part).setAttribute("aria-label", description);
  drawGrid(one("svg", part), cards);
  return part;
}

/** @type {(picture: SVGElement, cards: ShownCard[]) => void} */
function drawGrid(picture, cards) {
  const steps = cards.filter(({ step }) => step !== null).sort((a, b) => Number(a.step) - Number(b.step));
  const [top, bottom] = span(cards.map(({ row }) => row));
  const [left, right] = columnsShown(cards, steps);
  const [width, height] = [(right - left + 1) * STEP_ACROSS, (bottom - top + 1) * STEP_DOWN];
  for (const [name, value] of Object.entries({ width, height, viewBox: `0 0 ${width} ${height}` })) {
    picture.setAttribute(name, String(value));
  }
  /** @type {(row: number, column: number) => string} */
  const at = (row, column) => `translate(${(column - left + 0.5) * STEP_ACROSS} ${(row - top + 0.5) * STEP_DOWN})`;

  const [cardModel, arrowModel] = [one("g", picture), one("path", picture)];
  picture.replaceChildren();
  for (const { row, column, value, code, colour, step } of cards) {
    const card = picture.appendChild(cardModel.cloneNode(true));
    card.setAttribute("class", `hue-${colour}${step === null ? "" : " on-path"}`);
    card.setAttribute("transform", at(row, column));
    one(".value", card).textContent = value;
    one(".code", card).textContent = code;
  }
  for (const [step, to] of steps.slice(1).entries()) {
    const from = steps[step];
    const degrees = (Math.atan2(to.row - from.row, to.column - from.column) * 180) / Math.PI;
    const between = at((from.row + to.row) / 2, (from.column + to.column) / 2);
    picture.appendChild(arrowModel.cloneNode()).setAttribute("transform", `${between} rotate(${degrees})`);
  }
}

/** @param {number[]} numbers */
const span = (numbers) => [Math.min(...numbers), Math.max(...numbers)];

/**
 * Of a grid that is too wide for a phone, only the part around the path is shown.
 * @type {(cards: ShownCard[], steps: ShownCard[]) => number[]}
 */
function columnsShown(cards, steps) {
  const [left, right] = span(cards.map(({ column }) => column));
  const [first, last] = span(steps.map(({ column }) => column));
  return right - left < MOST_COLUMNS ? [left, right] : [Math.max(left, first - 1), Math.min(right, last + 1)];
}

// The server puts its sections, or a single path, in this element as JSON.
customElements.define(
  "scored-paths",
  class extends HTMLElement {
    connectedCallback() {
      const shown = JSON.parse(one("script", this)?.textContent ?? "null");
      if (shown) this.replaceChildren(Array.isArray(shown) ? drawSections(shown) : drawPath(shown));
    }
  },
);

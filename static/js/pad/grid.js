// Draws the cells and totals into the tables that the server sent.
import { all, fromTemplate, inWords, one, setText } from "../dom.js";
import { evaluate, format } from "./sums.js";

const FEWEST_ROUNDS = 3;

export const visibleCells = (sheet) => all(`[data-layout="${sheet.layout}"] tr:not([hidden]) [data-cell]`);

export function drawGrid(sheet) {
  for (const table of all("table[data-layout]")) table.hidden = table.dataset.layout !== sheet.layout;
  for (const choice of all("[name=layout]")) choice.checked = choice.value === sheet.layout;
  drawRows(sheet);
  addRounds(sheet);
  for (const cell of visibleCells(sheet)) drawCell(sheet, cell);

  const columns = sheet.columns();
  const leaders = sheet.leaders(columns);
  for (const { side, total, layout, unreadable } of columns) {
    for (const place of all(`[data-total="${side.key}"]`)) {
      setText(one("[data-value]", place), unreadable ? `${format(total)}?` : format(total));
      one(".trophy", place).hidden = !leaders.includes(side.key);
      place.classList.toggle("borrowed", layout !== sheet.layout);
    }
  }
  setText(one("#counting"), whatCounts(sheet, columns));
}

function drawRows(sheet) {
  for (const row of sheet.rows) {
    one(`tr[data-row="${row.key}"]`).hidden = !sheet.isInPlay(row);
    for (const label of all(`[data-row-label="${row.key}"]`)) setText(label, sheet.label(row));
  }
}

// There is always an empty round to move on to.
function addRounds(sheet) {
  const body = one("[data-layout=rounds] tbody");
  const wanted = Math.min(sheet.mostRounds, Math.max(FEWEST_ROUNDS, sheet.lastRound + 1));
  while (body.rows.length < wanted) {
    const row = body.appendChild(fromTemplate("round-template"));
    one("th", row).textContent = body.rows.length;
    for (const cell of all("[data-cell]", row)) cell.dataset.cell += body.rows.length;
  }
}

function drawCell(sheet, cell) {
  const text = sheet.store.text(cell.dataset.cell);
  const { value, problem } = evaluate(text);
  const shown = problem || sheet.layout === "total" ? text : format(value);
  setText(cell, shown);
  cell.disabled = !sheet.store.isOpen;
  cell.classList.toggle("unreadable", Boolean(problem));
  const spoken = `${shown || "blank"}${problem ? ", cannot be read" : ""}`;
  cell.setAttribute("aria-label", `${sheet.describe(cell.dataset.cell)}: ${spoken}`);
}

// Says so whenever something was typed under another layout than the one in view.
function whatCounts(sheet, columns) {
  const title = (layout) => `“${one(`[name=layout][value=${layout}]`).parentElement.textContent.trim()}”`;
  const sentences = new Map();
  for (const { side, layout, unused } of columns) {
    if (layout === sheet.layout && !unused.length) continue;
    const ending =
      layout === sheet.layout
        ? `${title(layout)} counts. ${inWords(unused.map(title))} is kept, unused.`
        : `${title(layout)} counts, until you type here.`;
    sentences.set(ending, [...(sentences.get(ending) ?? []), side.name]);
  }
  return [...sentences].map(([ending, names]) => `For ${inWords(names)}, ${ending}`).join(" ");
}

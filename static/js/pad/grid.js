// Draws the cells and totals into the tables that the server sent.
import { all, fromTemplate, inWords, one, setText } from "../dom.js";
import { format } from "./sums.js";

const FEWEST_ROUNDS = 3;

export const visibleCells = (sheet) => all(`[data-layout="${sheet.layout}"] tr:not([hidden]) [data-cell]`);

export function drawGrid(sheet) {
  for (const table of all("table[data-layout]")) table.hidden = table.dataset.layout !== sheet.layout;
  for (const choice of all("[name=layout]")) choice.checked = choice.value === sheet.layout;
  for (const row of sheet.rows) one(`tr[data-row="${row.key}"]`).hidden = !sheet.isInPlay(row);
  addRounds(sheet);
  for (const cell of visibleCells(sheet)) drawCell(sheet, cell);

  const columns = sheet.columns();
  const leaders = sheet.leaders(columns);
  for (const { side, total, layout, unreadable, provisional, isPending } of columns) {
    for (const place of all(`[data-total="${side.key}"]`)) {
      setText(one("[data-value]", place), isPending ? "…" : format(total) + (unreadable || provisional ? "?" : ""));
      one(".trophy", place).hidden = !leaders.includes(side.key);
      place.classList.toggle("borrowed", layout !== sheet.layout);
    }
  }
  setText(one("#counting"), remarks(sheet, columns));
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
  const key = cell.dataset.cell;
  const text = sheet.store.text(key);
  const { value, problem, isComputed, provisional, overrules = null } = sheet.read(key);
  const overruled = overrules !== null && overrules !== value ? format(overrules) : "";
  const [shown, note] =
    problem ? [text, "cannot be read"]
    : (isComputed || provisional) && sheet.isPending ? ["…", "pending"]
    : provisional ? [`${provisional}?`, "provisional"]
    : isComputed ? [format(value), "worked out"]
    : [sheet.layout === "total" ? text : format(value), overruled && `typed in place of ${overruled}`];
  setText(cell, shown);
  cell.disabled = !sheet.store.isOpen;
  cell.dataset.overruled = overruled;
  cell.classList.toggle("unreadable", Boolean(problem));
  cell.classList.toggle("computed", Boolean(isComputed && value));
  cell.classList.toggle("faint", Boolean(provisional || (isComputed && !value)));
  cell.setAttribute("aria-label", `${sheet.describe(key)}: ${[shown || "blank", note].filter(Boolean).join(", ")}`);
}

function remarks(sheet, columns) {
  const { problem, wanted } = sheet.store.calculation;
  const provisional = columns.some((column) => column.provisional) && `? is provisional. ${wanted}`;
  const picked = sheet.hasOpponents && sheet.picked.length && "The winner was picked by hand.";
  return [problem, provisional, picked, whatCounts(sheet, columns)].filter(Boolean).join(" ");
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

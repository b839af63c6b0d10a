// Draws the cells and totals into the tables that the server sent.
import { all, fromTemplate, inWords, one, setHidden, setText } from "../dom.js";
import { say, sayCount, swapMarks } from "../words.js";
import { endingOf } from "./finishing/ending.js";
import { titleOf } from "./layouts/layouts.js";
import { drawAdditions, drawRunningScores } from "./layouts/running.js";
import { display, format } from "./sums.js";

const FEWEST_ROUNDS = 3;

const drawn = new WeakMap(); // How each cell was last drawn: most are the same after a key.

export const visibleCells = (sheet) => all(`[data-layout="${sheet.layout}"] tr:not([hidden]) [data-cell]`);

export function drawGrid(sheet) {
  const inView = sheet.layout;
  for (const table of all("table[data-layout]")) setHidden(table, table.dataset.layout !== inView);
  for (const choice of all("[name=layout]")) choice.checked = choice.value === inView;
  const lastRound = sheet.lastRound("rows");
  all("tr[data-row]").forEach((line, index) => setHidden(line, !sheet.isInPlay(sheet.rows[index], lastRound)));
  addRounds(sheet);
  if (sheet.layout === "running") drawAdditions(sheet);
  for (const cell of visibleCells(sheet)) drawCell(sheet, cell);

  const columns = sheet.columns();
  const leaders = sheet.leaders(columns);
  drawRunningScores(columns);
  for (const { side, total, layout, unreadable, provisional } of columns) {
    for (const place of all(`[data-total="${side.key}"]`)) {
      setText(one("[data-value]", place), display(total) + (unreadable || provisional ? "?" : ""));
      setHidden(one(".trophy", place), !leaders.includes(side.key));
      place.classList.toggle("borrowed", ![sheet.layout, "running"].includes(layout));
    }
  }
  const words = remarks(sheet, columns);
  if (words === one("#counting").textContent) return;
  one("#counting").textContent = words;
  one(".cell[aria-current]")?.scrollIntoView({ block: "nearest" }); // The words take room from the sheet.
}

// There is always an empty round to move on to.
function addRounds(sheet) {
  const body = one("[data-layout=rounds] tbody:last-of-type");
  const wanted = Math.min(sheet.mostRounds, Math.max(FEWEST_ROUNDS, sheet.lastRound("rounds") + 1));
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
  const overruled = overrules !== null && overrules !== value ? display(overrules) : "";
  const kind = sheet.rowOf(key)?.kind;
  const { points, warnings } = sheet.calculation;
  const worth = text && points[key] && points[key] !== format(value) && swapMarks(points[key]).replace("-", "−");
  const [shown, note] =
    problem ? [swapMarks(text), say("cell-unreadable")]
    : kind === "tick" && value ? ["✓", say("cell-ticked")]
    : provisional ? [`${provisional}?`, say("cell-provisional")]
    : isComputed ? [display(value), say("cell-computed")]
    : [key.endsWith(":total") ? swapMarks(text) : display(value), overruled && say("cell-overrules", { value: overruled })];
  const label = `${sheet.describe(key)}: ${[shown || say("cell-blank"), note, worth && say("cell-worth", { points: worth })].filter(Boolean).join(", ")}`;
  const look = [label, sheet.store.isOpen, key in warnings, isComputed, provisional].join();
  if (drawn.get(cell) === look) return;
  drawn.set(cell, look);
  cell.setAttribute("aria-label", label);
  setText(cell, shown);
  cell.disabled = !sheet.store.isOpen || kind === "subtotal";
  cell.dataset.points = worth || "";
  cell.classList.toggle("doubtful", key in warnings);
  cell.dataset.overruled = overruled;
  cell.classList.toggle("unreadable", Boolean(problem));
  cell.classList.toggle("computed", Boolean(isComputed && value));
  cell.classList.toggle("faint", Boolean(provisional || (isComputed && !value)));
}

function remarks(sheet, columns) {
  const { problem, wanted, warnings } = sheet.calculation;
  const provisional = columns.some((column) => column.provisional) && `${say("provisional")} ${wanted}`;
  const isUnderWay = sheet.store.isOpen && !sheet.wasFinished;
  const picked = sheet.hasOpponents && sheet.picked.length && say("picked");
  const doubt = Object.entries(warnings).map(([key, words]) => `${sheet.describe(key)}: ${words}`).at(-1);
  return [problem, doubt, isUnderWay && endingOf(sheet, columns), provisional, picked, whatCounts(sheet, columns)].filter(Boolean).join(" ");
}

// Says so whenever something was typed under another layout than the one in view.
function whatCounts(sheet, columns) {
  const alike = new Map();
  for (const { side, layout, unused } of columns) {
    const isInView = [sheet.layout, "running"].includes(layout);
    if (isInView && !unused.length) continue;
    const key = [layout, ...(isInView ? unused.map((other) => other.layout) : [])].join();
    alike.set(key, [...(alike.get(key) ?? []), side.name]);
  }
  const sentences = [...alike].map(([key, names]) => {
    const [layout, ...unused] = key.split(",").map((each) => titleOf(sheet, each));
    const values = { names: inWords(names), layout, unused: inWords(unused) };
    return unused.length ? sayCount("counts", unused.length, values) : say(sheet.layout === "running" ? "counts-too" : "counts-for-now", values);
  });
  return sentences.join(" ");
}

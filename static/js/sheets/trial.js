// The pad beside the editor. It is worked out as a real one is, and nothing in it is saved.
import { all, on, one, setText } from "../dom.js";
import { AS_TYPED, workOutRows } from "../formulas/rows.js";
import { display, evaluate } from "../pad/sums.js";
import { say, swapMarks } from "../words.js";

/** @typedef {{program: import("../formulas/rows.js").Program, rows: {id: string, label: string}[], hasRounds: boolean}} Trial */

const MOST_PLAYERS = 6;

/** @type {Trial | null} */
let trial = null;
/** @type {Map<string, string>} In English notation, by column and row id, which outlast a change of the row's name. */
const typed = new Map();
let drawn = "";

/** @type {(id: string, most: number) => number} */
const counted = (id, most) => Math.min(Math.max(Math.trunc(one(id).value) || 1, 1), most);
const sides = () => Array.from({ length: counted("#trial-players", MOST_PLAYERS) }, (_, index) => String(index + 1));

/** @param {Trial} shown */
export function showTrial(shown) {
  trial = shown;
  const round = shown.hasRounds ? counted("#trial-round", 99) : 0;
  const look = JSON.stringify([shown.rows, shown.program.rows, sides(), round]);
  if (look !== drawn) drawRows(shown, round);
  drawn = look;
  workOut(shown, round);
}

/** @type {(shown: Trial, round: number) => void} */
function drawRows({ rows, program }, round) {
  one("#trial-round").parentElement.hidden = !round;
  const [body, totals] = [one("#trial tbody"), one("#trial tfoot tr")];
  body.replaceChildren();
  for (const [index, { key, kind, only_in_round: only }] of program.rows.entries()) {
    if (round && only && only !== round) continue;
    const { id, label } = rows[index];
    const line = body.insertRow();
    line.append(Object.assign(document.createElement("th"), { scope: "row", textContent: label }));
    for (const side of sides()) {
      const text = typed.get(`${side}:${id}`) ?? "";
      const input = document.createElement("input");
      Object.assign(input, kind === "tick" ? { type: "checkbox", checked: Boolean(text) } : { value: swapMarks(text) });
      input.readOnly = kind === "subtotal";
      Object.assign(input.dataset, { id: `${side}:${id}`, key: `${side}:row.${round ? `${round}.` : ""}${key}`, kind });
      input.setAttribute("aria-label", `${say("player", { number: side })} · ${label}`);
      line.insertCell().append(input, document.createElement("output"));
    }
  }
  totals.replaceChildren(totals.firstElementChild, ...sides().map(() => document.createElement("td")));
}

/** @type {(shown: Trial, round: number) => void} */
function workOut({ program }, round) {
  const inputs = all("#trial td > input");
  const texts = new Map(inputs.map(({ dataset }) => [dataset.key, typed.get(dataset.id)]));
  const { values, points, how } = workOutRows(program, sides(), [round], (key) => texts.get(key) ?? "");
  /** @type {Record<string, bigint>} */
  const totals = {};
  for (const input of inputs) {
    const { key, kind } = input.dataset;
    const own = evaluate(texts.get(key) ?? "");
    const [value, worth] = [values[key], points[key]].map((text) => evaluate(text ?? "").value);
    input.placeholder = display(value);
    input.setAttribute("aria-invalid", String(Boolean(own.problem)));
    setText(input.nextElementSibling, worth === null ? "" : `= ${display(worth)}`);
    const score = (AS_TYPED.includes(kind) ? own.value : worth) ?? value;
    const side = key.split(":")[0];
    if (kind !== "subtotal" && score !== null) totals[side] = (totals[side] ?? 0n) + score;
    if (input !== document.activeElement) continue;
    const working = how[key]?.();
    setText(one("[data-working]"), own.problem ?? (working ? say("worked-out", { working }) : ""));
  }
  for (const [index, cell] of all("#trial tfoot td").entries()) setText(cell, display(totals[index + 1] ?? null));
}

for (const type of ["input", "focusin"]) {
  on(type, "#trial input", (/** @type {HTMLInputElement} */ { dataset, type, checked, value }) => {
    if (dataset.id) typed.set(dataset.id, type === "checkbox" ? (checked ? "1" : "") : swapMarks(value));
    if (trial) showTrial(trial);
  });
}

// The editor's lists of rows, tiebreaks and warnings: adding to them, reordering and removing.
import { all, on, one, setText } from "../dom.js";
import { say } from "../words.js";

const CONTENT = ["label", "row", "unit", "when", "text"];
const DOUBLE_TAP_MS = 500;

let removedAt = -DOUBLE_TAP_MS;

/** @type {(part: Element, name: string) => any} */
export const fieldOf = (part, name) => part.querySelector(`[name$="-${name}"]`);

/** Those with a name, in order. A new one is known by its prefix until it is saved. */
export const namedRows = () =>
  all("#form-list > :not([hidden])")
    .map((part) => ({
      id: fieldOf(part, "key").value || part.dataset.prefix,
      name: fieldOf(part, "label").value.trim(),
      part,
    }))
    .filter(({ name }) => name);

const announce = () => one("#sheet").dispatchEvent(new Event("input", { bubbles: true }));

/** @type {(list: string, index: string | number) => string} */
const blankPart = (list, index) => one(`#${list}-template`).innerHTML.replaceAll("__prefix__", index);

/** @param {string} prefix */
function add(prefix) {
  const count = one(`[name=${prefix}-TOTAL_FORMS]`);
  const list = one(`#${prefix}-list`);
  list.insertAdjacentHTML("beforeend", blankPart(prefix, count.value++));
  return list.lastElementChild;
}

/** @param {Element} row */
function showItsFields(row) {
  const kind = fieldOf(row, "kind").value;
  setText(row.querySelector("[data-kind-hint]"), say(`kind-${kind}`));
  for (const field of all("[data-kinds]", /** @type {any} */ (row))) {
    const isRare = kind === "tick" && field.matches("textarea") && !field.defaultValue.trim();
    field.disabled = isRare || !field.dataset.kinds.split(" ").includes(kind);
    field.closest(".part-field").hidden = field.disabled;
  }
}

/** There is always one row to name next. */
export function drawParts() {
  const last = all("#form-list > :not([hidden])").at(-1);
  if (!last || fieldOf(last, "label").value) add("form");
  for (const row of all(".sheet-row")) showItsFields(row);
  for (const list of all("[id$=-list]")) {
    for (const [index, part] of [...list.children].entries()) fieldOf(part, "place").value = index + 1;
  }
  const rows = namedRows();
  for (const select of all(".part:not([hidden]) select[name$=-row]")) {
    const chosen = select.value;
    const none = select.name.startsWith("tie") ? [{ id: "", name: say("ask-the-tied") }] : [];
    const options = [...none, ...rows].map(({ id, name }) => new Option(name, id, false, id === chosen));
    if (
      String(options.map(({ outerHTML }) => outerHTML)) !==
      String([...select.options].map(({ outerHTML }) => outerHTML))
    ) {
      // One whose row has gone still names it, and so goes too.
      const gone = chosen && !rows.some(({ id }) => id === chosen) ? [new Option("–", chosen, false, true)] : [];
      select.replaceChildren(...options, ...gone);
    }
  }
}

/** @param {Element} part */
const isBlank = (part) => !CONTENT.some((name) => fieldOf(part, name)?.value);

/**
 * The server draws only the fields that a row uses. This adds the blank ones, in their order.
 * @param {HTMLElement} row
 */
function addBlankFields(row) {
  const blank = document.createElement("div");
  blank.innerHTML = blankPart("form", String(row.dataset.prefix).replace("form-", ""));
  for (const field of all(".part-body .part-field", /** @type {any} */ (blank))) {
    const own = row.getElementsByClassName(field.className)[0] ?? field;
    if (field.closest(".part-more")) row.querySelector(".part-more")?.append(own);
    else row.querySelector(".part-more")?.before(own);
  }
}

/** After a refused save, the server sends the parts in their old order, and the blank ones too. */
export function tidyParts() {
  for (const row of all(".sheet-row")) addBlankFields(row);
  for (const list of all("[id$=-list]")) {
    const parts = [...list.children].sort(
      (a, b) => (fieldOf(a, "place").value || 999) - (fieldOf(b, "place").value || 999),
    );
    list.append(...parts);
    const spare = list.id === "form-list" && parts[parts.map(isBlank).lastIndexOf(false) + 1];
    for (const part of parts) part.hidden = isBlank(part) && (part !== spare || fieldOf(part, "key").value);
  }
}

on("focusin", ".sheet-row select, .sheet-row input", (/** @type {Element} */ field) => {
  const row = /** @type {Element} */ (field.closest(".sheet-row"));
  if (fieldOf(row, "label").value) row.classList.add("open");
});

on("change", ".sheet-row [name$=-kind]", (/** @type {Element} */ select) => {
  const row = /** @type {Element} */ (select.closest(".sheet-row"));
  row.classList.add("open");
  showItsFields(row);
  /** @type {HTMLElement | null} */ (row.querySelector("[data-kinds]:enabled"))?.focus();
});

// Enter goes on to the next row's name, and never saves half a sheet.
on("keydown", "#sheet input", (/** @type {Element} */ input, /** @type {KeyboardEvent} */ event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  const rows = all("#form-list > :not([hidden])");
  const isInTheRows = input.closest(".sheet-row") || input.matches("[name=name]");
  const next = isInTheRows && rows[rows.indexOf(input.closest(".sheet-row")) + 1];
  if (next) fieldOf(next, "label").focus();
});

on("click", "[data-adds-to]", (/** @type {HTMLElement} */ button) => {
  const part = add(button.dataset.addsTo ?? "");
  drawParts();
  part.querySelector("select").focus();
});

on("click", "[data-more]", (/** @type {HTMLElement} */ button) => {
  const more = one(".part-more", /** @type {any} */ (button.closest(".part")));
  more.hidden = !more.hidden;
  button.setAttribute("aria-expanded", String(!more.hidden));
});

on("click", "[data-moves]", (/** @type {HTMLElement} */ button) => {
  const part = /** @type {HTMLElement} */ (button.closest(".part"));
  const shown = all(":scope > :not([hidden])", /** @type {any} */ (part.parentElement));
  const [step, top] = [Number(button.dataset.moves), button.getBoundingClientRect().top];
  // The other one moves, so that the button keeps the focus, and stays under the finger.
  const other = shown[shown.indexOf(part) + step];
  if (other) part[step < 0 ? "after" : "before"](other);
  scrollBy(0, button.getBoundingClientRect().top - top);
  announce();
});

on("click", "[data-removes]", (/** @type {HTMLElement} */ button, /** @type {Event} */ { timeStamp }) => {
  if (timeStamp - removedAt < DOUBLE_TAP_MS) return; // The next one's bin has slid under the finger.
  removedAt = timeStamp;
  const part = /** @type {HTMLElement} */ (button.closest(".part"));
  for (const name of CONTENT) Object.assign(fieldOf(part, name) ?? {}, { value: "" });
  for (const field of all("[data-kinds]", /** @type {any} */ (part))) field.value = "";
  part.hidden = true;
  announce();
});

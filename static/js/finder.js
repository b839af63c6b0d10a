// Find-as-you-type: an input with `data-find` lists the names that its address gives for the text.
import { all, on, one } from "./dom.js";
import { isolated } from "./isolation.js";
import { say } from "./words.js";

/** @typedef {{value: string, name: string, hint: string, colour: string}} Found */

const FIELD = "[data-find]";
const NEAR_THE_END_PX = 120;

const list = Object.assign(document.createElement("ul"), { id: "found-names", className: "finder" });
list.setAttribute("role", "listbox");
list.setAttribute("aria-label", say("matches"));

/** @type {HTMLInputElement | null} */
let field = null;
/** @type {Found[]} */
let found = [];
let hasMore = false;
let asking = new AbortController();

/** @type {(list: string, text: string, after: number) => Promise<{found: Found[], has_more: boolean}>} */
let source = async (address, text, after) => {
  const url = new URL(address, location.href);
  url.searchParams.set("q", text);
  url.searchParams.set("after", String(after));
  url.searchParams.set("journal", one("main").dataset.group);
  return (await fetch(url, { signal: asking.signal })).json();
};

/** @param {typeof source} other For a page that has no server to ask. */
export function findWith(other) {
  source = other;
}

/**
 * Where the id goes, if the choice must be one of the list.
 * @param {HTMLInputElement} input
 */
function idField(input) {
  const next = /** @type {HTMLInputElement | null} */ (input.nextElementSibling);
  return next?.matches("[data-picked]") ? next : null;
}

/**
 * @param {HTMLInputElement} from
 * @param {HTMLInputElement} to
 */
function passName(from, to) {
  if (from.name) to.name = from.name;
  from.removeAttribute("name");
}

function close() {
  asking.abort();
  list.remove();
  field?.setAttribute("aria-expanded", "false");
  field?.removeAttribute("aria-activedescendant");
}

/**
 * @param {HTMLInputElement} input
 * @param {number} after How many are listed already.
 */
async function ask(input, after = 0) {
  if (input !== field) close();
  asking.abort();
  [field, hasMore, asking] = [input, false, new AbortController()];
  input.setAttribute("role", "combobox");
  try {
    const answer = await source(input.dataset.find ?? "", idField(input)?.name ? "" : input.value, after);
    [found, hasMore] = [[...found.slice(0, after), ...answer.found], answer.has_more];
    show(input, after);
  } catch {
    // A whole name can still be typed.
  }
}

/**
 * @param {HTMLInputElement} input
 * @param {number} from
 */
function show(input, from) {
  if (!found.length) return close();
  if (!from) list.replaceChildren();
  for (const [index, { name, hint, colour }] of [...found.entries()].slice(from)) {
    const option = Object.assign(document.createElement("li"), { id: `found-${index}`, className: `hue-${colour}` });
    option.setAttribute("role", "option");
    option.append(isolated(name), Object.assign(document.createElement("small"), { textContent: hint }));
    list.append(option);
  }
  if (!list.isConnected) (input.closest(".one-line, label") ?? idField(input) ?? input).after(list);
  if (!from) list.scrollIntoView({ block: "nearest" });
  input.setAttribute("aria-controls", list.id);
  input.setAttribute("aria-expanded", "true");
  input.removeAttribute("aria-activedescendant");
}

/**
 * @param {Element} chips
 * @param {Found} chosen
 */
function tick(chips, { value, name, colour }) {
  let box = [...chips.querySelectorAll("input")].find((each) => each.type === "checkbox" && each.value === value);
  if (!box) {
    const chip = /** @type {any} */ (chips.querySelector("template")).content.firstElementChild.cloneNode(true);
    chip.firstElementChild.classList.add(`hue-${colour}`);
    chip.firstElementChild.dataset.initial = [...name][0].toUpperCase();
    chip.lastElementChild.textContent = isolated(name);
    chips.querySelector(FIELD)?.before(chip);
    box = /** @type {HTMLInputElement} */ (Object.assign(one("input", chip), { value }));
  }
  box.checked = true;
}

/** @param {Element} option */
function pick(option) {
  const [input, chosen] = [/** @type {HTMLInputElement} */ (field), found[[...list.children].indexOf(option)]];
  const [id, chips] = [idField(input), input.closest("[data-ticks]")];
  input.value = chips ? "" : chosen.name;
  if (chips) tick(chips, chosen);
  if (id) {
    id.value = chosen.value;
    passName(input, id);
  }
  for (const type of ["input", "change"]) input.dispatchEvent(new CustomEvent(type, { bubbles: true }));
  close();
  // Where a button stands beside the field, picking presses it.
  input.closest(".one-line")?.querySelector("button")?.click();
}

/** @param {number} step */
function move(step) {
  const options = all("li", /** @type {any} */ (list));
  const current = options.findIndex((option) => option.hasAttribute("aria-selected"));
  const next = options[Math.min(Math.max(current + step, 0), options.length - 1)];
  options[current]?.removeAttribute("aria-selected");
  next.setAttribute("aria-selected", "true");
  next.scrollIntoView({ block: "nearest" });
  field?.setAttribute("aria-activedescendant", next.id);
}

on("input", FIELD, (/** @type {HTMLInputElement} */ input, /** @type {Event} */ event) => {
  if (event instanceof CustomEvent) return;
  const id = idField(input);
  if (id) passName(id, input);
  // Erasing a choice is a change, though the browser would wait for a blur, or see none at all.
  if (id && !input.value) input.dispatchEvent(new CustomEvent("change", { bubbles: true }));
  ask(input);
});

// A field that takes any text has its recent names beside it already, as chips.
on("click", FIELD, (/** @type {HTMLInputElement} */ input) => {
  if (idField(input)?.name) input.select();
  if (idField(input) || !input.name) ask(input);
});

// Before the page's other listeners, to which Enter means that the text is done.
document.addEventListener(
  "keydown",
  (event) => {
    const input = /** @type {HTMLInputElement} */ (event.target);
    if (!input.matches?.(FIELD)) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const isForChips = Boolean(input.closest("[data-ticks]"));
    const option = list.isConnected && list.querySelector(isForChips && input.value ? "li" : "[aria-selected]");
    if (step && list.isConnected) move(step);
    else if (step) ask(input);
    else if (event.key === "Enter" && option) pick(list.querySelector("[aria-selected]") ?? option);
    else if (event.key !== "Enter" || !isForChips) return ["Enter", "Escape", "Tab"].includes(event.key) && close();
    event.preventDefault();
    event.stopPropagation();
  },
  true,
);

// The field keeps the focus, and so a phone keeps its keyboard.
list.addEventListener("mousedown", (event) => event.preventDefault());
list.addEventListener("scroll", () => {
  const isNearTheEnd = list.scrollHeight - list.scrollTop - list.clientHeight < NEAR_THE_END_PX;
  if (field && hasMore && isNearTheEnd) ask(field, found.length);
});

// Not on blur: closing moves what is below the list, from under the finger that is coming down.
document.addEventListener("click", ({ target }) => {
  const option = /** @type {Element} */ (target).closest(".finder > li");
  if (option) pick(option);
  else if (target !== field) close();
});

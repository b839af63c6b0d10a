// The optional facts of a play, which wait as rows and chips.
import { all, on, one } from "./dom.js";

const FIELD = "input, textarea";

/** @param {HTMLElement} fact */
function showValue(fact) {
  one(".value", fact).textContent = one(FIELD, fact).value.trim();
}

on("input", "[data-fact]", showValue);

// The likeliest places are offered in sight, outside their row.
on("click", "[data-offer]", (/** @type {HTMLElement} */ offer) => {
  const fact = /** @type {HTMLDetailsElement} */ (offer.closest("[data-fact]") ?? one(".place"));
  const field = one(FIELD, fact);
  // After a semicolon, an offer adds to the list instead of replacing it.
  const listed = field.value.trim();
  field.value = listed.endsWith(";") ? `${listed} ${offer.textContent}` : offer.textContent;
  showValue(fact);
  fact.open = false;
});

// With nothing to choose from, the next thing is to type.
on("click", ".fact > summary", (/** @type {HTMLElement} */ summary, /** @type {Event} */ event) => {
  const fact = /** @type {HTMLDetailsElement} */ (summary.parentElement);
  if (fact.open || one("[data-offer], [type=radio]", fact)) return;
  event.preventDefault();
  fact.open = true;
  one(FIELD, fact).focus();
});

// Enter would press the form's first button, which adds a player.
on("keydown", "[data-fact] input", (/** @type {HTMLElement} */ field, /** @type {KeyboardEvent} */ event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  field.closest("details")?.removeAttribute("open");
});

// A chip, or what is typed beside the chips: whichever was used last.
on("input", "[data-either] input", (/** @type {HTMLInputElement} */ used) => {
  const choices = /** @type {Document} */ (/** @type {unknown} */ (used.closest("[data-either]")));
  for (const other of all("input", choices).filter((each) => each.type !== used.type)) {
    if (other.type === "radio") other.checked = false;
    else other.value = "";
  }
});

/**
 * More names the rules that wait under it. Of the endings, it leaves out the plain one.
 * @param {ParentNode} form
 */
export function showRulesIn(form) {
  const chosen = all(".seldom .segments :checked", form).filter((rule) => rule.value);
  const summary = one(".lineup:not(.fixed) [data-rules]", form);
  if (summary) summary.textContent = chosen.map((rule) => rule.parentElement.textContent).join(" · ");
}

function showRules() {
  one("#log")?.toggleAttribute("data-alone", all("[name$=-playing]:checked").length === 1);
  showRulesIn(document);
}

// A sum or a role that outgrows its field gets a line of its own, until it is cleared.
function widenLongFields() {
  for (const field of all(".seat > :is(.score, .role)")) {
    if (!field.value || field.scrollWidth > field.clientWidth) field.classList.toggle("long", Boolean(field.value));
  }
}

// The place's row is far down Log a play, so a suggested place would be saved unseen.
function showPlaceAhead() {
  const button = one(".place-ahead");
  if (!button) return;
  one("[data-words]", button).textContent = one(".place .value").textContent;
  button.hidden = !one(".place .value").textContent;
}

on("click", ".place-ahead", () => {
  one(".place").open = true;
  one(".place").scrollIntoView({ block: "center" });
});

for (const update of [showRules, widenLongFields, showPlaceAhead]) {
  for (const type of ["input", "change", "click", "htmx:afterSwap"]) document.addEventListener(type, update);
  update();
}

// A place that was only suggested follows the day. htmx preserves a row by its id.
document.addEventListener("htmx:beforeSwap", (event) => {
  const place = one("#fact-place:not([open])");
  const isRedrawn = /** @type {HTMLElement} */ (event.target).id === "of-the-game";
  if (isRedrawn && place && one(FIELD, place).value === one(FIELD, place).defaultValue) place.removeAttribute("id");
});

// A campaign's roles are no use in another game.
on("input", "[name=log-game], [name=log-other_game]", () => {
  for (const roles of all("[data-suggested]")) if (roles.value === roles.defaultValue) roles.value = "";
});

one(".errorlist, .error")?.scrollIntoView({ block: "center" });

on("click", "[name=deal][value=first]", () => (one("[name=with-turns]").checked = true));

// The optional facts of a play, which wait as chips.
import { all, on, one } from "./dom.js";

const FIELD = "input, textarea";

/** @param {HTMLElement} fact */
function showValue(fact) {
  one(".value", fact).textContent = one(FIELD, fact).value.trim();
}

/** @param {string} selector */
function tick(selector) {
  one(selector).checked = true;
}

on("input", "[data-fact]", showValue);

on("click", "[data-offer]", (/** @type {HTMLElement} */ offer) => {
  const fact = /** @type {HTMLDetailsElement} */ (offer.closest("[data-fact]"));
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

// The rules wait in a closed chip, which names any that are not the plain ones.
function showRules() {
  const form = one("#log");
  if (!form) return;
  form.toggleAttribute("data-alone", all("[name$=-playing]:checked").length === 1);
  const chosen = all(".rules label:not(:first-child) :checked");
  one(".rules .value").textContent = chosen.map((rule) => rule.parentElement.textContent).join(" · ");
}
for (const type of ["change", "htmx:afterSwap"]) document.addEventListener(type, showRules);
showRules();

// A campaign's roles are no use in another game.
on("input", "[name=log-game], [name=log-other_game]", () => {
  for (const roles of all("[data-suggested]")) if (roles.value === roles.defaultValue) roles.value = "";
});

one(".errorlist, .error")?.scrollIntoView({ block: "center" });

on("click", "[name=deal]", (/** @type {HTMLButtonElement} */ button) => {
  const shown = { first: "[name=with-turns]", roles: "[name=with-roles]" }[button.value];
  tick(shown ?? "[value=teams]");
});
on("click", "#deal", (/** @type {HTMLDialogElement} */ menu) => menu.close());

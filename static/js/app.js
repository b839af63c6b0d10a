// The small behaviours of ordinary pages.
import "./away/sync/watch.js";
import { all, on, one } from "./dom.js";
import "./double-taps.js";
import "./finder.js";
import { sayFailure, sayProblemIn, sayUnreachable } from "./forms.js";
import "./list-place.js";
import "./pad/leftovers.js";
import "./photos/uploads.js";
import "./photos/viewer.js";
import { say } from "./words.js";

// Some browsers bring a page back whole from memory, whatever its headers said.
window.addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

for (const field of all("[data-time-zone]")) {
  field.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
}

on("click", "[data-print]", () => window.print());

// navigator.clipboard is missing on plain http.
on("click", "[data-copy]", (button) => {
  one("input[readonly]", button.closest(".card")).select();
  if (document.execCommand("copy")) button.textContent = say("copied");
});

// htmx leaves the page as it is when a request fails, so what was typed stays. Say why.
document.addEventListener("htmx:sendError", sayUnreachable);
document.addEventListener("htmx:responseError", ({ detail }) => sayProblemIn(detail.xhr.responseText));
document.addEventListener("click", () => sayFailure(""));

// A name that was added leaves the field, but not the next one, if it is already being typed.
on("htmx:afterRequest", "[name=add]", (button, { detail }) => {
  const field = button.form.elements.newcomer;
  const sent = detail.requestConfig.formData.get("newcomer");
  if (detail.successful && field.value.startsWith(sent)) field.value = field.value.slice(sent.length);
});

// After Start, Back then finds the play that was started, and not an offer of another.
on("submit", "#lineup", (form) => history.replaceState(null, "", form.action));

// An address may lead to a field in a closed row, which Safari does not open by itself.
for (const row of all("details")) row.open ||= row.contains(document.getElementById(location.hash.slice(1)));

// A row that scrolls sideways opens with its choice in sight, since the page may name it nowhere else.
for (const chosen of all(".period > [aria-current], .shelf-filters .chip:has(:checked)")) {
  const row = chosen.parentElement;
  const hidden = chosen.getBoundingClientRect().right - row.getBoundingClientRect().right;
  // scrollIntoView would also move the page. The extra shows that more choices follow.
  if (hidden > 0) row.scrollLeft += hidden + 32;
}

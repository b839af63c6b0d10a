// The small behaviours of ordinary pages.
import { all, on } from "./dom.js";
import "./double-taps.js";
import "./pad/leftovers.js";
import "./photos/uploads.js";
import "./photos/viewer.js";

// Some browsers bring a page back whole from memory, whatever its headers said.
window.addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

for (const field of all("[data-time-zone]")) {
  field.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
}

on("click", "[data-print]", () => window.print());

// A name that was added leaves the field, but not the next one, if it is already being typed.
on("htmx:afterRequest", "[name=add]", (button, { detail }) => {
  const field = button.form.elements.newcomer;
  const sent = detail.requestConfig.formData.get("newcomer");
  if (detail.successful && field.value.startsWith(sent)) field.value = field.value.slice(sent.length);
});

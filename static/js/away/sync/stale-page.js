// A page of the journal that was drawn before this phone's plays arrived does not show them.
import { on, one } from "../../dom.js";

let isEdited = false;
for (const type of ["input", "submit"]) addEventListener(type, () => (isEdited = true), { capture: true });
on("click", "form", () => (isEdited = true)); // A chip fills its field with no such event.

/** @returns {boolean} Whether it reloads. It does not if that would lose anything, or send a form again. */
export function reloadIfUntouched() {
  if (isEdited || !one("#homecoming[data-reloads]") || one("dialog[open], #uploads [data-state=sending]")) return false;
  location.reload();
  return true;
}

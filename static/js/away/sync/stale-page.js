// A page of the journal that was drawn before this phone's plays arrived does not show them.
import { on, one } from "../../dom.js";

let isInUse = false;
for (const type of ["input", "submit"]) addEventListener(type, () => (isInUse = true), { capture: true });
// A reload would undo what a tap has begun, unless the tap answered a question about these plays.
on("click", "form, a, button:not(#homecoming *)", () => (isInUse = true));

/** @returns {boolean} Whether it reloads. It does not if that would lose anything, or send a form again. */
export function reloadIfUntouched() {
  if (isInUse || !one("#homecoming[data-reloads]") || one("dialog[open], #uploads [data-state=sending]")) return false;
  location.reload();
  return true;
}

// Sends a picture through the share sheet, which plain http lacks, or copies its words.
import { all, on, one } from "./dom.js";
import { say } from "./words.js";

on("click", "#copy-text", (/** @type {HTMLElement} */ button) => {
  const text = one("#as-text");
  text.hidden = false;
  text.select();
  // Where the browser will not copy, the words stay in view, selected.
  if (!document.execCommand("copy")) return;
  text.hidden = true;
  button.textContent = say("copied");
  button.focus();
});

/** The file is fetched beforehand, since the sheet opens only straight after a tap. */
async function offerShareSheet() {
  const { href, download } = one("#download");
  const response = await fetch(href, { redirect: "error" });
  const files = [new File([await response.blob()], download, { type: "image/jpeg" })];
  if (!response.ok || !navigator.canShare({ files })) return;
  showSheetButton(true);
  on("click", "#share-picture", () =>
    navigator.share({ files }).catch((error) => showSheetButton(error.name !== "NotAllowedError")),
  );
}

/** @param {boolean} isShown */
function showSheetButton(isShown) {
  one("#share-picture").hidden = !isShown;
  for (const element of all("[data-without-sheet]")) element.hidden = isShown;
}

if ("canShare" in navigator) offerShareSheet().catch(() => showSheetButton(false));

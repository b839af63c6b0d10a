// Printing waits for the book's photos, or those still on their way would be blanks.
import { all, on } from "./dom.js";
import { say } from "./words.js";

on("click", "#print-book", async (/** @type {HTMLButtonElement} */ button) => {
  const [label, photos] = [button.textContent, all(".book img")];
  button.disabled = true;
  for (const photo of photos) photo.loading = "eager";
  for (const [done, photo] of photos.entries()) {
    if (photo.complete) continue;
    button.textContent = say("fetching", { done, all: photos.length });
    await new Promise((resolve) => {
      photo.addEventListener("load", resolve);
      photo.addEventListener("error", resolve);
    });
  }
  button.textContent = label;
  button.disabled = false;
  window.print();
});

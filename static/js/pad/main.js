import { on } from "../dom.js";
import { recallOnReturn } from "../tab-memory.js";
import { say } from "../words.js";
import { Editor } from "./editor.js";
import { finish, mention } from "./finish.js";
import { drawGrid } from "./grid.js";
import { listenToKeys } from "./keys.js";
import { openPad } from "./page.js";

const sheet = openPad();
const editor = sheet.winRule === "no_points" ? null : new Editor(sheet);

function draw() {
  drawGrid(sheet);
  editor.draw();
}

// The co-op buttons carry the result as their value, so that one tap records it and finishes.
on("click", "[data-finish]", ({ value, dataset }) => {
  const unreadable = editor && sheet.columns().find((column) => column.unreadable)?.unreadable;
  if (unreadable) {
    editor.reveal(unreadable.key);
    return mention(say("mend", { cell: sheet.describe(unreadable.key) }));
  }
  if (value) sheet.store.write("pad:winners", value);
  finish(sheet, dataset.then);
});

if (editor) {
  sheet.store.addEventListener("change", draw);
  listenToKeys(editor);
  const keyBeforeReload = recallOnReturn(`cell:${sheet.store.url}`);
  draw();
  editor.select(keyBeforeReload, { replacing: !keyBeforeReload });
}

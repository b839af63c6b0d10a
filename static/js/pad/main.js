import { one } from "../dom.js";
import { drawChoices, listenToChoices } from "./choices.js";
import { Editor } from "./editor.js";
import { listenToFinish } from "./finish.js";
import { drawGrid } from "./grid.js";
import { listenToKeys } from "./keys.js";
import { Sheet } from "./sheet.js";
import { drawStatus, listenToOffers } from "./status.js";
import { Store } from "./store.js";

const { state, ...setup } = JSON.parse(one("#pad-setup").textContent);
const store = new Store({ ...one("#pad").dataset }, state);
const sheet = new Sheet(store, setup);
const editor = sheet.winRule === "no_points" ? null : new Editor(sheet);

function draw() {
  drawStatus(sheet);
  drawChoices(sheet);
  if (editor) {
    drawGrid(sheet);
    editor.draw();
  }
}

store.addEventListener("change", draw);
listenToOffers(store);
listenToChoices(sheet);
listenToFinish(sheet, editor);
draw();
if (editor) {
  listenToKeys(editor);
  editor.select(history.state?.key);
}
store.flush();

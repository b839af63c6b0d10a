// What every page that edits a pad has: its store, its status and its table-wide choices.
import { one } from "../dom.js";
import "../double-taps.js";
import "../photos/uploads.js";
import { drawChoices, listenToChoices } from "./choices.js";
import { mention } from "./finish.js";
import { Sheet } from "./sheet.js";
import { drawStatus, listenToOffers } from "./status.js";
import { Store } from "./store.js";

export function openPad() {
  const { state, ...setup } = JSON.parse(one("#pad-setup").textContent);
  const store = new Store({ ...one("#pad").dataset }, state);
  const sheet = new Sheet(store, setup);

  let revision = store.revision;
  function draw() {
    if (revision !== store.revision) mention("");
    revision = store.revision;
    drawStatus(sheet);
    drawChoices(sheet);
  }

  store.addEventListener("change", draw);
  listenToOffers(store);
  listenToChoices(sheet);
  draw();
  store.flush();
  return sheet;
}

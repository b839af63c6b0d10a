import { on, one } from "../dom.js";
import { finish, mention } from "../pad/finish.js";
import { openPad } from "../pad/page.js";
import { loadReferee } from "../pad/referee.js";
import { isShared } from "../pad/route.js";
import { recallOnReturn, remember } from "../tab-memory.js";
import { drawBoard } from "./board.js";
import { listenToKeyboard, listenToTaps } from "./input.js";
import { drawPanels } from "./panels.js";
import { Picker } from "./picker.js";

const PATIENCE_MS = 1000;

await loadReferee();
const sheet = openPad();
const { store } = sheet;
const picker = new Picker(sheet);

const placeBefore = recallOnReturn(`place:${store.url}`);
let wasOpen = store.isOpen;

function draw() {
  // Someone finished the game. With nothing left to decide here, go and see who won.
  if (wasOpen && !store.isOpen && !store.queue.read().length) location.replace(one("#result").href);
  wasOpen = store.isOpen;
  remember(`place:${store.url}`, picker.at); // A reload comes back to this place.
  drawPanels(picker);
  if (picker.at.pile !== "rights") drawBoard(picker);
}

// Goes on to whatever the result still needs: the rights, other players' sums, or nothing.
async function score() {
  // The result need not wait for a server that is slow or out of reach.
  const showResult = () => picker.open(picker.at.side, "rights");
  const impatience = setTimeout(showResult, store.isCutOff ? 0 : PATIENCE_MS);
  await store.flush();
  await store.refresh();
  clearTimeout(impatience);
  if (store.isCutOff) showResult();
  if (store.isCutOff || store.waiting().length || sheet.calculation.problem) return finish(sheet);
  const columns = sheet.columns();
  if (Object.keys(sheet.calculation.provisional).some((key) => !store.text(key))) {
    picker.open(picker.at.side, "rights");
    return mention(sheet.calculation.wanted);
  }
  if (columns.every(({ total, unreadable }) => total !== null && !unreadable)) return finish(sheet);
  location.assign(store.url);
}

store.addEventListener("change", draw);
picker.addEventListener("change", draw);
listenToTaps(picker);
listenToKeyboard(picker);
on("click", "[data-score]", score);
if (sheet.sides.some(({ key }) => key === placeBefore?.side)) picker.goTo(placeBefore);
else picker.open(sheet.ownSide ?? ((isShared(sheet) && sheet.hostSide) || sheet.sides[0].key), "grid");
one("#board [aria-current]")?.focus({ preventScroll: true });

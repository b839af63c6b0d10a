// The table view: a pad's totals and leaders, with no keys.
import { all, one, setText } from "../dom.js";
import { watch } from "../watch.js";
import { say } from "../words.js";
import { keepAwake } from "./offline.js";
import { arrange } from "./order.js";
import { keepCurrent } from "./poll.js";
import { Sheet } from "./sheet.js";
import { Store } from "./store.js";
import { display } from "./sums.js";

const { state, ...setup } = JSON.parse(one("#pad-setup").textContent);
/** @type {any} */
const store = new Store(one("#table").dataset.pad, state);
const sheet = new Sheet(store, setup);

function remark() {
  if (store.isShutOut) return say("shut-out");
  if (store.connection !== "online") return say("cut-off");
  if (store.state.isDeleted) return say("deleted");
  return store.state.isOpen && !store.state.editors.length ? "" : say("finished");
}

function draw() {
  if (store.state.lineup !== state.lineup || store.state.release !== state.release) return location.reload();
  arrange(sheet, [...store.text("pad:order").split(" "), ...sheet.turnOrder]);
  const columns = sheet.columns();
  const leaders = sheet.leaders(columns);
  const texts = columns.map((/** @type {any} */ { total, provisional }) => display(total) + (provisional ? "?" : ""));
  one("#table").style.setProperty("--digits", Math.max(...texts.map((/** @type {string} */ text) => text.length)));
  all("[data-total]").forEach((place, index) => {
    setText(one("[data-value]", place), texts[index] || (setup.winRule === "no_points" ? "" : "–"));
    one("[data-leader]", place).hidden = !leaders.includes(place.dataset.total);
  });
  setText(one("#state"), remark());
}

store.addEventListener("change", draw);
draw();
keepCurrent(store);
keepAwake();

// Nobody stands at a television to tap a link, so it goes on to the next game by itself.
const nextUrl = one("#table").dataset.next;
watch(`${nextUrl}stream/`, nextUrl, ({ table }) => table && location.replace(table));

// What every page that edits a pad has: its store, its status and its table-wide choices.
import { one } from "../dom.js";
import "../double-taps.js";
import "../photos/uploads.js";
import { drawChoices, listenToChoices } from "./choices.js";
import { guardLinks } from "./cut-off-links.js";
import { mention } from "./finish.js";
import { acceptEarlierDoubts } from "./finishing/last-look.js";
import { listenToHistory } from "./history.js";
import { listenToInvite } from "./invite.js";
import { listenToOrder } from "./order.js";
import { keepCurrent } from "./poll.js";
import { callReferee } from "./referee.js";
import { watchForReplacements } from "./replacements.js";
import { Sheet } from "./sheet.js";
import { drawStatus, listenToOffers } from "./status.js";
import { Store } from "./store.js";

let ownStore = null;

/** For a pad that has no server. Call it before the pad opens. */
export const keepCellsIn = (store) => (ownStore = store);

export function openPad() {
  const { state, ...setup } = JSON.parse(one("#pad-setup").textContent);
  const store = ownStore ?? new Store(one("#pad").dataset.pad, state, setup.device);
  const sheet = new Sheet(store, setup);

  let { revision } = state;
  let isReloading = false;
  function draw() {
    if (revision !== store.state.revision) mention("");
    ({ revision } = store.state);
    callReferee(store);
    drawStatus(sheet);
    drawChoices(sheet);
    // The server draws the columns, and an upgrade brings new scripts. The queue outlives both.
    const isOutdated = store.state.lineup !== state.lineup || store.state.release !== state.release;
    if (isOutdated && !isReloading && !one("#new-row[open]") && (store.queue.isStored || !store.waiting().length)) {
      isReloading = true;
      location.reload();
    }
  }

  listenToOrder(sheet);
  store.addEventListener("change", draw);
  listenToOffers(store);
  listenToChoices(sheet);
  listenToHistory(sheet);
  listenToInvite(sheet);
  if (one("#new-row")) import("./layouts/new-rows.js").then(({ listenToNewRows }) => listenToNewRows(sheet));
  watchForReplacements(sheet);
  acceptEarlierDoubts(sheet);
  draw();
  store.flush();
  if (!ownStore) keepCurrent(store);
  if (!ownStore) guardLinks(store);
  if (isSecureContext) {
    import("./offline.js").then(({ keepAwake, keepCopy }) => {
      keepAwake();
      if (!ownStore) keepCopy(store);
    });
  }
  return sheet;
}

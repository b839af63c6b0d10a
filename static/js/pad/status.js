// Says whether everything is saved, and asks about edits that the server would not apply.
import { all, fromTemplate, on, one, setHidden, setText } from "../dom.js";
import { say, sayCount } from "../words.js";

export function drawStatus(sheet) {
  const { store } = sheet;
  const waiting = new Set(store.waiting().map(({ key }) => key)).size;
  const held = store.held().length;
  const [state, words] =
    waiting && store.isCutOff ? ["waiting", sayCount("cells-waiting", waiting)]
    : waiting ? ["saving", say("saving")]
    : held ? ["waiting", sayCount("cells-held", held)]
    : store.connection === "offline" ? ["saved", say("saved-offline")]
    : ["saved", say("saved")];
  one("#status").dataset.state = state;
  setText(one("#status span"), words);
  setHidden(one("#signed-out"), !store.isShutOut);
  for (const words of all("[data-connection]")) setHidden(words, words.dataset.connection !== store.connection);
  setHidden(one("#signed-out button"), !waiting && !held);
  setHidden(one("#all-offers"), held < 2);
  if (held) setText(one("#all-offers p"), sayCount("edits-not-saved", held));
  setHidden(one("#disk-full"), !store.isDiskFull);
  setHidden(one("#deleted"), !store.state.isDeleted);
  setHidden(one("#unstored"), store.queue.isStored || state !== "waiting");
  for (const part of all("[data-when]")) setHidden(part, (part.dataset.when === "open") !== store.isOpen);
  drawOffers(sheet);
}

export function listenToOffers(store) {
  on("click", "[data-offer] button, #all-offers button", async (button) => {
    const key = button.closest("[data-offer]")?.dataset.offer;
    const chosen = store.held().filter((edit) => !key || edit.key === key);
    if (button.value === "discard") return chosen.forEach((edit) => store.discard(edit.key));
    const wasFinished = !store.isOpen;
    if (wasFinished) {
      const state = await store.ask("reopen/", {});
      if (state) store.take(state);
    }
    for (const edit of chosen) if (edit.held !== "refused") store.insist(edit.key);
    if (!wasFinished) return;
    // Left open, the old game would take this phone's scores for the next one.
    await store.flush();
    if (!store.waiting().length) await store.ask("finish/", {});
    await store.refresh();
  });
  on("click", "#signed-out button", () => store.discardAll());
}

function drawOffers(sheet) {
  const held = sheet.store.held();
  for (const offer of all("[data-offer]")) {
    if (!held.some(({ key }) => key === offer.dataset.offer)) offer.remove();
  }
  for (const edit of held) {
    const offer =
      all("[data-offer]").find(({ dataset }) => dataset.offer === edit.key) ??
      one("#offers").appendChild(fromTemplate("offer-template"));
    offer.dataset.offer = edit.key;
    setText(one("p", offer), explain(sheet, edit));
    setText(one("[value=insist]", offer), say(sheet.store.isOpen ? "use-mine" : "reopen"));
    one("[value=insist]", offer).hidden = edit.held === "refused";
  }
}

function explain(sheet, { key, text, held, message }) {
  const saved = sheet.store.saved(key);
  const values = { cell: sheet.describe(key), mine: sheet.quote(key, text), theirs: sheet.quote(key, saved.text), name: sheet.authorOf(saved), message };
  return say(held === "conflict" && !saved.author ? "conflict-unsigned" : held, values);
}

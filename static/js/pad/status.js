// Says whether everything is saved, and asks about edits that the server would not apply.
import { all, fromTemplate, on, one, setText } from "../dom.js";
import { say } from "../words.js";

export function drawStatus(sheet) {
  const { store } = sheet;
  const waiting = new Set(store.waiting().map(({ key }) => key)).size;
  const held = store.held().length;
  const [state, words] =
    waiting && store.isCutOff ? ["waiting", `${waiting} waiting`]
    : waiting ? ["saving", "Saving"]
    : held ? ["waiting", `${held} not saved`]
    : store.connection === "offline" ? ["saved", "Saved · offline"]
    : ["saved", "Saved"];
  one("#status").dataset.state = state;
  setText(one("#status span"), words);
  one("#signed-out").hidden = !store.isShutOut;
  for (const words of all("[data-connection]")) words.hidden = words.dataset.connection !== store.connection;
  one("#signed-out button").hidden = !waiting && !held;
  one("#all-offers").hidden = held < 2;
  setText(one("#all-offers p"), say("edits-not-saved", { count: held }));
  one("#disk-full").hidden = !store.isDiskFull;
  one("#deleted").hidden = !store.state.isDeleted;
  one("#unstored").hidden = store.queue.isStored || state !== "waiting";
  for (const part of all("[data-when]")) part.hidden = (part.dataset.when === "open") !== store.isOpen;
  drawOffers(sheet);
}

export function listenToOffers(store) {
  on("click", "[data-offer] button, #all-offers button", async (button) => {
    const key = button.closest("[data-offer]")?.dataset.offer;
    const chosen = store.held().filter((edit) => !key || edit.key === key);
    if (button.value === "discard") return chosen.forEach((edit) => store.discard(edit.key));
    if (!store.isOpen) {
      const state = await store.ask("reopen/", {});
      if (state) store.take(state);
    }
    for (const edit of chosen) if (edit.held !== "refused") store.insist(edit.key);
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
    setText(one("p", offer), `${sheet.describe(edit.key)}: ${explain(sheet, edit)}`);
    setText(one("[value=insist]", offer), sheet.store.isOpen ? "Use mine" : "Reopen, use mine");
    one("[value=insist]", offer).hidden = edit.held === "refused";
  }
}

function explain(sheet, { key, text, held, message }) {
  const saved = sheet.store.saved(key);
  const [mine, theirs] = [sheet.quote(text), sheet.quote(saved.text)];
  if (held === "conflict") return `you typed ${mine}, but ${saved.author || "someone"} typed ${theirs}.`;
  if (held === "late") return `${mine} arrived after the game was finished with ${theirs}.`;
  return `${mine} was not saved. ${message}`;
}

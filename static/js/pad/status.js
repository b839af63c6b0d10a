// Says whether everything is saved, and asks about edits that the server would not apply.
import { all, fromTemplate, on, one, setText } from "../dom.js";

export function drawStatus(sheet) {
  const { store } = sheet;
  const waiting = new Set(store.waiting().map(({ key }) => key)).size;
  const held = store.held().length;
  const [state, words] =
    waiting && store.connection !== "online" ? ["waiting", `${waiting} waiting`]
    : waiting ? ["saving", "Saving"]
    : held ? ["waiting", `${held} not saved`]
    : ["saved", "Saved"];
  one("#status").dataset.state = state;
  setText(one("#status span"), words);
  one("#signed-out").hidden = store.connection !== "signed-out";
  one("#deleted").hidden = !store.isDeleted;
  one("#unstored").hidden = store.queue.isStored || state !== "waiting";
  for (const part of all("[data-when]")) part.hidden = (part.dataset.when === "open") !== store.isOpen;
  drawOffers(sheet);
}

export function listenToOffers(store) {
  on("click", "[data-offer] button", async (button) => {
    const key = button.closest("[data-offer]").dataset.offer;
    if (button.value === "discard") return store.discard(key);
    if (!store.isOpen) {
      await store.ask(store.urls.reopen, {});
      await store.refresh();
    }
    store.insist(key);
  });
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
    one("[value=insist]", offer).hidden = edit.held === "refused";
  }
}

function explain(sheet, { key, text, held, message }) {
  const named = (word) => sheet.sides.find((side) => side.key === word)?.name ?? word;
  const quote = (text) => (text ? `“${text.split(" ").map(named).join(" ").slice(0, 60)}”` : "a blank");
  const [mine, theirs] = [quote(text), quote(sheet.store.savedText(key))];
  if (held === "conflict") return `you typed ${mine}, but it was changed elsewhere to ${theirs}.`;
  if (held === "late") return `${mine} arrived after the game was finished with ${theirs}.`;
  return `${mine} was not saved. ${message}`;
}

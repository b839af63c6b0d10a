// Taps, keys and typed notation.
import { all, on, one, setText } from "../dom.js";
import { say } from "../words.js";
import { CardError } from "./notation.js";

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

export function listenToTaps(picker) {
  const actions = {
    gap: () => picker.move(0, 1),
    nextRow: () => picker.nextRow(),
    remove: () => picker.remove(),
    undo: () => picker.undo(),
    flip: () => picker.open(picker.at.side, picker.at.pile === "hand" ? "grid" : "hand"),
    moveHere: () => picker.place(picker.contested.card, { moving: true }),
    leave: () => picker.goTo({}),
    noted: () => {
      one("#left-out").hidden = true;
      setText(one("#left-out p"), "");
    },
    type: () => openTyping(picker),
  };
  on("click", "[data-do]", ({ dataset }) => actions[dataset.do]());
  on("click", "[data-card]", ({ dataset }) => picker.place(dataset.card));
  on("click", "#board button", ({ dataset }) => picker.goTo({ row: Number(dataset.row), column: Number(dataset.column) }));
  on("click", "[data-open]", ({ dataset: { open } }) =>
    open === "rights" ? picker.open(picker.at.side, "rights") : picker.open(open, "grid"),
  );
  on("change", "[data-right]", ({ dataset: { right: side } }) => {
    const ticked = all(`[data-right="${side}"]:checked`).map(({ value }) => value);
    picker.store.write(`${side}:input.rights`, ticked.join(" "));
  });
  on("click", "#typing [value=use]", ({ form: { elements } }, event) => {
    try {
      picker.type({ grid: elements.grid.value, hand: elements.hand.value });
    } catch (error) {
      if (!(error instanceof CardError)) throw error;
      event.preventDefault();
      setText(one("#typing .error"), error.message);
    }
  });
}

export function listenToKeyboard(picker) {
  let letters = "";
  let leftOut = [];
  const isEntering = () => picker.store.isOpen && picker.at.pile !== "rights" && !one("dialog[open]");

  function act({ key, target, shiftKey }) {
    if (key === "Enter" && target.closest("a, button:not([data-row])")) return false;
    if (picker.contested && /^(Enter|[\d./])$/.test(key)) leaveOut(say("out-as-taken", { card: picker.name(picker.contested.card) }));
    if (key === "Enter" && shiftKey) one("[data-do=flip]").click();
    else if (key === "Enter" || key === "/") picker.nextRow();
    else if (key === ".") picker.move(0, 1);
    else if (key === "Backspace" || key === "Delete") picker.remove();
    else if (key === "Escape") picker.goTo({});
    else if (ARROWS[key]) picker.move(...ARROWS[key]);
    else if (/^[a-z]$/i.test(key)) letters = (letters.length < 2 ? letters : "") + key.toUpperCase();
    else if (/^\d$/.test(key)) placeTyped(key);
    else return false;
    return true;
  }

  // The letters stay, so `oa2457` lays four Oaks.
  function placeTyped(value) {
    const species = picker.species[letters];
    if (species && value >= 1 && value <= 8) picker.place(species + value);
    else leaveOut(say("out-as-unknown", { text: letters + value }));
  }

  // Someone who types is looking at the table, so the refusal stays, and its place is kept.
  function leaveOut(what) {
    const words = one("#left-out p");
    leftOut = words.textContent ? [...leftOut, what] : [what];
    words.textContent = say("left-out", { cards: leftOut.join(", ") });
    one("#left-out").hidden = false;
    picker.move(0, 1);
  }

  document.addEventListener("keydown", (event) => {
    if (!isEntering()) return;
    if (event.ctrlKey || event.metaKey || event.altKey) {
      if (event.key === "z") picker.undo();
    } else if (act(event)) {
      event.preventDefault();
      one("#board [aria-current]").focus({ preventScroll: true });
    }
  });
  document.addEventListener("paste", (event) => {
    if (!isEntering()) return;
    event.preventDefault();
    openTyping(picker).elements[picker.at.pile].value = event.clipboardData.getData("text");
  });
}

function openTyping({ store, at, sideName, letters }) {
  const form = one("#typing form");
  for (const pile of ["grid", "hand"]) {
    const text = store.text(`${at.side}:input.${pile}`);
    form.elements[pile].value = text.replaceAll(" / ", "\n").replace(/[A-Z]{2}/g, letters);
  }
  setText(one("h2", form), say("whose-cards", { name: sideName(at.side) }));
  setText(one(".error", form), "");
  one("#typing").showModal();
  return form;
}

// The keypad, and the same moves from a hardware keyboard.
import { on, one } from "../dom.js";

const OPERATOR_AT_END = / ?[+−×] $/;

const CLICK_FOLLOWS_MS = 500;

// A key acts as the finger lifts. A click comes later, and not at all while a second thumb is down.
function onKeyPress(press) {
  const held = new Map();
  let liftedAt = -Infinity;
  on("pointerdown", "[data-key]", (button, event) => event.button || held.set(event.pointerId, button));
  on("pointerup", "[data-key]", (button, { pointerId, timeStamp }) => {
    if (held.get(pointerId) !== button) return;
    held.delete(pointerId);
    liftedAt = timeStamp;
    press(button.dataset.key);
  });
  // A keyboard only clicks. A screen reader may do that, or act a finger as well.
  on("click", "[data-key]", (button, { detail, timeStamp }) => {
    if (!detail && timeStamp - liftedAt > CLICK_FOLLOWS_MS) press(button.dataset.key);
  });
}

export function listenToKeys(editor) {
  const { field } = editor;
  const beforeCaret = () => field.value.slice(0, field.selectionStart);

  function replace(count, text, action) {
    field.focus({ preventScroll: true });
    const atEnd = field.selectionEnd === field.value.length;
    field.setRangeText(text, Math.max(0, field.selectionStart - count), field.selectionEnd, "end");
    editor.commit(action);
    if (atEnd) field.scrollLeft = field.scrollWidth; // This lays the page out, so it comes last.
  }

  // An operator carries on from a selected sum; only a digit, or a minus, starts it afresh.
  function keepSelected(sign) {
    const isAllSelected = field.selectionStart === 0 && field.selectionEnd === field.value.length;
    if (isAllSelected && "+×*x".includes(sign)) field.selectionStart = field.selectionEnd;
  }

  function operator(sign) {
    keepSelected(sign);
    const before = beforeCaret();
    const dangling = before.match(/( ?[+−×] )?−?$/)[0];
    const isFirst = before.trim() === dangling.trim();
    editor.startTerm();
    if (sign === "−" && (isFirst || /[×−]/.test(dangling))) replace(dangling.endsWith(sign) ? 1 : 0, sign, "type"); // A negative number.
    else if (before.trim()) replace(dangling.length, isFirst ? "" : ` ${sign} `, "type");
  }

  function erase() {
    const hasSelection = field.selectionStart !== field.selectionEnd;
    replace(hasSelection ? 0 : (beforeCaret().match(OPERATOR_AT_END)?.[0].length ?? 1), "", "erase");
  }

  function next() {
    if (!editor.next() && !editor.sheet.ownSide) one("[data-finish]").focus({ focusVisible: true });
  }

  const actions = { erase, undo: () => editor.undo(), next };
  onKeyPress((key) => {
    if (actions[key]) actions[key]();
    else if (editor.refuses(key)) return;
    else if ("+−×".includes(key)) operator(key);
    else replace(0, key, "type");
  });
  on("click", "[data-cell]", (cell) => editor.tap(cell.dataset.cell));
  // Keeps the caret in the field while a key is pressed.
  on("mousedown", "[data-key], [data-cell]", (_, event) => event.preventDefault());

  field.addEventListener("click", () => editor.carryOn());
  field.addEventListener("beforeinput", (event) => event.data && editor.refuses(event.data) && event.preventDefault());
  field.addEventListener("input", ({ inputType = "", data }) => {
    if (/[-+*x]/.test(data ?? "") || inputType === "insertFromPaste") editor.startTerm();
    editor.commit(inputType.startsWith("delete") ? "erase" : "type");
  });

  field.addEventListener("keydown", (event) => {
    if (!event.ctrlKey && !event.metaKey) keepSelected(event.key);
    // Past the last cell, Tab leaves the field as usual.
    if (event.key === "Tab" && editor.move(event.shiftKey ? -1 : 1)) return event.preventDefault();
    const caretAt = (place) => !event.shiftKey && (field.selectionStart === place || field.selectionEnd === place);
    const move = {
      Enter: event.shiftKey ? () => editor.move(-1) : next,
      ArrowDown: () => editor.moveRows(1),
      ArrowUp: () => editor.moveRows(-1),
      ArrowRight: caretAt(field.value.length) && (() => editor.move(1)),
      ArrowLeft: caretAt(0) && (() => editor.move(-1)),
      z: (event.ctrlKey || event.metaKey) && actions.undo,
    }[event.key];
    if (move) {
      event.preventDefault();
      move();
    }
  });

  // Typing or pasting anywhere on the page goes to the selected cell.
  document.addEventListener("keydown", (event) => {
    const isPaste = (event.ctrlKey || event.metaKey) && event.key === "v";
    if ((isPaste || /^([\d.,+*x-]|Backspace)$/.test(event.key)) && !event.target.closest("dialog")) {
      field.focus({ preventScroll: true });
    }
  });
}

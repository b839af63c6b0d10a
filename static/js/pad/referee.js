// Arboretum's referee is loaded only for a pad that has cards on it.

/** @typedef {any} Sheet */

const NO_CARDS = { values: {}, provisional: {}, wanted: "" };

/** @type {typeof import("../referee/calculator.js") | undefined} */
let referee;
/** @type {Promise<void> | undefined} */
let calling;

/** @type {(keys: string[], text: (key: string) => string) => boolean} */
export const needsReferee = (keys, text) => keys.some((key) => key.includes(":input.") && text(key));

export async function loadReferee() {
  referee ??= await import("../referee/calculator.js");
}

/**
 * Resolves once an open pad has been drawn with the referee, if it needs one.
 * @param {any} store
 */
export async function callReferee(store) {
  if (referee || !needsReferee(store.keys(), store.text)) return;
  calling ??= loadReferee().then(
    () => store.dispatchEvent(new Event("change")),
    () => {}, // The wifi has gone. Cards from other phones came with the server's answer to them.
  );
  await calling;
}

/**
 * Until the referee is here, the server's answer stands in.
 * @param {Sheet} sheet
 */
export function whatTheCardsGive(sheet) {
  const { store } = sheet;
  if (!needsReferee(store.keys(), store.text)) return NO_CARDS;
  const { values, provisional, wanted, problem } = referee?.calculate(sheet) ?? store.calculation;
  return { values, provisional, wanted, problem };
}

/** @type {(sheet: Sheet) => string[]} */
export const doubtsAboutCards = (sheet) =>
  referee && needsReferee(sheet.store.keys(), sheet.store.text) ? referee.odditiesOn(sheet) : [];

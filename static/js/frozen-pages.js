// WebKit freezes a page for Back with its IndexedDB work half done. The next page's would wait behind it for ever.

/** @type {Set<IDBTransaction>} */
const underWay = new Set();

/** @param {IDBTransaction} transaction */
export function abortIfFrozen(transaction) {
  underWay.add(transaction);
  for (const end of ["complete", "abort"]) transaction.addEventListener(end, () => underWay.delete(transaction));
  return transaction;
}

addEventListener("pagehide", ({ persisted }) => {
  for (const transaction of persisted ? underWay : []) {
    try {
      transaction.abort();
    } catch {
      // It is being committed already.
    }
  }
});

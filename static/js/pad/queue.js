// Edits that the server has not yet accepted, in local storage, so that they outlive the page.
// Phones hold this format across upgrades: docs/architecture.md describes it.

const PREFIX = "tallynight:queue:1:";

/** The addresses of the pads that this browser holds edits for. */
export function padsWithEdits() {
  try {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(PREFIX))
      .map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}

export class Queue {
  // Used only while the browser refuses to store anything.
  #unstored = null;

  constructor(padUrl) {
    this.storageKey = PREFIX + padUrl;
  }

  get isStored() {
    return this.#unstored === null;
  }

  /** Read afresh each time, because another tab may have the same pad open. */
  read() {
    try {
      return this.#unstored ?? JSON.parse(localStorage.getItem(this.storageKey)) ?? [];
    } catch {
      return [];
    }
  }

  save(edits) {
    try {
      if (edits.length) localStorage.setItem(this.storageKey, JSON.stringify(edits));
      else localStorage.removeItem(this.storageKey);
      this.#unstored = null;
    } catch {
      this.#unstored = edits;
    }
  }
}

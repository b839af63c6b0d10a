// What a phone keeps for playing away, in IndexedDB. docs/development/stored-formats.md describes the format.
import { abortIfFrozen } from "../frozen-pages.js";
import { noteNotSetUp } from "./no-kit.js";

const SHELVES = /** @type {const} */ (["kits", "pads", "plays", "photos", "arrivals"]);
const ROOM_NEEDED = 200_000;

/** @typedef {typeof SHELVES[number]} Shelf */

/** @returns {Promise<IDBDatabase>} */
const open = () =>
  new Promise((resolve, reject) => {
    const request = indexedDB.open("tallynight-away", 1);
    request.onupgradeneeded = () => {
      for (const shelf of SHELVES) request.result.createObjectStore(shelf, { keyPath: "id" });
    };
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/**
 * Resolves once all of the work is on the disk. Each has a connection of its own, since Safari
 * drops those of a page that was put aside.
 * @template T
 * @param {(shelf: (name: Shelf) => IDBObjectStore) => T} work
 * @param {IDBTransactionMode} mode
 */
async function transact(work, mode = "readwrite") {
  const database = await open();
  try {
    const transaction = abortIfFrozen(database.transaction([...SHELVES], mode, { durability: "strict" }));
    const result = work((name) => transaction.objectStore(name));
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    return result;
  } finally {
    database.close();
  }
}

/** @type {(name: Shelf, id: string) => Promise<any>} */
export const get = async (name, id) => (await transact((shelf) => shelf(name).get(id), "readonly")).result;

/** @type {(name: Shelf) => Promise<any[]>} */
export const every = async (name) => (await transact((shelf) => shelf(name).getAll(), "readonly")).result;

/** @type {(name: Shelf) => Promise<any[]>} */
export const ids = async (name) => (await transact((shelf) => shelf(name).getAllKeys(), "readonly")).result;

/** @type {(name: Shelf) => Promise<number>} A browser that blocks its storage holds nothing. */
export const count = async (name) => (await ids(name).catch(() => [])).length;

/** @type {(name: Shelf, record: object) => Promise<unknown>} */
export const put = (name, record) => transact((shelf) => shelf(name).put(record));

/** @type {(name: Shelf, id: string) => Promise<unknown>} */
export const remove = (name, id) => transact((shelf) => shelf(name).delete(id));

/** @param {readonly Shelf[]} names */
export async function clear(names = SHELVES) {
  await transact((shelf) => names.map((name) => shelf(name).clear()));
  noteNotSetUp();
}

/**
 * Reads and writes in one step, whatever other tabs do.
 * @param {Shelf} name
 * @param {string} id
 * @param {(record: any, shelf: (name: Shelf) => IDBObjectStore) => any} alter Returns nothing to leave it.
 * @returns {Promise<any>} What was written.
 */
export async function change(name, id, alter) {
  let written;
  await transact((shelf) => {
    const reading = shelf(name).get(id);
    reading.onsuccess = () => {
      written = alter(reading.result, shelf);
      if (written) shelf(name).put(written);
    };
  });
  return written;
}

/** Whether an evening's scores would fit. Random, since a browser may compress what it keeps. */
export async function hasRoom() {
  const bytes = Uint8Array.from({ length: ROOM_NEEDED }, () => Math.random() * 256);
  try {
    await put("photos", { id: "trial", bytes });
    await remove("photos", "trial");
    return true;
  } catch {
    return false;
  }
}

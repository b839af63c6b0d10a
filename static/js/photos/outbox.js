// Photos that have not reached the server, in IndexedDB, so that leaving the page drops none.
// Each is {id, url, file}, with the `status` of a failure that sending it again would only repeat.
// If the browser will not store them, they last as long as the page.
import { abortIfFrozen } from "../frozen-pages.js";

const opened = new Promise((resolve, reject) => {
  const request = indexedDB.open("tallynight-photos", 1);
  request.onupgradeneeded = () => request.result.createObjectStore("outbox", { keyPath: "id", autoIncrement: true });
  request.onsuccess = () => resolve(request.result);
  request.onerror = reject;
});

async function ask(question) {
  try {
    const transaction = abortIfFrozen((await opened).transaction("outbox", "readwrite"));
    const request = question(transaction.objectStore("outbox"));
    await new Promise((oncomplete, onabort) => Object.assign(transaction, { oncomplete, onabort }));
    return request.result;
  } catch {
    return undefined;
  }
}

export const keep = (url, file) => ask((outbox) => outbox.add({ url, file }));
export const hold = (id, url, file, status) => ask((outbox) => outbox.put({ id, url, file, status }));
export const forget = (id) => ask((outbox) => outbox.delete(id));
export const kept = async () => (await ask((outbox) => outbox.getAll())) ?? [];

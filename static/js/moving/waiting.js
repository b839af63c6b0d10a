// All that can wait on a phone. A browser keeps it for one address, so none may be left behind.
import { count, ids } from "../away/storage.js";
import { one } from "../dom.js";
import { padsWithEdits } from "../pad/queue.js";
import { Store } from "../pad/store.js";
import { kept } from "../photos/outbox.js";

const LOOK_MS = 200;

export const journalsWithKits = () => ids("kits").catch(() => []);

export async function isAnythingWaiting() {
  return padsWithEdits().length > 0 || (await kept()).length > 0 || (await count("plays")) > 0;
}

/** It also renews the away page, whose old copy would not know to lead to the new address. */
export async function sendWhatWaits() {
  if (await count("kits"))
    await (await import("../away/sync/homecoming.js")).comeHome({ isEager: true, isLeaving: true });
  await Promise.all(padsWithEdits().map((/** @type {string} */ url) => new Store(url).flush()));
  while (one("#uploads [data-state=sending]")) await new Promise((resolve) => setTimeout(resolve, LOOK_MS));
}

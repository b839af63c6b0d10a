// What only HTTPS allows: keeping the screen awake, and a copy of the pad to reload offline.
import { one } from "../dom.js";

export function keepAwake() {
  let lock;
  async function hold() {
    if (document.hidden || lock?.released === false) return;
    lock = { released: false };
    lock = await navigator.wakeLock?.request("screen").catch(() => {});
  }
  // A hidden page loses its lock, and WebKit grants one only after a tap.
  for (const type of ["visibilitychange", "pointerup", "click"]) document.addEventListener(type, hold);
  hold();
}

export async function keepCopy(store) {
  if (!navigator.serviceWorker) return;
  const name = `tallynight-${store.state.release}`;
  const cache = await caches.open(name);
  const stateUrl = `${store.url}state/`;
  // The page's own state is as old as the copy of the page.
  const kept = await (await cache.match(stateUrl))?.json();
  if (kept?.lineup === store.state.lineup && kept.revision > store.state.revision) store.take(kept);

  let { revision } = store.state;
  store.addEventListener("change", () => {
    if (revision !== store.state.revision) cache.put(stateUrl, new Response(JSON.stringify(store.state)));
    ({ revision } = store.state);
  });
  copyPage(cache, name).catch(() => {}); // Offline, the copy that there is stays.
}

async function copyPage(cache, name) {
  const { worker, trophy } = one("#pad").dataset;
  await navigator.serviceWorker.register(worker);
  if (document.readyState !== "complete") await new Promise((loaded) => addEventListener("load", loaded));
  const files = performance.getEntriesByType("resource").map((entry) => new URL(entry.name).pathname);
  await cache.addAll([...new Set([trophy, ...files.filter((path) => /\.(css|js)$/.test(path))])]);
  await cache.add(new Request(location.pathname, { redirect: "error" }));
  // A phone that is set up for playing away has the picker's scripts too.
  const cards = (await caches.has("away")) && one("a[data-of-the-pad]");
  if (cards) await cache.add(new Request(cards.href, { redirect: "error" }));
  for (const other of await caches.keys()) if (![name, "away"].includes(other)) await caches.delete(other);
}

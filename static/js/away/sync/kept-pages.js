// Has the browser keep the away pages: in a service worker's cache on HTTPS, and otherwise in its own.
const PAGES = ["/start/", "/away/", "/away/pad/", "/away/cards/"];

/**
 * Files come before the pages that name them. A page that has not changed is not sent again.
 * @param {string[]} files
 */
export async function keepPages(files) {
  try {
    await navigator.serviceWorker?.register("/service-worker.js");
    const cache = await globalThis.caches?.open("away");
    /** @type {(path: string, how: RequestCache) => Promise<void>} */
    const keep = async (path, how) => {
      if (how === "default" && (await cache?.match(path, { ignoreVary: true }))) return;
      const response = await fetch(path, { cache: how, redirect: "error" });
      if (!response.ok) throw new Error(path);
      await (cache ? cache.put(path, response) : response.blob());
    };
    await Promise.all(files.map((path) => keep(path, "default")));
    await Promise.all(PAGES.map((path) => keep(path, "no-cache")));
    if (!cache && navigator.vendor.startsWith("Apple")) await Promise.all(PAGES.map(loadInFrame));
    for (const old of (await cache?.keys()) ?? []) {
      if (![...PAGES, ...files].includes(new URL(old.url).pathname)) await cache.delete(old);
    }
    return true;
  } catch {
    return false;
  }
}

/**
 * WebKit opens a page only from a cache entry that a page or a frame has loaded. No script runs in it.
 * @param {string} path
 */
async function loadInFrame(path) {
  const frame = Object.assign(document.createElement("iframe"), { hidden: true, src: path });
  frame.setAttribute("sandbox", "allow-same-origin");
  await new Promise((loaded) => {
    frame.onload = loaded;
    document.body.append(frame);
  });
  frame.remove();
}

/**
 * Whether the browser can give every page and file with no network. WebKit fetches what it lacks.
 * @param {string[]} files
 */
export async function arePagesKept(files) {
  /** @param {string} path */
  const isKept = async (path) =>
    (await globalThis.caches?.match(path, { ignoreVary: true })) ??
    (await fetch(path, { cache: "only-if-cached", mode: "same-origin" }).catch(() => null))?.ok;
  return (await Promise.all([...PAGES, ...files].map(isKept))).every(Boolean);
}

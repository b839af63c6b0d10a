// Answers from the cache only when the server cannot. Pages fill the cache: see js/pad/offline.js.
const PATIENCE_MS = 4000;

self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname } = new URL(request.url);
  if (pathname === "{% url 'signout' %}") event.respondWith(forgetEverything().then(() => fetch(request)));
  else if (request.method !== "GET") return;
  else if (request.mode === "navigate") event.respondWith(page(request, pathname));
  // A static file's name holds its hash, so a cached one is never out of date.
  else if (pathname.startsWith("{% get_static_prefix %}")) event.respondWith(cached(pathname).then((file) => file ?? fetch(request)));
});

const cached = (path) => caches.match(path, { ignoreVary: true });
const forgetEverything = async () => Promise.all((await caches.keys()).map((name) => caches.delete(name)));

async function page(request, pathname) {
  const copy = await cached(pathname);
  if (!copy) return pathname === "/" ? home(request) : fetch(request);
  const tooSlow = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const answer = await Promise.race([fetch(request).catch(() => undefined), tooSlow]);
  if (!answer || answer.status >= 500) return copy;
  if (!answer.ok) await forgetEverything(); // Signed out, or no longer let in.
  return answer;
}

// An installed app starts here, and has no address bar: offline, go to the pad last opened.
async function home(request) {
  const answer = await fetch(request).catch(() => undefined);
  if (answer?.status < 500) return answer;
  const [name] = await caches.keys();
  const copies = name ? await (await caches.open(name)).keys() : [];
  const pad = copies.findLast(({ url }) => url.endsWith("/pad/"));
  return pad ? Response.redirect(pad.url) : (answer ?? Response.error());
}

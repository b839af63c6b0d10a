// Answers from the cache only when the server cannot. Pages fill the cache: see js/pad/offline.js
// and js/away/sync/renewing.js.
const PATIENCE_MS = 4000;
const STILL_AT_THE_TABLE_MS = 6 * 3_600_000;
const AWAY = "{% url 'away' %}";
const START = "{% url 'icon_start' %}";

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
const padCaches = async () => (await caches.keys()).filter((name) => name !== "away");
const tooSlow = () => new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));

async function page(request, pathname) {
  const copy = await cached(pathname);
  if (!copy) return ["/", START].includes(pathname) ? home(request) : fetch(request).catch(async () => (await away()) ?? Response.error());
  if (pathname === START && (await lastPad())?.isUnderWay) return Response.redirect("/");
  if (pathname === START || pathname.startsWith(AWAY)) return copy;
  const answer = await Promise.race([fetch(request).catch(() => undefined), tooSlow()]);
  if (!answer || answer.status >= 500) return copy;
  if (!answer.ok) await Promise.all((await padCaches()).map((name) => caches.delete(name))); // Signed out, or no longer let in.
  return answer;
}

// With no server, it goes back to the pad that is under way, or else to the away page.
async function home(request) {
  const asking = fetch(request).catch(() => undefined);
  const answer = await Promise.race([asking, tooSlow()]);
  if (answer?.status < 500) return answer;
  const [pad, awayPage] = [await lastPad(), await away()];
  const goesOn = pad?.isUnderWay && pad.url !== request.referrer;
  if (pad && (goesOn || !awayPage)) return Response.redirect(pad.url);
  return awayPage ?? (await asking) ?? Response.error();
}

const away = async () => (await cached(AWAY)) && Response.redirect(AWAY);

async function lastPad() {
  const [name] = await padCaches();
  const copies = name ? await (await caches.open(name)).keys() : [];
  const { url } = copies.findLast(({ url }) => url.endsWith("/pad/")) ?? {};
  if (!url) return null;
  const age = Date.now() - Date.parse((await cached(url)).headers.get("Date"));
  const state = await (await cached(`${url}state/`))?.json();
  return { url, isUnderWay: age < STILL_AT_THE_TABLE_MS && state?.isOpen !== false };
}

// Keeps an open pad up to date by its stream. While that is down it polls: often while the pad is
// in use, seldom when idle, never when hidden.
import { follow } from "../live.js";

const BUSY_MS = 300;
const IDLE_MS = 3000;
const IDLE_AFTER_MS = 120_000;

export function keepCurrent(store) {
  let [revision, changedAt] = [store.state.revision, Date.now()];
  let timer;
  let isAsking = false;
  const stream = follow(`${store.url}stream/`, hear, poll);

  function hear(state) {
    store.connection = "online";
    store.take(state);
    if (store.isCutOff) store.flush();
  }

  function schedule(startedAt) {
    if (store.state.revision !== revision) [revision, changedAt] = [store.state.revision, Date.now()];
    const isBusy = Date.now() - changedAt < IDLE_AFTER_MS && store.connection === "online";
    clearTimeout(timer);
    timer = setTimeout(poll, (isBusy ? BUSY_MS : IDLE_MS) - (Date.now() - startedAt));
  }

  async function poll() {
    if (document.hidden || isAsking || (stream.isLive && store.connection === "online")) return;
    const startedAt = Date.now();
    isAsking = true;
    await store.refresh();
    isAsking = false;
    schedule(startedAt);
  }

  function catchUp() {
    if (document.hidden) return;
    store.take(store.state); // Another tab may have changed the queue.
    poll();
    store.flush();
  }

  // This phone's own edit ends an idle spell at once.
  store.addEventListener("change", () => (store.state.revision !== revision || (stream.isLive && store.connection !== "online")) && !isAsking && schedule(Date.now()));
  document.addEventListener("visibilitychange", catchUp);
  window.addEventListener("pageshow", ({ persisted }) => persisted && catchUp());
  window.addEventListener("storage", ({ key }) => key === store.queue.storageKey && store.take(store.state));
  schedule(Date.now());
}

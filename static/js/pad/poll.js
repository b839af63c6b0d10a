// Keeps an open pad up to date: often while it is in use, seldom when idle, never when hidden.
const BUSY_MS = 300;
const IDLE_MS = 3000;
const IDLE_AFTER_MS = 120_000;

export function keepCurrent(store) {
  let [revision, changedAt] = [store.state.revision, Date.now()];
  let timer;
  let isAsking = false;

  function schedule(startedAt) {
    if (store.state.revision !== revision) [revision, changedAt] = [store.state.revision, Date.now()];
    const isBusy = Date.now() - changedAt < IDLE_AFTER_MS && store.connection === "online";
    clearTimeout(timer);
    timer = setTimeout(poll, (isBusy ? BUSY_MS : IDLE_MS) - (Date.now() - startedAt));
  }

  async function poll() {
    if (document.hidden || isAsking) return;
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
  store.addEventListener("change", () => store.state.revision !== revision && !isAsking && schedule(Date.now()));
  document.addEventListener("visibilitychange", catchUp);
  window.addEventListener("pageshow", catchUp);
  window.addEventListener("storage", ({ key }) => key === store.queue.storageKey && store.take(store.state));
  schedule(Date.now());
}

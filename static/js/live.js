// Holds a stream open while the page is in view. A browser allows few connections to one server.
const FIRST_EVENT_MS = 3000;
const SILENCE_MS = 40_000; // The server pings far more often.
const RETRY_MS = 2000;
const LONGEST_RETRY_MS = 60_000;

/**
 * @param {string} url
 * @param {(state: any) => void} take Is given each state that the server sends.
 * @param {() => void} lose Is called when the stream fails or says nothing, as behind some proxies.
 * @returns {{isLive: boolean}}
 */
export function follow(url, take, lose) {
  const stream = { isLive: false };
  /** @type {EventSource | undefined} */
  let source;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  let retryMs = RETRY_MS;

  /** @param {() => void} action @param {number} delay */
  function next(action, delay) {
    clearTimeout(timer);
    timer = setTimeout(action, delay);
  }

  function close() {
    clearTimeout(timer);
    source?.close();
    stream.isLive = false;
  }

  function fail() {
    close();
    next(open, retryMs);
    retryMs = Math.min(retryMs * 1.5, LONGEST_RETRY_MS);
    lose();
  }

  function open() {
    close();
    if (document.hidden) return;
    source = new EventSource(url);
    source.onerror = fail;
    source.addEventListener("ping", () => next(fail, SILENCE_MS));
    source.onmessage = ({ data }) => {
      stream.isLive = true;
      retryMs = RETRY_MS;
      next(fail, SILENCE_MS);
      take(JSON.parse(data));
    };
    next(fail, FIRST_EVENT_MS);
  }

  document.addEventListener("visibilitychange", open);
  addEventListener("pageshow", ({ persisted }) => persisted && open());
  addEventListener("pagehide", close);
  open();
  return stream;
}

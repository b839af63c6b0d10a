import { request } from "./http.js";
import { follow } from "./live.js";

const POLL_MS = 2000;

/**
 * Follows a stream and, while that is down, polls the route that it stands for.
 * @param {string} streamUrl
 * @param {string} pollUrl
 * @param {(state: any) => void} take
 */
export function watch(streamUrl, pollUrl, take) {
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;

  async function poll() {
    if (stream.isLive || document.hidden) return;
    const { answer } = await request(pollUrl);
    if (answer) take(answer);
    clearTimeout(timer);
    timer = setTimeout(poll, POLL_MS);
  }

  const stream = follow(streamUrl, take, poll);
}

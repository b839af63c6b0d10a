// With the wifi gone, the way between a pad and its cards would end on the browser's error page.
import { on } from "../dom.js";
import { say } from "../words.js";
import { mention } from "./finish.js";

/** @param {any} store */
export function guardLinks(store) {
  on(
    "click",
    "a[data-of-the-pad], .pad:has(.picker) .back",
    async (/** @type {any} */ { href }, /** @type {Event} */ event) => {
      if (store.connection !== "offline") return;
      event.preventDefault();
      if (await globalThis.caches?.match(href, { ignoreVary: true })) location.assign(href);
      else mention(say("page-out-of-reach"));
    },
  );
}

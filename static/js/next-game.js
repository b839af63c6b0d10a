// Someone who came by the guest link is led from a finished game to the next one.
import { watch } from "./watch.js";

/** @param {HTMLElement} notice */
function lead(notice) {
  const url = notice.dataset.nextGame ?? "";
  watch(`${url}stream/`, url, (answer) => {
    notice.hidden = !answer.url;
    notice.querySelector("a")?.setAttribute("href", answer.url ?? "");
  });
}

const notice = document.querySelector("[data-next-game]");
if (notice instanceof HTMLElement && notice.parentElement) {
  // On a pad, it is in the tray that shows once the game is over.
  const tray = notice.parentElement;
  const observer = new MutationObserver(begin);
  function begin() {
    if (tray.hidden) return;
    observer.disconnect();
    lead(/** @type {HTMLElement} */ (notice));
  }
  observer.observe(tray, { attributeFilter: ["hidden"] });
  begin();
}

// Sends a form without leaving its page, so that what was typed outlasts a lost connection.
import { one } from "./dom.js";
import { request } from "./http.js";
import { say } from "./words.js";

const TYPED = "textarea, select, input:not([type=hidden])";
// A refused form is sent twice, which a password's limit would count, and a file would make slow.
// A form whose answer is a page, and no redirect, says so itself.
const SENT_ONCE = "[type=password], [type=file], [data-sent-once]";
const SLOW_MS = 2000;

let isLeftToTheBrowser = false;

/** @param {string} words */
export const sayFailure = (words) => (one("#failure").textContent = words);

export const sayUnreachable = () => sayFailure(say("server-gone"));

/** @param {string} html The server's error page, or a gateway's. */
export function sayProblemIn(html) {
  const page = new DOMParser().parseFromString(html, "text/html");
  sayFailure(one("[data-problem]", page)?.textContent ?? say("server-gone"));
}

/** @type {(form: HTMLFormElement, button: HTMLButtonElement | null) => Promise<void>} */
async function send(form, button) {
  const action = new URL(button?.getAttribute("formaction") ?? form.getAttribute("action") ?? "", location.href);
  const body = new FormData(form);
  if (button?.name) body.append(button.name, button.value);
  // On another network a request can hang for minutes, but the server may also just be busy.
  let isWaiting = true;
  setTimeout(async () => {
    if (isWaiting && (await request("/health/")).connection === "offline" && isWaiting) sayUnreachable();
  }, SLOW_MS);
  const options = { method: "POST", body, headers: { "X-Redirect-By-Script": "1" } };
  const response = await fetch(action, options).catch(() => null);
  isWaiting = false;
  const next = response?.headers.get("Location");
  if (!response) sayUnreachable();
  else if (next) goTo(new URL(next.includes("#") ? next : next + action.hash, action));
  else if (response.status >= 500) sayProblemIn(await response.text().catch(() => ""));
  else {
    // Nothing was done. The browser asks again, and so shows the form with its errors as a page.
    isLeftToTheBrowser = true;
    form.requestSubmit(button?.isConnected ? button : null);
    isLeftToTheBrowser = false;
  }
}

/** @param {URL} url */
function goTo(url) {
  const wouldOnlyScroll = url.hash && url.pathname === location.pathname && url.search === location.search;
  location.assign(url);
  if (wouldOnlyScroll) location.reload();
}

// On the window, so that any script that sends a form itself has had its turn.
addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  const isTypedIn = form.method === "post" && form.querySelector(TYPED) && !form.querySelector(SENT_ONCE);
  if (!isTypedIn || event.defaultPrevented || isLeftToTheBrowser) return;
  event.preventDefault();
  send(form, /** @type {HTMLButtonElement | null} */ (event.submitter));
});

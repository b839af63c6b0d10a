// Sends the form without leaving its page, so that the phone is cleared only once the account has gone.
import { clear } from "./away/storage.js";
import { warnsFirst } from "./away/sync/watch.js";
import { on, one } from "./dom.js";
import { sayProblemIn, sayUnreachable } from "./forms.js";

const FORM = "[data-erases-account]";

/** @type {(form: HTMLFormElement, response: Response) => Promise<void>} */
async function showRefusal(form, response) {
  const html = await response.text();
  const refused = one(FORM, new DOMParser().parseFromString(html, "text/html"));
  if (refused) {
    // If the form were sent again, the limit on wrong passwords would count this one twice.
    form.replaceChildren(...refused.children);
    one("[type=password]", form).focus();
  } else if (response.status >= 500) sayProblemIn(html);
  else form.submit(); // The answer is another page, which says why.
}

on("submit", FORM, async (/** @type {HTMLFormElement} */ form, /** @type {SubmitEvent} */ event) => {
  event.preventDefault();
  if (await warnsFirst(event)) return;
  one("#signing-out").close();
  const options = { method: "POST", body: new FormData(form), headers: { "X-Redirect-By-Script": "1" } };
  const response = await fetch(location.href, options).catch(() => null);
  if (!response) return sayUnreachable();
  const next = response.headers.get("Location");
  if (!next) return showRefusal(form, response);
  // A lapsed sign-in leads to the same page, but with the way back here.
  if (next === form.dataset.erasesAccount) await clear().catch(() => {});
  location.assign(next);
});

// The phone is cleared as this form is sent, so the server is first asked whether it will accept it.
import { one } from "./dom.js";
import { sayUnreachable } from "./forms.js";

const WILL_ACCEPT = 204;

/** @type {HTMLFormElement | null} */
const form = one("[data-erases-account]");
let isChecked = false;

/** @type {(form: HTMLFormElement, html: string) => void} */
function showRefusal(form, html) {
  const refused = one("[data-erases-account]", new DOMParser().parseFromString(html, "text/html"));
  if (!refused) {
    form.submit(); // The answer is another page, which says why.
    return;
  }
  // If the form were sent again, the limit on wrong passwords would count this one twice.
  form.replaceChildren(...refused.children);
  one("[type=password]", form).focus();
}

form?.addEventListener("submit", async (event) => {
  if (isChecked) return;
  event.preventDefault();
  event.stopPropagation();
  const body = new FormData(form);
  body.append("check", "");
  const response = await fetch(location.href, { method: "POST", body }).catch(() => null);
  if (!response) return sayUnreachable();
  if (response.status !== WILL_ACCEPT) return showRefusal(form, await response.text().catch(() => ""));
  isChecked = true;
  form.requestSubmit(event.submitter);
  isChecked = false;
});

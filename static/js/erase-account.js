// The phone is cleared as this form is sent, so the server is first asked whether it will accept it.
import { one } from "./dom.js";
import { sayUnreachable } from "./forms.js";

const WILL_ACCEPT = 204;

/** @type {HTMLFormElement | null} */
const form = one("[data-erases-account]");
let isChecked = false;

form?.addEventListener("submit", async (event) => {
  if (isChecked) return;
  event.preventDefault();
  event.stopPropagation();
  const body = new FormData(form);
  body.append("check", "");
  const response = await fetch(location.href, { method: "POST", body }).catch(() => null);
  if (!response) return sayUnreachable();
  if (response.status !== WILL_ACCEPT) return form.submit(); // The page that comes back says why.
  isChecked = true;
  form.requestSubmit(event.submitter);
  isChecked = false;
});

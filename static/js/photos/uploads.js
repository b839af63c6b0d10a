// Sends photos one at a time, each with its own progress, from whichever page is open.
// The server knows a file that it already has, so sending one twice is harmless.
import { fromTemplate, on, one } from "../dom.js";
import { csrfToken } from "../http.js";
import { say } from "../words.js";
import { forget, hold, keep, kept } from "./outbox.js";

const list = one("#uploads");
const unkept = new Set();
let line = Promise.resolve();

on("change", "input[data-upload]", (input) => {
  const limit = Number(list.dataset.mostBytes);
  for (const file of input.files) {
    if (file.size > limit) show(addRow(), "refused", say("photo-large", { name: file.name, most: limit / 1e6 }));
    else upload(input.dataset.upload, file, keep(input.dataset.upload, file));
  }
  input.value = "";
});

window.addEventListener("beforeunload", (event) => unkept.size && event.preventDefault());
if (list) kept().then((photos) => photos.forEach(({ id, url, file, status }) => upload(url, file, Promise.resolve(id), status)));

function whyNot(status, { name }) {
  if (status === 500) return say("photo-failed", { name });
  // A request from someone who is signed out ends at the sign-in page.
  if ([200, 403].includes(status)) return say("photo-signed-out", { name });
  return say(`photo-${status}`, { name }) || say("photo-unsent", { name });
}

function upload(url, file, storing, heldBy) {
  const row = addRow();
  unkept.add(row);
  storing.then((id) => id && unkept.delete(row));

  async function settle() {
    unkept.delete(row);
    await forget(await storing);
  }

  function send() {
    show(row, "sending", file.name);
    line = line.then(async () => {
      const { status, response } = await post(url, file, one("progress", row));
      if ([413, 500].includes(status) && (await storing)) await hold(await storing, url, file, status);
      if (![201, 400, 404].includes(status)) return show(row, "retry", whyNot(status, file));
      await settle();
      if (status !== 201) return show(row, "refused", response?.error ?? say("photo-homeless", file));
      row.remove();
      document.body.dispatchEvent(new Event("photo-added"));
    });
  }

  one("[data-retry]", row).addEventListener("click", send);
  one("[data-dismiss]", row).addEventListener("click", settle);
  if (heldBy) show(row, "retry", whyNot(heldBy, file));
  else send();
}

function addRow() {
  const row = list.appendChild(fromTemplate("upload-template"));
  one("[data-dismiss]", row).addEventListener("click", () => row.remove());
  return row;
}

function show(row, state, words) {
  row.dataset.state = state;
  one("[data-name]", row).textContent = words;
}

// fetch() cannot report how much has been sent.
function post(url, file, progress) {
  const body = new FormData();
  body.append("photo", file);
  const xhr = new XMLHttpRequest();
  xhr.open("POST", url);
  xhr.responseType = "json";
  xhr.setRequestHeader("X-CSRFToken", csrfToken());
  xhr.upload.onprogress = ({ loaded, total }) => (progress.value = loaded / total);
  return new Promise((resolve) => {
    xhr.onloadend = () => resolve(xhr);
    xhr.send(body);
  });
}

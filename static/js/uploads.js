// Sends photos one at a time, each with its own progress, and keeps a failed one to try again.
import { fromTemplate, on, one } from "./dom.js";
import { csrfToken } from "./http.js";

let line = Promise.resolve();
let unfinished = 0;

on("change", "input[data-upload]", (input) => {
  for (const file of input.files) {
    const row = fromTemplate("upload-template");
    one("[data-name]", row).textContent = file.name;
    one("#uploads").append(row);
    const send = () => enqueue(input.dataset.upload, file, row);
    one("[data-retry]", row).addEventListener("click", send);

    const limit = Number(one("#uploads").dataset.mostBytes);
    if (file.size > limit) fail(row, `${file.name} is larger than ${limit / 1e6} MB.`);
    else send();
  }
  input.value = "";
});

window.addEventListener("beforeunload", (event) => unfinished && event.preventDefault());

function enqueue(url, file, row) {
  row.dataset.state = "sending";
  one("[data-name]", row).textContent = file.name;
  unfinished += 1;
  line = line.then(async () => {
    const { status, response } = await post(url, file, one("progress", row));
    unfinished -= 1;
    if (status === 201) {
      row.remove();
      document.body.dispatchEvent(new Event("photo-added"));
    } else if (response?.error) {
      fail(row, response.error);
    } else {
      fail(row, `${file.name} did not reach the server.`, "retry");
    }
  });
}

function fail(row, message, state = "refused") {
  row.dataset.state = state;
  one("[data-name]", row).textContent = message;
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

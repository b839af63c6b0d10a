// Moves a member's phone from the server's IP address to its name, if the phone can find that.
import { clear } from "../away/storage.js";
import { isOwnServer } from "../away/sync/proof.js";
import { all, one } from "../dom.js";
import { request } from "../http.js";
import { say } from "../words.js";
import { decline, hasDeclined, markMoved, movedTo } from "./mark.js";
import { isAnythingWaiting, journalsWithKits, sendWhatWaits } from "./waiting.js";

const notice = one("#moving");
const { origin, path, when } = notice.dataset;

let isBusyHere = false;
for (const type of ["keydown", "submit"]) addEventListener(type, () => (isBusyHere = true), { capture: true });

async function findsTheName() {
  const challenge = crypto.getRandomValues(new Uint32Array(2)).join("");
  const { answer } = await request(`/away/proof/?challenge=${challenge}`);
  return Boolean(answer) && isOwnServer({ challenge, proof: answer.proof }, origin);
}

/** A phone that keeps anything here signs in here, and is then offered the move. */
async function moveBeforeSigningIn() {
  const keepsSomething = (await isAnythingWaiting()) || (await journalsWithKits()).length;
  if (keepsSomething || !(await findsTheName()) || isBusyHere) return;
  markMoved(origin);
  location.replace(origin + path);
}

/** @returns {Promise<string | undefined>} The name of the sentence that says why it stayed, if it did. */
async function moveSignedIn() {
  await sendWhatWaits();
  const { answer } = await request("/account/move/", {});
  if (!answer || !(await findsTheName())) return "server-gone";
  if (await isAnythingWaiting()) return "still-waits";
  const journals = await journalsWithKits();
  // With no kit, the away page of this address can start no play.
  if (journals.length) await clear(["kits", "pads"]);
  markMoved(origin);
  location.replace(answer.url + (journals.length ? `#away=${journals.join(",")}` : ""));
}

async function offer() {
  if (!(await findsTheName())) return;
  const [words, buttons] = [one("p", notice), all("button", notice)];
  one("[value=stay]", notice).addEventListener("click", () => {
    decline();
    notice.remove();
  });
  one("[value=move]", notice).addEventListener("click", async () => {
    for (const button of buttons) button.disabled = true;
    words.textContent = say("sending-first");
    const why = await moveSignedIn().catch(() => "still-waits");
    if (!why) return;
    words.textContent = say(why);
    for (const button of buttons) button.disabled = false;
  });
  notice.hidden = false;
}

if (when === "at-once" || (when === "if-moved-before" && movedTo())) await moveBeforeSigningIn();
else if (when !== "if-moved-before") {
  markMoved(""); // It is signed in here, as after a day on which the name could not be found.
  if (when === "if-chosen" || !hasDeclined()) await offer();
}

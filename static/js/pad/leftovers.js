// Any page sends the edits that a closed pad left behind, and points to those that need a decision.
import { fromTemplate, one } from "../dom.js";
import { padsWithEdits } from "./queue.js";
import { Store } from "./store.js";

for (const url of one("#unsent-template") ? padsWithEdits() : []) {
  const store = new Store(url);
  const notice = fromTemplate("unsent-template");
  one("a", notice).href = url;
  store.addEventListener("change", () => store.queue.read().length || notice.remove());
  store.flush().then(() => store.queue.read().length && one("main").prepend(notice));
}

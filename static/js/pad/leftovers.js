// Any page sends the edits that a closed pad left behind, and points to those that need a decision.
import { all, fromTemplate, inWords, one, setText } from "../dom.js";
import { swapMarks } from "../words.js";
import { padsWithEdits } from "./queue.js";
import { Store } from "./store.js";

for (const url of one("#unsent-template") ? padsWithEdits() : []) {
  const store = new Store(url);
  const notice = fromTemplate("unsent-template");
  one("a", notice).href = url;
  one("button", notice).addEventListener("click", () => store.discardAll());
  store.addEventListener("change", () => {
    const edits = store.queue.read();
    if (!edits.length) return notice.remove();
    for (const part of all("[data-for]", notice)) part.hidden = !part.dataset.for.split(" ").includes(store.isShutOut ? store.connection : "open");
    setText(one("[data-texts]", notice), inWords([...new Set(edits.map(({ key }) => key))].map(store.text).filter(Boolean).slice(0, 8).map(swapMarks)));
  });
  store.flush().then(() => store.queue.read().length && one("main").prepend(notice));
}

// Finishes the game, once everything that was typed is on the server.
import { inWords, on, one, setText } from "../dom.js";

export function listenToFinish(sheet, editor) {
  const { store } = sheet;
  const say = (words) => setText(one("#finish-problem"), words);

  async function obstacle() {
    const unreadable = editor && sheet.columns().find((column) => column.unreadable)?.unreadable;
    if (unreadable) {
      editor.reveal(unreadable.key);
      return `Mend ${sheet.describe(unreadable.key)} to finish.`;
    }
    await store.flush();
    const waiting = [...new Set(store.waiting().map(({ key }) => sheet.describe(key)))];
    if (waiting.length) return `Waiting to send ${inWords(waiting)}. Finish when the server is back.`;
    if (store.held().length) return "Decide about the edits that were not saved, then finish.";
  }

  // The co-op buttons carry the result as their value, so that one tap records it and finishes.
  on("click", "[data-finish]", async ({ value }) => {
    if (value) store.write("pad:winners", value);
    const problem = await obstacle();
    if (problem) return say(problem);
    const answer = await store.ask(store.urls.finishUrl, {});
    if (answer?.url) location.replace(answer.url);
    else say(answer?.message ?? "The server cannot be reached. The scores are saved; finish when it is back.");
  });

  let seen = store.revision;
  store.addEventListener("change", () => {
    if (store.revision !== seen) say("");
    seen = store.revision;
  });
}

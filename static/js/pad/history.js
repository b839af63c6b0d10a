// Who changed what. Undoing is an ordinary edit, so it is itself in the history.
import { fromTemplate, inWords, on, one, setText } from "../dom.js";
import { LOCALE, say, swapMarks } from "../words.js";

const putBack = (key, text) => [/^[^a-z]{1,9}$/i.test(text) && !key.startsWith("pad:") ? say("use-text", { text: swapMarks(text) }) : say("use-this"), text];

export function listenToHistory(sheet) {
  const { store } = sheet;

  on("click", "[data-opens=history]", async () => {
    const list = one("#history ol");
    list.replaceChildren();
    await store.flush();
    const answer = await store.ask("history/");
    const why = !answer ? say("no-history") : answer.entries.length ? "" : say("no-edits");
    setText(one("#history .hint"), store.isShutOut ? say("shut-out") : why);
    list.append(...(answer?.entries ?? []).map(drawEntry));
  });

  // A grid's names are too many to quote twice, so only the difference is told.
  function listChange(key, before, after) {
    const [old, now] = [before, after].map((text) => sheet.listed(key, text));
    // While no rows are chosen, all of them are in play.
    if (key === "pad:rows") for (const names of [old, now]) if (!names.length) names.push(...sheet.rows.map((row) => sheet.label(row)));
    if (!old) return "";
    const differences = { "put-in": now.filter((name) => !old.includes(name)), "taken-out": old.filter((name) => !now.includes(name)) };
    const sentences = Object.entries(differences).map(([sentence, names]) => names.length && say(sentence, { names: inWords(names) }));
    return sentences.filter(Boolean).join(" ") || say("rearranged");
  }

  function drawEntry({ key, author, outcome, before, after, at }) {
    const entry = fromTemplate("entry-template");
    const wasApplied = outcome === "applied";
    const time = new Date(at).toLocaleTimeString(LOCALE, { timeStyle: "short" });
    one("strong", entry).textContent = sheet.describe(key);
    one("p", entry).textContent = (wasApplied && listChange(key, before, after)) || say(wasApplied ? "changed" : "not-applied", { before: sheet.quote(key, before), after: sheet.quote(key, after) });
    one("small", entry).textContent = say("signed", { name: sheet.nameOf(author), time });

    const [label, text] = wasApplied && store.text(key) === after ? [one("button", entry).textContent, before] : putBack(key, after || before);
    const button = Object.assign(one("button", entry), { textContent: label, hidden: !store.isOpen || text === store.text(key) });
    const shown = store.text(key);
    button.addEventListener("click", () => store.undo(key, text, shown));
    return entry;
  }
}

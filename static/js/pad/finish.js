import { inWords, one, setText } from "../dom.js";
import { say } from "../words.js";
import { takeLastLook } from "./finishing/last-look.js";

/** Says what stands in the way of finishing, until the pad next changes. */
export const mention = (words) => setText(one("#finish-problem"), words);

/** Finishes the game, once everything that was typed is on the server. It goes on to `nextUrl`, or else the result. */
export async function finish(sheet, nextUrl) {
  const { store } = sheet;
  await store.flush();
  if (store.isShutOut && store.waiting().length) return mention(say("shut-out"));
  const waiting = [...new Set(store.waiting().map(({ key }) => sheet.describe(key)))];
  if (waiting.length) return mention(store.whyNotSaved ?? say("unsent", { cells: inWords(waiting) }));
  if (store.held().length) return mention(say("undecided"));
  // Another phone may have typed something that this one has yet to hear of.
  await store.refresh();
  if (store.connection !== "online") return mention(say(store.isShutOut ? "shut-out" : "unreached"));
  if (!(await takeLastLook(sheet))) return;
  const answer = await store.ask("finish/", {});
  if (answer?.url) location.replace(nextUrl ?? answer.url);
  else if (store.isShutOut) mention(say("shut-out"));
  else mention(answer?.message ?? store.whyNotSaved ?? say("unreached"));
}

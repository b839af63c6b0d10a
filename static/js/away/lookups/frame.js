// What each look-up has: a word on how old it is.
import { one } from "../../dom.js";
import { filled } from "../../filling.js";
import { LOCALE, say } from "../../words.js";
import { shortDay } from "../plays.js";

const DAY_MS = 86_400_000;

/** @param {Date} moment */
const midnightBefore = (moment) => moment.setHours(0, 0, 0, 0);

/** @type {(template: string, journal: import("../journal.js").Journal, texts?: Record<string, string>) => any} */
export function lookup(template, { kit, plays }, texts) {
  const days = Math.round((midnightBefore(new Date(kit.renewedAt)) - midnightBefore(new Date())) / DAY_MS);
  const ago = new Intl.RelativeTimeFormat(LOCALE, { numeric: "auto" }).format(Math.min(days, 0), "day");
  const view = filled(template, texts);
  const age = [say("last-home", { date: shortDay(kit.renewedAt), ago }), plays.length ? say("not-counted") : ""];
  one("[data-age]", view).textContent = age.join(" ");
  return view;
}

/** @type {(link: any, game: string | null) => Element} */
export function leadingTo(link, game) {
  if (game) link.href = `#about=${game}`;
  else link.removeAttribute("href");
  return link;
}

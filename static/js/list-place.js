// Back, and a page's own arrow, return to the same search and the same place in a long list.
import { on, one } from "./dom.js";
import { recall, remember } from "./tab-memory.js";

const here = new URL(location.href);
let pages = Number(here.searchParams.get("pages")) || 1;

on("htmx:beforeOnLoad", ".more", () => {
  pages += 1;
});

on("click", "[data-list] > [id] a", (/** @type {HTMLAnchorElement} */ link) => {
  if (pages > 1) here.searchParams.set("pages", String(pages));
  history.replaceState(history.state, "", here);
  remember("list", { from: `${here.href.split("#")[0]}#${link.closest("[id]")?.id}`, to: link.pathname });
});

const list = recall("list");
const arrow = one("a.back");
if (arrow && list?.to === location.pathname && new URL(list.from).pathname === arrow.pathname) arrow.href = list.from;

// Shows the page's photos full screen. Swiping is the browser's own scrolling, snapped to each.
import { all, on, one, setText } from "../dom.js";
import { say } from "../words.js";

const viewer = one("#viewer");
const strip = one("#viewer .strip");
let prints = [];

const current = () => Math.round(strip.scrollLeft / strip.clientWidth);
const showPhoto = (index) => strip.scrollTo({ left: index * strip.clientWidth });

on("click", "a[data-large]", (print, event) => {
  event.preventDefault();
  prints = all("a[data-large]");
  strip.replaceChildren(
    ...prints.map((each) => Object.assign(new Image(), { loading: "lazy", src: each.dataset.large, alt: each.textContent.trim() || say("viewer-photo") })),
  );
  viewer.showModal();
  history.pushState("viewing", ""); // So that Back closes the viewer, not the page.
  showPhoto(prints.indexOf(print));
  describe();
});

on("click", "#viewer [data-step]", ({ dataset }) => showPhoto(current() + Number(dataset.step)));
on("keydown", "#viewer", (_, event) => {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!step) return;
  event.preventDefault();
  showPhoto(current() + step);
});
viewer?.addEventListener("close", () => history.state === "viewing" && history.back());
window.addEventListener("popstate", () => viewer?.close());
strip?.addEventListener("scroll", describe);

function describe() {
  const print = prints[current()];
  if (!print) return;
  setText(one("[data-caption]", viewer), print.textContent.trim());
  setText(one("[data-count]", viewer), say("viewer-count", { number: current() + 1, total: prints.length }));
  one("[data-edit]", viewer).href = print.href;
}

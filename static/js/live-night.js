// Draws a night's page again when a game starts or ends, or anything else on it changes.
import { watch } from "./watch.js";

const night = () => /** @type {HTMLElement} */ (document.getElementById("night"));
const url = night().dataset.night;

watch(`${url}stream/`, `${url}state/`, ({ version }) => {
  if (version === night().dataset.version) return;
  const { htmx } = /** @type {any} */ (window);
  htmx.ajax("GET", url, { target: "#night", select: "#night", swap: "outerHTML" });
});

import { isolated } from "./isolation.js";
import { LOCALE } from "./words.js";

export const one = (selector, root = document) => root.querySelector(selector);
export const all = (selector, root = document) => [...root.querySelectorAll(selector)];

export const fromTemplate = (id) => document.getElementById(id).content.firstElementChild.cloneNode(true);

/** Leaves equal text alone, so that screen readers do not announce it again. */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** Setting `hidden` again would have the browser work out the element's style again. */
export const setHidden = (element, isHidden) => element.toggleAttribute("hidden", Boolean(isHidden));

/** Listens for an event on every element, now or later, that matches the selector. */
export function on(type, selector, listener) {
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) listener(element, event);
  });
}

on("click", "[data-opens]", ({ dataset }) => document.getElementById(dataset.opens).showModal());

// A link that is shown to be copied.
on("click", "[readonly]", (field) => field.select());

export const inWords = (names) => new Intl.ListFormat(LOCALE).format(names.map(isolated));

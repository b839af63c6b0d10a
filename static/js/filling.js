// Filling in the page's templates.
import { all, fromTemplate, one } from "./dom.js";
import { isolated } from "./isolation.js";

/**
 * A copy of a template, with each text in its `data-text=NAME`.
 * @param {string} id
 * @param {Record<string, string>} [texts]
 * @returns {any}
 */
export function filled(id, texts = {}) {
  const copy = fromTemplate(id);
  for (const place of all("[data-text]", copy)) place.textContent = isolated(String(texts[place.dataset.text] ?? ""));
  return copy;
}

/**
 * Takes out each `data-if=NAME` whose fact is not so. A template that stays gives way to its content.
 * @param {any} root
 * @param {Record<string, unknown>} facts
 */
export function keepOnly(root, facts) {
  for (const part of all("[data-if]", root)) {
    if (!facts[part.dataset.if]) part.remove();
    else if (part.content) part.replaceWith(part.content);
    else delete part.dataset.if; // It may become part of a view that has other facts.
  }
}

/** @type {(root: any, name: string, colour?: string) => void} */
export function drawAvatar(root, name, colour = "grey") {
  const avatar = one(".avatar", root);
  if (!avatar) return;
  avatar.className = `avatar hue-${colour}`;
  avatar.dataset.initial = (name.match(/[\p{L}\p{N}]/u)?.[0] ?? [...name][0]).toUpperCase();
}

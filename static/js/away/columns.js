// Gives a part of the page a column for each side.
import { all } from "../dom.js";
import { drawAvatar } from "../filling.js";

/**
 * The server drew one model column. Repeats each part of it for every side.
 * @param {any} root
 * @param {{key: string, name: string, colour: string}[]} sides
 */
export function repeatColumns(root, sides) {
  for (const template of all("template", root)) repeatColumns(template.content, sides);
  for (const model of all("[data-column]:not([data-column] *)", root)) {
    model.replaceWith(...sides.map((side) => columnFor(model.cloneNode(true), side)));
  }
}

/** @type {(part: any, side: {key: string, name: string, colour: string}) => Element} */
function columnFor(part, { key, name, colour }) {
  for (const element of [part, ...all("*", part)]) {
    for (const attribute of element.attributes) attribute.value = attribute.value.replace(/^SIDE\b/, key);
    element.classList.replace("hue-COLOUR", `hue-${colour}`);
    if (!element.children.length && element.textContent === "NAME") element.textContent = name;
  }
  drawAvatar(part, name, colour);
  return part;
}

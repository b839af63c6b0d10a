// A formula with its numbers filled in, and only the branches taken.
import { display } from "../pad/sums.js";
import { swapMarks } from "../words.js";
import { FormulaFailed } from "./evaluating.js";
import { compare, toCell } from "./fractions.js";
import { ACROSS, ZERO } from "./functions.js";

/** @typedef {import("./evaluating.js").Tree} Tree */

/** @type {Record<string, string>} */
const SIGNS = { "-": "−", "*": "×", "/": "÷" };
const OWN_VALUE = ["row", "points", "number", "round", "players", "started", "blank", "has()", "shared()", "abs()"];
const COMMA = swapMarks(".") === "," ? "; " : ", ";

/** @param {import("./fractions.js").Fraction} value */
const number = (value) => display(toCell(value));

/**
 * @param {import("./evaluating.js").Round} table
 * @param {Tree} whole
 * @param {number} at
 * @param {Record<string, string>} [words]
 */
export function working(table, whole, at, words = {}) {
  /** @type {(english: string, values: Record<string, string>) => string} */
  const worded = (english, values) => (words[english] ?? english).replace(/\{(\w+)\}/g, (_, blank) => values[blank]);

  /** @param {Tree} tree */
  const value = (tree) => number(table.value(tree, at));

  /** @type {(tree: Tree, isInner?: boolean) => string} */
  function shown(tree, isInner = false) {
    const [kind, ...parts] = tree;
    if (OWN_VALUE.includes(kind)) return value(tree);
    switch (kind) {
      case "note":
        return `${parts[1]}: ${shown(parts[0])}`;
      case "if()": {
        const branch = table.branch(tree, at);
        return shown(isInner && ["chain", "note", "not"].includes(branch[0]) ? ["group", branch] : branch, isInner);
      }
      case "chain":
        return parts
          .map((part, index) => (index % 2 ? (SIGNS[part] ?? words[part] ?? part) : shown(part, true)))
          .join(" ");
      case "bonus":
        return `${value(parts[0][1])} ${table.value(parts[0], at)[0] ? "≥" : "<"} ${value(parts[0][3])} → ${value(tree)}`;
      case "group":
        return `(${shown(parts[0])})`;
      case "negative":
        return `−${shown(parts[0], true)}`;
      case "not":
        return worded("not {value}", { value: shown(parts[0], true) });
      case "power": {
        const base = shown(parts[0], true);
        return (base.startsWith("−") ? `(${base})` : base) + "⁰¹²³⁴⁵⁶⁷⁸⁹"[parts[1][1]];
      }
    }
    const name = kind.replace("()", "");
    return worded(`${name.replace("_", " ")}({numbers})`, { numbers: shownArguments(name, tree) });
  }

  /** @type {(name: string, tree: Tree) => string} */
  function shownArguments(name, tree) {
    const [, ...parts] = tree;
    if (name === "lookup") return `${shown(parts[0])} → ${value(tree)}`;
    if (!ACROSS[name]) return parts.map((part) => shown(part)).join(COMMA);
    const results = table.across(parts[0]);
    const isOfAPlace = /^(rank|tied|majority)/.test(name);
    const others = results.flatMap((result, index) => (result && !(isOfAPlace && index === at) ? [result] : []));
    const listed = others.map(number).join(COMMA);
    if (!isOfAPlace) return listed;
    const own = results[at] ?? ZERO;
    const [ahead, tied] = [1, 0].map((way) => others.filter((other) => compare(other, own) === way).length);
    const prizes = parts
      .slice(1)
      .map(value)
      .slice(ahead, ahead + tied + 1);
    const isSplit = name === "majority" && own[0] > 0n && tied && prizes.length;
    const split = isSplit ? ` → (${prizes.join(" + ")}) ÷ ${tied + 1}` : "";
    return `${worded("{own} vs {others}", { own: number(own), others: listed || "–" })}${split} → ${value(tree)}`;
  }

  try {
    return shown(whole);
  } catch (error) {
    if (error instanceof FormulaFailed) return ""; // In a part that an `and` or an `or` passed over.
    throw error;
  }
}

import { isolated } from "./isolation.js";

const { lang, dataset } = document.documentElement;
const { decimalMark } = dataset;

/** For `Intl`. The English here is British. */
export const LOCALE = lang === "en" ? "en-GB" : lang;
const PLURALS = new Intl.PluralRules(LOCALE);

/**
 * A sentence that the page carries as `data-say-NAME`, with each `{blank}` filled in.
 * @param {string} name
 * @param {Record<string, string | number>} [values]
 */
export function say(name, values = {}) {
  const attribute = `data-say-${name}`;
  const sentence = document.querySelector(`[${attribute}]`)?.getAttribute(attribute) ?? "";
  return sentence.replace(/\{(\w+)\}/g, (_, blank) => isolated(String(values[blank])));
}

/**
 * The same, in the form that `{% say_count %}` gave for that number, with `{count}` filled in.
 * @param {string} name
 * @param {number} count
 * @param {Record<string, string | number>} [values]
 */
export function sayCount(name, count, values = {}) {
  const form = PLURALS.select(count);
  return say(`${name}-${form}`, { count, ...values }) || say(`${name}-other`, { count, ...values });
}

/**
 * Between a sum or a number as it is stored and as the reader writes it, in either direction.
 * @param {string} text
 */
export const swapMarks = (text) =>
  decimalMark === "," ? text.replace(/[.,]/g, (mark) => (mark === "." ? "," : ".")) : text;

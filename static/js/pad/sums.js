// Reads a sum as people type it. scorepad/rules/sums.py is its twin; one file of cases tests both.
// Values are BigInt counts of ten-thousandths, so that 0.1 + 0.2 is 0.3.
import { say, swapMarks } from "../words.js";

const MOST_CHARACTERS = 200;
const PLACES = 4;
const ONE = 10n ** BigInt(PLACES);
const TOO_LARGE = 10n ** 9n;

const PLAIN = /^([0-9]+[.,]?[0-9]*|[.,][0-9]+)$/;
const AMBIGUOUS = /^[1-9][0-9]{0,2},[0-9]{3}$/;
const GROUPED = /^[1-9][0-9]{0,2}([.,])[0-9]{3}(?:\1[0-9]{3})*(?:(?!\1)[.,][0-9]*)?$/;

class SumError extends Error {
  // A page that lacks the sentence must still learn that there is a problem.
  constructor(name, values) {
    super(say(`sum-${name}`, values) || name);
  }
}

const known = new Map(); // Every cell is read again at every key.

/** `{value}`, which is null for a blank, or `{value: null, problem}`. */
export function evaluate(text) {
  if (!known.has(text)) known.set(text, read(text));
  return known.get(text);
}

function read(text) {
  try {
    return { value: sum(tokenise(text)) };
  } catch (error) {
    if (error instanceof SumError) return { value: null, problem: error.message };
    throw error;
  }
}

/** For the reader. `format` gives the notation that is stored. */
export const display = (value) => swapMarks(format(value));

export function format(value) {
  if (value === null) return "";
  const size = value < 0n ? -value : value;
  const decimals = String(size % ONE).padStart(PLACES, "0").replace(/0+$/, "");
  return `${value < 0n ? "−" : ""}${size / ONE}${decimals && "."}${decimals}`;
}

function tokenise(text) {
  if ([...text].length > MOST_CHARACTERS) {
    throw new SumError("long", { most: MOST_CHARACTERS });
  }
  const plain = text
    .replace(/[\uff01-\uff5e]/g, (wide) => String.fromCharCode(wide.charCodeAt(0) - 0xfee0))
    .replace(/[\u2010-\u2014\u2212]/g, "-")
    .replace(/[xX×·]/g, "*")
    .replace(/[\u200b\u200e\u200f\ufeff]/g, "")
    .trim()
    .replace(/^=+|=+$/g, "");
  const tokens = plain.match(/[0-9.,]+|\S/gu) ?? [];
  while (["+", "-", "*", ".", ","].includes(tokens.at(-1))) tokens.pop();
  return tokens;
}

// Each term is a fraction, [top, bottom].
function sum(tokens) {
  const terms = [];
  let [sign, multiplying, previous] = [1n, false, ""];
  for (const token of tokens) {
    const afterNumber = !["", "+", "-", "*"].includes(previous);
    if (token === "+" || token === "-") {
      if (token === "-") sign = -sign;
    } else if (token === "*") {
      if (!afterNumber) throw new SumError("times");
      multiplying = true;
    } else {
      const [whole, decimals = ""] = digits(token).split(/[.,]/);
      if (afterNumber) throw new SumError("gap", { first: swapMarks(previous), second: swapMarks(token) });
      const [top, bottom] = multiplying ? terms.pop() : [1n, 1n];
      terms.push([top * sign * BigInt(whole + decimals), bottom * 10n ** BigInt(decimals.length)]);
      [sign, multiplying] = [1n, false];
    }
    previous = token;
  }
  return terms.length ? exact(terms.reduce(([a, b], [c, d]) => [a * d + c * b, b * d])) : null;
}

function digits(token) {
  if (!/^[0-9.,]/.test(token)) throw new SumError("sign", { text: token });
  if (AMBIGUOUS.test(token)) {
    const [whole, decimal] = [token.replace(",", ""), token.replace(",", ".")];
    throw new SumError("unsure", { text: swapMarks(token), whole, decimal: swapMarks(decimal) });
  }
  if (PLAIN.test(token)) return token;
  const grouped = token.match(GROUPED);
  if (grouped) return token.replaceAll(grouped[1], "");
  throw new SumError("number", { text: swapMarks(token) });
}

function exact([top, bottom]) {
  if ((top < 0n ? -top : top) >= TOO_LARGE * bottom) throw new SumError("large");
  if ((top * ONE) % bottom) throw new SumError("places", { most: PLACES });
  return (top * ONE) / bottom;
}

"""Reads a sum as people type it. One file of cases tests this and its twin, sums.js."""

import re
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

_MOST_CHARACTERS = 200
_DECIMAL_PLACES = 4
TOO_LARGE = 10**9

_LOOKALIKES = str.maketrans(
    {
        **{chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)},  # Full-width forms.
        **dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-"),
        **dict.fromkeys("xX×·", "*"),
        **dict.fromkeys("\u200b\u200e\u200f\ufeff", ""),  # Invisible marks that come with a paste.
    }
)
_PART = re.compile(r"[0-9.,]+|\S")
_PLAIN = re.compile(r"[0-9]+[.,]?[0-9]*|[.,][0-9]+")
_AMBIGUOUS = re.compile(r"[1-9][0-9]{0,2},[0-9]{3}")
_GROUPED = re.compile(r"[1-9][0-9]{0,2}([.,])[0-9]{3}(?:\1[0-9]{3})*(?:(?!\1)[.,][0-9]*)?")


class SumError(ValueError):
    """Says what is wrong, in words for the person who typed it."""


@lru_cache(maxsize=4096)
def evaluate(text: str) -> Decimal | None:
    """The exact value of a sum, or None for a blank. An unfinished end, as in `27+`, is ignored."""
    if len(text) > _MOST_CHARACTERS:
        raise SumError(f"A sum can be {_MOST_CHARACTERS} characters at most.")
    parts = _PART.findall(text.translate(_LOOKALIKES).strip().strip("="))
    while parts and parts[-1] in ("+", "-", "*", ".", ","):
        parts.pop()

    terms: list[Fraction] = []
    sign, multiplying, previous = 1, False, ""
    for part in parts:
        after_number = previous not in ("", "+", "-", "*")
        if part in "+-":
            sign = -sign if part == "-" else sign
        elif part == "*":
            if not after_number:
                raise SumError("× needs a number before it.")
            multiplying = True
        else:
            number = sign * _number(part)
            if after_number:
                raise SumError(f"Put + or × between {previous} and {part}.")
            terms.append(terms.pop() * number if multiplying else number)
            sign, multiplying = 1, False
        previous = part
    return _exact(sum(terms, Fraction())) if terms else None


def _number(part: str) -> Fraction:
    if part[0] not in "0123456789.,":
        raise SumError(f"“{part}” cannot be part of a sum.")
    if _AMBIGUOUS.fullmatch(part):
        whole, decimal = part.replace(",", ""), part.replace(",", ".")
        raise SumError(f"{part} could be {whole} or {decimal}. Type one of those.")
    if _PLAIN.fullmatch(part):
        return Fraction(part.replace(",", "."))
    if grouped := _GROUPED.fullmatch(part):
        return Fraction(part.replace(grouped[1], "").replace(",", "."))
    raise SumError(f"{part} is not a number.")


def _exact(value: Fraction) -> Decimal:
    if abs(value) >= TOO_LARGE:
        raise SumError("A score must be less than a billion.")
    if (value * 10**_DECIMAL_PLACES).denominator != 1:
        raise SumError(f"A score can have {_DECIMAL_PLACES} decimal places at most.")
    return Decimal(value.numerator) / value.denominator

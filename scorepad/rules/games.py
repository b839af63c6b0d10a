"""The calculators that work on a sheet's rows.

Each takes what every side typed in one round, by row key, and the round's number. It returns each
side's computed rows. A tick is 1, and a blank is absent.
"""

from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from gettext import gettext as _
from itertools import combinations_with_replacement
from typing import NamedTuple

Typed = Mapping[str, Decimal]


class Worked(NamedTuple):
    points: Decimal | int
    how: str
    warning: str = ""


Computed = dict[str, Worked]
RowCalculator = Callable[[Sequence[Typed], int], list[Computed]]

_HABITATS = ("mountain", "forest", "prairie", "wetland", "river")
_EXPEDITIONS = ("yellow", "blue", "white", "green", "red", "purple")
_SCIENCES = ("compass", "gear", "tablet")
_MOST_WILDS = 10  # Far more than the game has; it keeps a slip of the finger from a long search.


def _each(score_one: Callable[[Typed], Computed]) -> RowCalculator:
    return lambda table, _number: [score_one(typed) for typed in table]


def _seven_wonders(typed: Typed) -> Computed:
    if not typed.keys() & {*_SCIENCES, "wild"}:
        return {}
    wilds = max(0, min(int(typed.get("wild", 0)), _MOST_WILDS))
    options = []
    for placed in combinations_with_replacement(_SCIENCES, wilds):
        counts = [int(typed.get(symbol, 0)) + placed.count(symbol) for symbol in _SCIENCES]
        how = " + ".join(f"{count}²" for count in counts) + f" + 7 × {min(counts)}"
        options.append(Worked(sum(count**2 for count in counts) + 7 * min(counts), how))
    return {"science": max(options)}


def _cascadia(table: Sequence[Typed], _number: int) -> list[Computed]:
    return [
        {
            f"{habitat}_bonus": _majority(
                typed[habitat], [t.get(habitat, Decimal()) for t in table]
            )
            for habitat in _HABITATS
            if habitat in typed
        }
        for typed in table
    ]


def _majority(size: Decimal, sizes: Sequence[Decimal]) -> Worked:
    larger, equal = sum(other > size for other in sizes), sizes.count(size)
    if len(sizes) == 1:
        return Worked(2, "7 or more") if size >= 7 else Worked(0, "under 7")
    if size > 0 and not larger:
        prizes = (2, 1) if len(sizes) == 2 else (3, 2, 1)
        return Worked(
            prizes[min(equal, len(prizes)) - 1], "largest" if equal == 1 else "tied largest"
        )
    if size > 0 and len(sizes) > 2 and larger == equal == 1:
        return Worked(1, "second largest")
    return Worked(0, "no majority")


def _skull_king(table: Sequence[Typed], number: int) -> list[Computed]:
    cards = next((typed["cards"] for typed in table if "cards" in typed), number)
    taken = sum(typed.get("tricks", 0) for typed in table)
    warning = f"The tricks add up to {taken}, in a round of {cards}." if taken > cards else ""

    def score(bid: Decimal, tricks: Decimal, bonus: Decimal | int) -> Worked:
        if bid == tricks:
            points, how = (20 * bid, f"20 × {bid}") if bid else (10 * cards, f"10 × {cards} cards")
            return Worked(points + bonus, f"made: {how}{f' + {bonus}' if bonus else ''}", warning)
        off, unit = (abs(bid - tricks), "off") if bid else (cards, "cards")
        return Worked(-10 * off, f"missed: −10 × {off} {unit}", warning)

    def score_side(typed: Typed) -> Computed:
        # Once every trick is accounted for, a blank can only be none.
        is_played = "tricks" in typed or taken >= cards
        computed = {}
        if "bid" in typed and is_played:
            tricks = typed.get("tricks", Decimal())
            computed["points"] = score(typed["bid"], tricks, typed.get("bonus", 0))
        if "bid" not in typed and is_played:
            computed["bid"] = Worked(0, "", _("A blank bid scores nothing. Type 0 to bid none."))
        elif typed.get("bid", 0) > cards:
            doubt = _("Is a bid of %(bid)s right? The most in this round is %(cards)s.")
            computed["bid"] = Worked(0, "", doubt % {"bid": typed["bid"], "cards": cards})
        return computed

    return [score_side(typed) for typed in table]


def _lost_cities(typed: Typed) -> Computed:
    computed = {}
    for colour in _EXPEDITIONS:
        cards, wagers = typed.get(f"{colour}_cards", 0), typed.get(f"{colour}_wagers", 0)
        bonus = 20 * typed.get(f"{colour}_long", 0)
        if cards or wagers:
            how = f"({cards} − 20) × {wagers + 1}" + (" + 20" if bonus else "")
            computed[colour] = Worked((cards - 20) * (wagers + 1) + bonus, how)
        elif f"{colour}_cards" in typed:
            computed[colour] = Worked(0, "not started")
    return computed


def _hearts(table: Sequence[Typed], _number: int) -> list[Computed]:
    taken = [typed.get("hearts", 0) + 13 * typed.get("queen", 0) for typed in table]
    if 26 in taken:
        shooter, others = Worked(0, "shot the moon"), Worked(26, "someone shot the moon")
        return [{"points": shooter if points == 26 else others} for points in taken]
    is_wrong = sum(taken) > 26 or (all(table) and sum(taken) != 26)
    warning = f"This hand adds up to {sum(taken)}, not 26." if is_wrong else ""
    return [
        {"points": Worked(points, f"{t.get('hearts', 0)} + {13 * t.get('queen', 0)}", warning)}
        if t or sum(taken) == 26
        else {}
        for t, points in zip(table, taken, strict=True)
    ]


def _flip_7(typed: Typed) -> Computed:
    if typed.get("bust"):
        return {"points": Worked(0, "bust")}
    numbers, factor = typed.get("numbers", 0), 1 + typed.get("double", 0)
    modifiers, bonus = typed.get("modifiers", 0), 15 * typed.get("seven", 0)
    how = f"{numbers} × {factor} + {modifiers} + {bonus}"
    return {"points": Worked(numbers * factor + modifiers + bonus, how)} if typed else {}


def _skyjo(table: Sequence[Typed], _number: int) -> list[Computed]:
    def score(typed: Typed) -> Worked:
        cards = typed["cards"]
        others = [other["cards"] for other in table if other is not typed and "cards" in other]
        if typed.get("closed") and cards > 0 and any(other <= cards for other in others):
            return Worked(2 * cards, f"{cards} × 2: closed, but not the lowest alone")
        return Worked(cards, "the cards")

    return [{"points": score(typed)} if "cards" in typed else {} for typed in table]


def _scythe(typed: Typed) -> Computed:
    popularity = typed.get("popularity", 0)
    tier = (popularity >= 7) + (popularity >= 13)
    warning = "" if "popularity" in typed else "Popularity is blank, so this uses the lowest rate."
    computed = {}
    for thing, per, rate in (("stars", 1, 3), ("territories", 1, 2), ("resources", 2, 1)):
        if thing in typed:
            count = typed[thing] // per
            how = f"{count}{' pairs' if per == 2 else ''} × {rate + tier}"
            computed[f"{thing}_coins"] = Worked(count * (rate + tier), how, warning)
    return computed


ROW_CALCULATORS: dict[str, RowCalculator] = {
    "cascadia": _cascadia,
    "flip_7": _each(_flip_7),
    "hearts": _hearts,
    "lost_cities": _each(_lost_cities),
    "scythe": _each(_scythe),
    "seven_wonders": _each(_seven_wonders),
    "skull_king": _skull_king,
    "skyjo": _skyjo,
}

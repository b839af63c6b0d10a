"""A working is a formula with its numbers filled in. `working.js` is this module's twin."""

from collections.abc import Iterable

from scorepad.rules.formulas.evaluating import FormulaFailedError, Round, Tree, as_text
from scorepad.rules.formulas.functions import ACROSS, Number
from scorepad.rules.words import gettext, gettext_noop, number

_SIGNS = {"-": "−", "*": "×", "/": "÷"}
_SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_SHOWN_AS_A_NUMBER = (
    "row",
    "points",
    "number",
    "round",
    "players",
    "started",
    "blank",
    "has()",
    "shared()",
    "abs()",
)


# Workings are read by players, who have never seen the formula. The twin is sent these.
WORDS = (
    gettext_noop("and"),
    gettext_noop("or"),
    gettext_noop("not {value}"),
    gettext_noop("{own} vs {others}"),
    gettext_noop("round({numbers})"),
    gettext_noop("round down({numbers})"),
    gettext_noop("round up({numbers})"),
    gettext_noop("whole({numbers})"),
    gettext_noop("lookup({numbers})"),
    gettext_noop("sets({numbers})"),
    gettext_noop("total({numbers})"),
    gettext_noop("most({numbers})"),
    gettext_noop("fewest({numbers})"),
    gettext_noop("count({numbers})"),
    gettext_noop("rank({numbers})"),
    gettext_noop("tied({numbers})"),
    gettext_noop("majority({numbers})"),
    gettext_noop("majority friendly({numbers})"),
    gettext_noop("majority dense({numbers})"),
    gettext_noop("majority outright({numbers})"),
)


def working(table: Round, tree: Tree, index: int) -> str:
    """Shows only the branches that were taken. Returns "" if it cannot be shown."""
    try:
        return _shown(table, tree, index, is_inner=False)
    except FormulaFailedError:  # A part that an `and` or an `or` passed over may fail.
        return ""


def _shown(table: Round, tree: Tree, index: int, is_inner: bool = True) -> str:
    kind, *parts = tree
    if kind in _SHOWN_AS_A_NUMBER:
        return _number(table.value(tree, index))
    match kind:
        case "note":
            return f"{parts[1]}: {_shown(table, parts[0], index, is_inner=False)}"
        case "if()":
            branch = table.branch(tree, index)
            needs_brackets = is_inner and branch[0] in ("chain", "note", "not")
            return _shown(table, ("group", branch) if needs_brackets else branch, index, is_inner)
        case "chain":
            return " ".join(
                _operator(part) if isinstance(part, str) else _shown(table, part, index)
                for part in parts
            )
        case "bonus":
            return _bonus(table, tree, index)
        case "group":
            return f"({_shown(table, parts[0], index, is_inner=False)})"
        case "negative":
            return "−" + _shown(table, parts[0], index)
        case "not":
            return gettext("not {value}").format(value=_shown(table, parts[0], index))
        case "power":
            base = _shown(table, parts[0], index)
            _kind, exponent = parts[1]
            return (f"({base})" if base.startswith("−") else base) + _SUPERSCRIPTS[int(exponent)]
    name = kind.removesuffix("()")
    words = gettext(name.replace("_", " ") + "({numbers})")
    return words.format(numbers=_arguments(table, name, tree, index))


def _bonus(table: Round, tree: Tree, index: int) -> str:
    """Returns, for example, "65 ≥ 63 → 35"."""
    is_reached = tree[1]
    _chain, total, _sign, threshold = is_reached
    sign = "≥" if table.value(is_reached, index) else "<"
    reached = _number(table.value(total, index))
    wanted = _number(table.value(threshold, index))
    return f"{reached} {sign} {wanted} → {_number(table.value(tree, index))}"


def _arguments(table: Round, name: str, tree: Tree, index: int) -> str:
    if name == "lookup":
        count = _shown(table, tree[1], index, is_inner=False)
        return f"{count} → {_number(table.value(tree, index))}"
    if name in ("rank", "tied") or name.startswith("majority"):
        return _contest(table, name, tree, index)
    if name in ACROSS:
        return _listed(_number(result) for result in table.across(tree[1]) if result is not None)
    return _listed(_shown(table, part, index, is_inner=False) for part in tree[1:])


def _contest(table: Round, name: str, tree: Tree, index: int) -> str:
    """Sets this column against the others, as in "4 vs 4, 1 → (5 + 2) ÷ 2 → 3"."""
    results = table.across(tree[1])
    own = results[index] or 0
    others = [other for other in [*results[:index], *results[index + 1 :]] if other is not None]
    ahead = sum(other > own for other in others)
    level = 1 + others.count(own)
    prizes = [_number(table.value(prize, index)) for prize in tree[2:]]
    shared = prizes[ahead : ahead + level]
    is_split = name == "majority" and own > 0 and level > 1 and shared
    split = f" → ({' + '.join(shared)}) ÷ {level}" if is_split else ""
    words = gettext("{own} vs {others}")
    contest = words.format(own=_number(own), others=_listed(map(_number, others)) or "–")
    return f"{contest}{split} → {_number(table.value(tree, index))}"


def _operator(sign: str) -> str:
    return gettext(sign) if sign in WORDS else _SIGNS.get(sign, sign)


def _listed(numbers: Iterable[str]) -> str:
    """Beside a decimal comma, another comma would be misread."""
    return ("; " if number(".") == "," else ", ").join(numbers)


def _number(value: Number) -> str:
    return number(as_text(value)).replace("-", "−")

"""What a column of winners says: names, a flag for each person, or one flag for the row."""

from collections.abc import Sequence
from functools import lru_cache

from journal.language.folding import match_key
from scorepad.transfer.builders.values import read_number
from scorepad.transfer.spreadsheets.cells import cell_values
from scorepad.transfer.spreadsheets.cells.names import names_in
from scorepad.transfer.spreadsheets.cells.words import means
from scorepad.transfer.spreadsheets.rows.lines import Line, SheetFormat, split_per_seat


class UnknownWinnerError(LookupError):
    """Holds the name of a winner or loser who is nobody in the play."""


def mark_winners(sheet: SheetFormat, rows: Sequence[Sequence[str]], lines: list[Line]) -> None:
    """Leaves a flag or nothing under "won" in each line. The first reading that fits is taken."""
    columns = sheet.layout.positions.get("won", ())
    written = [_without_coop(row[column]) for row in rows for column in columns]
    texts = [text for text in dict.fromkeys(written) if not cell_values.is_blank(text)]
    if not texts:
        _mark_by_losers(sheet, rows, lines)
        return
    first = texts[0]
    is_one_cell = len(written) == 1
    present = {match_key(line["player"]) for line in lines}
    # A player's name is taken as one, even if it is also a word such as "Ja".
    is_a_name = len(texts) == 1 and match_key(first) in present and "" not in written
    is_a_tie = len(texts) == 1 and not is_a_name and means(first, "tie")

    if is_a_tie and (is_one_cell or len({line.get("score") for line in lines}) > 1):
        has_scores = any(read_number(line.get("score", "")) is not None for line in lines)
        _mark_everyone(lines, "" if has_scores else "yes")  # Scores say who tied.
    elif is_one_cell and (winners := _in_the_seat(sheet, rows[0], first)):
        _mark_named(lines, winners)
    elif not is_a_name and cell_values.are_all_flags(texts):
        if is_one_cell and len(lines) > 1:  # Otherwise each line has its own flag already.
            _mark_one_result(sheet, lines, bool(cell_values.yes_or_no(first)))
        else:
            _mark(lines, [_without_coop(line.get("won", "")) for line in lines])
    elif is_one_cell and (flags := _flag_for_each(first, len(lines), present)):
        _mark(lines, flags)
    elif not is_a_name and (means(first, "everyone") or means(first, "nobody")):
        _mark_everyone(lines, "yes" if means(first, "everyone") else "no")
    else:
        winners = _names_of_winners(texts, present)
        if not lines:  # Some logs keep nothing but the winner.
            score = sheet.layout.cell(rows[0], "score")
            lines.extend({"player": name, "score": score} for name in winners)
        _mark_named(lines, winners)


def _flag_for_each(text: str, count: int, present: set[str]) -> list[str]:
    """Returns the flags in a cell such as "yes; no", or [] if it holds anything else."""
    flags = split_per_seat(text, count)
    are_flags = cell_values.are_all_flags(flags) and present.isdisjoint(map(match_key, flags))
    return flags if are_flags else []


def _names_of_winners(texts: Sequence[str], present: set[str]) -> list[str]:
    names = []
    for text in texts:
        if match_key(text) in present:
            names.append(text)
        elif cell_values.yes_or_no(text) is None:
            names += names_in(text)
    return names


@lru_cache(maxsize=1024)
def _without_coop(text: str) -> str:
    """Returns "win" for "Co-op win", and "" for a word that means "unknown"."""
    first, _, rest = text.partition(" ")
    if means(text, "unknown"):
        return ""
    return rest if means(first, "coop") else text


def _mark_by_losers(sheet: SheetFormat, rows: Sequence[Sequence[str]], lines: list[Line]) -> None:
    """The far end of the scores from the loser wins or, with no scores, everyone else."""
    texts = (row[column] for column in sheet.layout.positions.get("lost", ()) for row in rows)
    names = (name for text in texts for name in names_in(text))
    if losers := [line for name in names for line in _find(lines, name)]:
        scores = [read_number(line.get("score", "")) or 0 for line in lines]
        best = min(scores) if scores[lines.index(losers[0])] == max(scores) else max(scores)
        for line, score in zip(lines, scores, strict=True):
            line["won"] = "yes" if score == best and line not in losers else "no"


def _mark(lines: list[Line], flags: Sequence[str]) -> None:
    for line, flag in zip(lines, flags, strict=True):
        line["won"] = flag


def _mark_everyone(lines: list[Line], flag: str) -> None:
    for line in lines:
        line["won"] = flag


def _in_the_seat(sheet: SheetFormat, row: Sequence[str], text: str) -> list[str]:
    """Returns who is meant by "Player 2" or "Team A", or by "2" if that is nobody's result."""
    layout = sheet.layout
    seats = layout.positions.get("player") or layout.positions.get("team", [])
    if len(seats) < 2:
        return []
    for nth, column in enumerate(seats, 1):
        header = match_key(layout.header(column))
        if match_key(text) == header or (text == str(nth) and not sheet.result_of):
            return names_in(row[column])
    return []


def _mark_one_result(sheet: SheetFormat, lines: list[Line], has_won: bool) -> None:
    """Applies a row's one flag, which is one person's result or everyone's."""
    whose = "first" if "opponent" in sheet.layout.positions else sheet.result_of or "everyone"
    own_flag = "yes" if has_won else "no"
    if whose == "everyone":
        _mark_everyone(lines, own_flag)
        return
    own = {"first": lines[0], "last": lines[-1]}.get(whose) or _find(lines, whose)[0]
    sides = [line.get("team") or id(line) for line in lines]
    own_side = own.get("team") or id(own)
    if not has_won and len(set(sides)) > 2 and all(line.get("score") for line in lines):
        _mark_everyone(lines, "")  # The scores say which of the others won.
        return
    other_flag = "yes" if not has_won and len(set(sides)) == 2 else "no"
    _mark(lines, [own_flag if side == own_side else other_flag for side in sides])


def _mark_named(lines: list[Line], winners: Sequence[str]) -> None:
    _mark_everyone(lines, "no")
    for name in winners:
        found = [line for line in _find(lines, name) if line["won"] == "no"]
        if len({match_key(line["player"]) for line in found}) == 1:
            # Several guests go by one name, and each mention of it is one of them.
            found = [max(found, key=lambda line: read_number(line.get("score", "")) or 0)]
        for line in found:
            line["won"] = "yes"


def _find(lines: list[Line], name: str) -> list[Line]:
    """Finds people by name, by team or role, or by the start of just one name."""
    key = match_key(name)
    for role in ("player", "team", "role"):
        if found := [line for line in lines if match_key(line.get(role, "")) == key]:
            return found
    found = [line for line in lines if match_key(line["player"]).startswith(key.rstrip("."))]
    if len(found) != 1 or cell_values.yes_or_no(name) is not None:
        raise UnknownWinnerError(name)
    return found

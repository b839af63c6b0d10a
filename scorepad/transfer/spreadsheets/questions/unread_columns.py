"""Signs that a column which was left out holds people or results."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from django.utils.translation import gettext_noop

from journal.language.folding import match_key
from scorepad.transfer.spreadsheets.cells import cell_values
from scorepad.transfer.spreadsheets.cells.headers import role_named, words_of
from scorepad.transfer.spreadsheets.cells.names import names_in
from scorepad.transfer.spreadsheets.cells.words import means
from scorepad.transfer.spreadsheets.columns.numbers import (
    counts_days,
    is_like_the_others,
    parts_of,
)
from scorepad.transfer.spreadsheets.questions.evidence import (
    UNKNOWN_AUTHOR,
    Doubt,
    Evidence,
    SampledPlay,
    are_numbers,
)

_MAY_MATTER = gettext_noop("“%(header)s” was not read, but it may matter. What does it hold?")


def _no_header(evidence: Evidence) -> Iterator[Doubt]:
    if any(evidence.grid.header):
        return
    words = gettext_noop("The file has no header. What does “%(header)s” hold?")
    for column in evidence.guessed("ignore"):
        if texts := evidence.texts(column):
            of_text = ("game", "player", "won", "finisher", "place", "notes")
            yield Doubt(
                column, words, ("score", "rank", "play", "won") if are_numbers(texts) else of_text
            )


def _set_aside(evidence: Evidence) -> Iterator[Doubt]:
    """Doubts scores and places that were left out only because they fit nobody."""
    layout = evidence.layout
    people = layout.positions.get("result", [])
    for column in filter(evidence.texts, sorted(layout.set_aside)):
        if not parts_of(evidence.grid, column, people):
            yield Doubt(column, _MAY_MATTER, ("result" if people else "score", "notes"))
        elif "won" not in layout.positions or cell_values.are_all_flags(
            layout.texts(evidence.grid, "won")
        ):
            words = gettext_noop(
                "“%(header)s” is the sum of other columns. Is it one person’s score? "
                "If those columns are people, leave it out."
            )
            yield Doubt(column, words, ("score",))


def _perhaps_a_person(evidence: Evidence) -> Iterator[Doubt]:
    """Ora, Rok and Place are names as well as headers, so the numbers must tell."""
    grid, layout = evidence.grid, evidence.layout
    people = layout.positions.get("result", [])
    for column in evidence.guessed("ignore", "place", "notes", "team") if people else ():
        header = layout.header(column)
        is_among = people[0] < column < people[-1] or (len(header) == 3 and header.istitle())
        if (
            words_of(header)
            and (is_among or role_named(header) != "ignore")
            and is_like_the_others(grid, column, people)
            and not (means(header, "total") or parts_of(grid, column, people))
            and not (role_named(header) == "date" and counts_days(grid, column))
        ):
            roles = ("result", layout.columns[column].role)
            yield Doubt(column, gettext_noop("Is “%(header)s” a person?"), roles)


class _Outline(NamedTuple):
    """What the plays have without the columns that were left out."""

    everyone: set[str]
    has_entries: bool
    has_winners: bool
    has_scores: bool
    lacks_people: bool


def _outline_of(plays: list[SampledPlay]) -> _Outline:
    entries = [entry for play in plays for entry in play.entries]
    everyone = {name for play in plays for name in play.names} - {UNKNOWN_AUTHOR}
    has_winners = any(entry.won or entry.rank for entry in entries)
    return _Outline(
        everyone=everyone,
        has_entries=bool(entries),
        has_winners=has_winners,
        has_scores=any(entry.score is not None for entry in entries),
        lacks_people=all(len(play.entries) < 2 for play in plays) and len(everyone) != 1,
    )


def _unread(evidence: Evidence) -> Iterator[Doubt]:
    """Doubts a column that was left out, if it may hold what the plays lack."""
    outline = _outline_of(evidence.plays)
    for column in evidence.guessed("ignore"):
        texts = evidence.texts(column)
        role = role_named(evidence.layout.header(column))
        is_open = role in ("", "player", "score", "rank", "finisher")
        if not texts or not (is_open or means(evidence.layout.header(column), "plays")):
            continue
        firsts = [re.split(r"[;,|/ ]", text)[0] for text in texts]  # A cell may list several.
        if (
            are_numbers(texts)
            or cell_values.are_all_flags(texts)
            or all(map(str.isdecimal, firsts))
        ):
            roles = _roles_for_numbers(evidence, outline, column)
        else:
            roles = _roles_for_names(evidence, outline, column)
        if roles:
            yield Doubt(column, _MAY_MATTER, roles)


def _roles_for_numbers(evidence: Evidence, outline: _Outline, column: int) -> tuple[str, ...]:
    """Returns what an unread column of numbers or flags could usefully be, if anything."""
    plays = evidence.plays
    role = role_named(evidence.layout.header(column))
    varies_by_person = any(len({row[column] for row in play.rows}) > 1 for play in plays)
    is_undecided = outline.has_entries and not outline.has_winners
    if not outline.has_scores and (is_undecided or (varies_by_person and outline.has_entries)):
        texts = evidence.texts(column)
        if not cell_values.are_all_flags(texts):
            return (
                ("score", "rank", "quantity")
                if _counts_plays(evidence, column)
                else ("score", "rank")
            )
        if is_undecided:
            return ("won", "score", "rank") if are_numbers(texts) else ("won",)
    if (
        varies_by_person
        and not outline.has_winners
        and _marks_the_winner(plays, [_flagged(play, column) for play in plays])
    ):
        return "won", "rank"
    if role == "player" and not outline.has_entries:
        return ("player",)
    return ("quantity",) if _counts_plays(evidence, column) and not varies_by_person else ()


def _counts_plays(evidence: Evidence, column: int) -> bool:
    """Says whether its header or its cells, which are mostly 1, suggest a number of plays."""
    cells = [play.rows[0][column] for play in evidence.plays if play.rows[0][column]]
    is_likely = means(evidence.layout.header(column), "plays") or cells.count("1") * 2 > len(cells)
    return is_likely and "0" not in cells and any(cell != "1" for cell in cells)


def _roles_for_names(evidence: Evidence, outline: _Outline, column: int) -> tuple[str, ...]:
    """Returns what an unread column of words could usefully be, if anything."""
    layout, plays = evidence.layout, evidence.plays
    named = [
        {match_key(name) for row in play.rows for name in names_in(row[column])} for play in plays
    ]
    naming_others = sum(
        bool(names & (outline.everyone - set(play.names)))
        for names, play in zip(named, plays, strict=True)
    )
    pairs = [(layout.cell(row, "player"), row[column]) for play in plays for row in play.rows]
    are_opponents = (
        any(len(play.rows) > 1 for play in plays)
        and all(own != other and match_key(other) in outline.everyone for own, other in pairs)
        and "score" not in layout.positions
    )
    if (
        are_opponents
        or naming_others * 2 > len(plays)
        or (outline.lacks_people and _could_be_people(named))
    ):
        return "player", "won", "finisher", "opponent", "notes"
    if (
        not outline.has_winners
        and _are_of_the_play(named, plays)
        and (not outline.has_scores or _marks_the_winner(plays, named))
    ):
        return "won", "notes"
    return ()


def _flagged(play: SampledPlay, column: int) -> set[str]:
    """Returns the names of those whose rows say yes in that column."""
    rows = zip(play.names, play.rows, strict=False)
    return {name for name, row in rows if cell_values.yes_or_no(row[column])}


def _are_of_the_play(named: list[set[str]], plays: list[SampledPlay]) -> bool:
    hits = sum(bool(names & set(play.names)) for names, play in zip(named, plays, strict=True))
    return hits * 2 > len(plays)


def _marks_the_winner(plays: list[SampledPlay], named: list[set[str]]) -> bool:
    """Says whether it nearly always marks one end of the scores, yet not always the highest."""
    compared = at_top = at_bottom = exactly_top = 0
    for play, marked in zip(plays, named, strict=True):
        scores = {
            name: entry.score
            for name, entry in zip(play.names, play.entries, strict=True)
            if entry.score is not None
        }
        if marked and len(scores) > 1:
            top = {name for name in scores if scores[name] == max(scores.values())}
            bottom = {name for name in scores if scores[name] == min(scores.values())}
            compared += 1
            at_top += marked <= top
            at_bottom += marked <= bottom
            exactly_top += marked == top
    is_at_an_end = max(at_top, at_bottom) * 5 >= compared * 4
    return compared > 2 and is_at_an_end and exactly_top < compared


def _could_be_people(named: list[set[str]]) -> bool:
    """Says whether they are short words that come back, as names do and remarks do not."""
    uses = Counter(name for names in named for name in names)
    are_short = all(len(name.split()) < 4 and name[0].isalpha() for name in uses)
    return are_short and sum(map(bool, named)) * 2 > len(named) and 1 < len(uses) < uses.total()


def _rounds(evidence: Evidence) -> Iterator[Doubt]:
    """A column of rounds may count those of one play, or each round may be a play of its own."""
    layout, rows = evidence.layout, [row for _number, row in evidence.grid.rows[:2000]]
    for column in evidence.guessed("ignore"):
        if means(layout.header(column), "round") and any(
            (above[column], row[column]) == ("1", "2")
            and all(
                layout.cell(row, role) in ("", layout.cell(above, role))
                for role in ("date", "game")
            )
            for above, row in pairwise(rows)
        ):
            words = gettext_noop("Does “%(header)s” count the rounds of one play, or whole plays?")
            yield Doubt(column, words, ("round", "play"))


SIGNS = (_rounds, _no_header, _perhaps_a_person, _set_aside, _unread)

"""Signs, in the plays that a spreadsheet became, that a column was taken for the wrong thing."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from journal.models.fields import match_key
from scorepad.transfer.readers import cells
from scorepad.transfer.readers._lines import names_in
from scorepad.transfer.readers._numbers import is_unlike_a_person
from scorepad.transfer.readers._words import MEANING, folded, means
from scorepad.transfer.readers.grids import Grid
from scorepad.transfer.readers.headers import person_in, role_named, words_of
from scorepad.transfer.readers.layouts import Layout
from scorepad.transfer.readers.logbook import Entry, number
from scorepad.transfer.reading import Question


class Seen(NamedTuple):
    """One play, as read."""

    game: str
    rows: list[list[str]]
    names: list[str]  # As match keys, one for each entry.
    entries: list[Entry]


class Evidence(NamedTuple):
    grid: Grid
    layout: Layout
    plays: list[Seen]
    strangers: int  # How many more were left out because their winner was not in them.

    def guessed(self, *roles: str) -> list[int]:
        """The columns that were taken for one of these, and that nobody has vouched for."""
        columns = (at for role in roles for at in self.layout.positions.get(role, ()))
        return [at for at in columns if at not in self.layout._chosen]

    def texts(self, at: int) -> list[str]:
        found = dict.fromkeys(row[at] for _number, row in self.grid.rows[:2000])
        return [text for text in found if not cells.is_blank(text)]


# The column, the question with a place for its header, and the roles that it may have.
_Doubt = tuple[int, str, Sequence[str]]


def doubts(evidence: Evidence) -> list[Question]:
    """One question at most for each header."""
    questions: dict[str, Question] = {}
    for sign in _SIGNS:
        for at, words, roles in sign(evidence):
            header = evidence.layout.columns[at].header
            choices = tuple(f"{role}={header}" for role in dict.fromkeys([*roles, "ignore"]))
            text = words % {"header": header[:60]}
            questions.setdefault(header, Question("column", text, choices))
    return list(questions.values())


def _no_header(evidence: Evidence) -> Iterator[_Doubt]:
    words = _("The file has no header. What does “%(header)s” hold?")
    for at in evidence.guessed("ignore") if not any(evidence.grid.header) else ():
        if texts := evidence.texts(at):
            of_text = ("game", "player", "won", "finisher", "place", "notes")
            yield at, words, ("score", "rank", "play", "won") if _are_numbers(texts) else of_text


def _not_a_person(evidence: Evidence) -> Iterator[_Doubt]:
    layout = evidence.layout
    people = layout.positions.get("result", [])
    names = Counter(person_in(layout.columns[at].header) for at in people)
    are_flags = {at: not _are_numbers(evidence.texts(at)) for at in people}
    for at in evidence.guessed("result"):
        name = person_in(layout.columns[at].header)
        words = {*folded(words_of(name)).split()}
        is_no_name = (
            len(words) > 3
            or words & MEANING["measure"]
            or not all(
                letter.isalpha() or letter in " .-'’_" or not letter.isascii() for letter in name
            )
        )
        is_odd = len(people) > 2 and [*are_flags.values()].count(are_flags[at]) * 2 < len(people)
        if (
            is_odd
            or (is_no_name and role_named(name) != "player")
            or (max(names.values()) == 1 and is_unlike_a_person(evidence.grid, at, people))
        ):
            roles = ("result", "quantity", "minutes") if len(people) == 1 else ("result",)
            yield at, _("Is “%(header)s” a person?"), roles


def _odd_names(evidence: Evidence) -> Iterator[_Doubt]:
    names = {name for play in evidence.plays for name in play.names} - {"guest"}
    with_digits = sum(any(map(str.isdigit, name)) for name in names)
    flags = sum(cells.yes_or_no(name) is not None for name in names if len(name) > 1)
    for at in evidence.guessed("player", "finisher", "opponent"):
        texts = evidence.texts(at)
        are_flags = len(texts) > 1 and None not in map(cells.yes_or_no, texts)
        has_digits = any(letter.isdigit() for text in texts for letter in text)
        if are_flags or flags > 1 or (has_digits and with_digits * 2 >= len(names)):
            words = _("Some cells under “%(header)s” do not look like names. What does it hold?")
            yield at, words, (evidence.layout.columns[at].role, "won", "notes")


def _strange_winners(evidence: Evidence) -> Iterator[_Doubt]:
    if evidence.strangers * 4 > len(evidence.plays):
        for at in evidence.guessed("won"):
            words = _("“%(header)s” often names nobody who is in the play. What does it hold?")
            yield at, words, ("won", "finisher", "notes")


def _results_against_scores(evidence: Evidence) -> Iterator[_Doubt]:
    for role, standing in (("rank", _by_place), ("finisher", _by_place), ("won", _by_win)):
        agreement: dict[str, Counter[int]] = defaultdict(Counter)
        for play in evidence.plays if evidence.guessed(role) else ():
            if direction := _direction(play.entries, standing):
                agreement[play.game][direction] += 1
        compared = sum(counts.total() for counts in agreement.values())
        against = compared - sum(max(c[_HIGH], c[_LOW]) for c in agreement.values())
        if against > 1 and against * 10 > compared * 3:
            words = _("“%(header)s” often disagrees with the scores. Is it how the plays ended?")
            for at in evidence.guessed(role):
                yield at, words, (role, "player") if role == "finisher" else (role,)


_HIGH, _LOW, _NEITHER = 1, 2, 3


def _direction(entries: list[Entry], standing: Callable[[Entry], int | None]) -> int | None:
    """Which end of the scores those who did better are at. None if the play does not show."""
    known = [(s, e.score) for e in entries if (s := standing(e)) and e.score is not None]
    leads = {a > b for first, a in known for second, b in known if first < second and a != b}
    return {(True,): _HIGH, (False,): _LOW, (False, True): _NEITHER}.get(tuple(sorted(leads)))


def _by_place(entry: Entry) -> int | None:
    return entry.rank


def _by_win(entry: Entry) -> int:
    return 1 if entry.won else 2


def _unusable_results(evidence: Evidence) -> Iterator[_Doubt]:
    entries = [entry for play in evidence.plays for entry in play.entries]
    contests = [play for play in evidence.plays if len(play.entries) > 1]
    typed = [entry.score is None for entry in entries if entry.score_text]
    lone = [sum(bool(e.score_text) for e in play.entries) == 1 for play in contests]
    is_decided = any(entry.won or entry.rank for entry in entries)
    for at in evidence.guessed("score"):
        if sum(typed) > 1 and sum(typed) * 3 > len(typed):
            yield at, _("Much of “%(header)s” is not numbers. What does it hold?"), ("score", "won")
        elif len(lone) > 1 and all(lone) and not is_decided:
            words = _(
                "“%(header)s” has one number for several people. Is it the first one’s score?"
            )
            yield at, words, ("score",)
    if len(contests) > 2 and not is_decided:
        for at in filter(evidence.texts, evidence.guessed("won", "rank")):
            if not all(means(text, "tie") or means(text, "nobody") for text in evidence.texts(at)):
                words = _("By “%(header)s”, nobody ever wins. What does it hold?")
                yield at, words, ("won", "rank", "score")


def _unread(evidence: Evidence) -> Iterator[_Doubt]:
    """A column that was left out, and may hold what the plays lack."""
    layout, plays = evidence.layout, evidence.plays
    entries = [entry for play in plays for entry in play.entries]
    everyone = {name for play in plays for name in play.names}
    is_told = any(entry.won or entry.rank for entry in entries)
    has_results = is_told or any(entry.score is not None for entry in entries)
    lacks_people = all(len(play.entries) < 2 for play in plays) and (len(everyone) != 1)
    words = _("“%(header)s” was not read, but it may matter. What does it hold?")
    for at in evidence.guessed("ignore"):
        texts, role = evidence.texts(at), role_named(layout.columns[at].header)
        if not texts or (role not in ("", "player", "score", "rank", "finisher")):
            continue
        named = [{match_key(n) for row in p.rows for n in names_in(row[at])} for p in plays]
        absent = sum(bool(n & everyone - {*p.names}) for n, p in zip(named, plays, strict=True))
        if _are_numbers(texts) or None not in map(cells.yes_or_no, texts):
            is_each_ones = any(len({row[at] for row in play.rows}) > 1 for play in plays)
            if not has_results and (is_each_ones or role in ("score", "rank")) and entries:
                yield at, words, ("score", "rank", "won")
            elif not is_told and is_each_ones and _marks_the_winner(plays, _flagged(plays, at)):
                yield at, words, ("won", "rank")
            elif not entries and role == "player":
                yield at, words, ("player",)
        elif absent * 2 > len(plays) or (lacks_people and _could_be_people(named)):
            yield at, words, ("player", "won", "finisher", "opponent", "notes")
        elif (
            not is_told
            and _are_of_the_play(named, plays)
            and (not has_results or _marks_the_winner(plays, named))
        ):
            yield at, words, ("won", "notes")


def _flagged(plays: list[Seen], at: int) -> list[set[str]]:
    return [
        {n for n, row in zip(p.names, p.rows, strict=False) if cells.yes_or_no(row[at])}
        for p in plays
    ]


def _are_of_the_play(named: list[set[str]], plays: list[Seen]) -> bool:
    return sum(bool(n & {*p.names}) for n, p in zip(named, plays, strict=True)) * 2 > len(plays)


def _marks_the_winner(plays: list[Seen], named: list[set[str]]) -> bool:
    """It nearly always marks one end of the scores, and not just whom the highest would."""
    ends: Counter[str] = Counter()
    for play, marked in zip(plays, named, strict=True):
        scores = {
            n: e.score for n, e in zip(play.names, play.entries, strict=True) if e.score is not None
        }
        if marked and len(scores) > 1:
            top, bottom = (
                {n for n in scores if scores[n] == end(scores.values())} for end in (max, min)
            )
            ends.update(all=1, top=marked <= top, bottom=marked <= bottom, same=marked == top)
    is_at_an_end = max(ends["top"], ends["bottom"]) * 5 >= ends["all"] * 4
    return ends["all"] > 2 and is_at_an_end and ends["same"] < ends["all"]


def _could_be_people(named: list[set[str]]) -> bool:
    """Short words that come back, as names do and remarks do not."""
    uses = Counter(name for names in named for name in names)
    are_short = all(len(name.split()) < 4 and name[0].isalpha() for name in uses)
    return are_short and sum(map(bool, named)) * 2 > len(named) and 1 < len(uses) < uses.total()


def _are_numbers(texts: list[str]) -> bool:
    return sum(number(t) is not None or bool(cells.finishing_place(t)) for t in texts) * 2 > len(
        texts
    )


_SIGNS = (
    *(_no_header, _not_a_person, _odd_names, _strange_winners),
    *(_results_against_scores, _unusable_results, _unread),
)

"""Signs, in the plays that a spreadsheet became, that a column was taken for the wrong thing."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator

from django.utils.translation import gettext_noop

from journal.language.sentences import Sentence
from scorepad.transfer.builders.plays import Entry
from scorepad.transfer.formats.phrases import cut
from scorepad.transfer.formats.reading import Question
from scorepad.transfer.spreadsheets.cells import cell_values
from scorepad.transfer.spreadsheets.cells.headers import person_in, role_named, words_of
from scorepad.transfer.spreadsheets.cells.words import MEANING, folded, means
from scorepad.transfer.spreadsheets.columns.numbers import is_unlike_a_person
from scorepad.transfer.spreadsheets.questions import unread_columns
from scorepad.transfer.spreadsheets.questions.evidence import Doubt, Evidence, are_numbers


def doubts_about_columns(evidence: Evidence) -> list[Question]:
    """Returns one question at most for each header. The first sign that doubts it wins."""
    questions: dict[str, Question] = {}
    for sign in (*_SIGNS, *unread_columns.SIGNS):
        for column, words, roles in sign(evidence):
            header = evidence.layout.header(column)
            choices = tuple(f"{role}={header}" for role in dict.fromkeys([*roles, "ignore"]))
            text = Sentence(words, header=cut(header, 60))
            questions.setdefault(header, Question("column", text, choices))
    return list(questions.values())


def _not_a_person(evidence: Evidence) -> Iterator[Doubt]:
    layout = evidence.layout
    people = layout.positions.get("result", [])
    names = Counter(person_in(layout.header(column)) for column in people)
    are_flags = {column: not are_numbers(evidence.texts(column)) for column in people}
    for column in evidence.guessed("result"):
        name = person_in(layout.header(column))
        words = {*folded(words_of(name)).split()}
        is_no_name = (
            len(words) > 3
            or words & MEANING["measure"]
            or not all(
                letter.isalpha() or letter in " .-'’_" or not letter.isascii() for letter in name
            )
        )
        is_odd = len(people) > 2 and [*are_flags.values()].count(are_flags[column]) * 2 < len(
            people
        )
        if (
            is_odd
            or (is_no_name and role_named(name) != "player")
            or (max(names.values()) == 1 and is_unlike_a_person(evidence.grid, column, people))
        ):
            roles = ("result", "quantity", "minutes") if len(people) == 1 else ("result",)
            yield Doubt(column, gettext_noop("Is “%(header)s” a person?"), roles)


def _odd_names(evidence: Evidence) -> Iterator[Doubt]:
    names = {name for play in evidence.plays for name in play.names} - {"guest"}
    with_digits = sum(any(map(str.isdecimal, name)) for name in names)
    flags = sum(cell_values.yes_or_no(name) is not None for name in names if len(name) > 1)
    for column in evidence.guessed("player", "finisher", "opponent"):
        texts = evidence.texts(column)
        are_flags = len(texts) > 1 and cell_values.are_all_flags(texts)
        has_digits = any(letter.isdecimal() for text in texts for letter in text)
        if are_flags or flags > 1 or (has_digits and with_digits * 2 >= len(names)):
            words = gettext_noop(
                "Some cells under “%(header)s” do not look like names. What does it hold?"
            )
            yield Doubt(column, words, (evidence.layout.columns[column].role, "won", "notes"))


def _lists(evidence: Evidence) -> Iterator[Doubt]:
    for column in evidence.guessed("ranking"):
        if not all(">" in text for text in evidence.texts(column)):
            words = gettext_noop("Each cell of “%(header)s” has several names. Who are they?")
            yield Doubt(column, words, ("ranking", "won", "player"))


def _unknown_winners(evidence: Evidence) -> Iterator[Doubt]:
    if evidence.unknown_winners * 4 > len(evidence.plays):
        for column in evidence.guessed("won"):
            words = gettext_noop(
                "“%(header)s” often names nobody who is in the play. What does it hold?"
            )
            yield Doubt(column, words, ("won", "finisher", "notes"))


def _results_against_scores(evidence: Evidence) -> Iterator[Doubt]:
    """In each game, those who did better should be at the same end of the scores every time."""
    for role, standing in (("rank", _by_place), ("finisher", _by_place), ("won", _by_win)):
        if not (columns := evidence.guessed(role)):
            continue
        by_game: dict[str, Counter[str]] = defaultdict(Counter)
        for play in evidence.plays:
            if end := _winning_end(play.entries, standing):
                by_game[play.game][end] += 1
        compared = sum(ends.total() for ends in by_game.values())
        against = compared - sum(max(ends["high"], ends["low"]) for ends in by_game.values())
        if against > 1 and against * 10 > compared * 3:
            words = gettext_noop(
                "“%(header)s” often disagrees with the scores. Is it how the plays ended?"
            )
            for column in columns:
                yield Doubt(column, words, (role, "player") if role == "finisher" else (role,))


def _winning_end(entries: list[Entry], standing_of: Callable[[Entry], int | None]) -> str:
    """Returns where the better placed scored: "high", "low", "mixed", or "" if nothing shows."""
    known = [
        (standing, entry.score)
        for entry in entries
        if (standing := standing_of(entry)) and entry.score is not None
    ]
    ends = {
        "high" if score > other_score else "low"
        for standing, score in known
        for other_standing, other_score in known
        if standing < other_standing and score != other_score
    }
    if len(ends) > 1:
        return "mixed"
    return ends.pop() if ends else ""


def _by_place(entry: Entry) -> int | None:
    return entry.rank


def _by_win(entry: Entry) -> int:
    return 1 if entry.won else 2


def _unusable_results(evidence: Evidence) -> Iterator[Doubt]:
    entries = [entry for play in evidence.plays for entry in play.entries]
    contests = [play for play in evidence.plays if len(play.entries) > 1]
    are_text = [entry.score is None for entry in entries if entry.score_text]
    have_one_score = [
        sum(bool(entry.score_text) for entry in play.entries) == 1 for play in contests
    ]
    is_decided = any(entry.won or entry.rank for entry in entries)
    for column in evidence.guessed("score"):
        if sum(are_text) > 1 and sum(are_text) * 3 > len(are_text):
            words = gettext_noop("Much of “%(header)s” is not numbers. What does it hold?")
            yield Doubt(column, words, ("score", "won"))
        elif len(have_one_score) > 1 and all(have_one_score) and not is_decided:
            words = gettext_noop(
                "“%(header)s” has one number for several people. Is it the first one’s score?"
            )
            yield Doubt(column, words, ("score", "winning_score", "won"))
    if len(contests) > 2 and not is_decided:
        for column in filter(evidence.texts, evidence.guessed("won", "rank")):
            if not all(
                means(text, "tie") or means(text, "nobody") for text in evidence.texts(column)
            ):
                words = gettext_noop("By “%(header)s”, nobody ever wins. What does it hold?")
                yield Doubt(column, words, ("won", "rank", "score"))


_SIGNS = (
    _not_a_person,
    _odd_names,
    _lists,
    _unknown_winners,
    _results_against_scores,
    _unusable_results,
)

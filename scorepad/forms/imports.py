"""What the preview of an import asks, and the answers that come back."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple
from zoneinfo import ZoneInfo

from django.http import QueryDict
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from journal.language.isolation import isolated
from journal.language.sentences import worded
from journal.models import Group
from scorepad.transfer.builders.values import tidy
from scorepad.transfer.formats.decoding import (
    ENCODINGS,
    as_offered,
    encoding_questions,
    names_as_read,
)
from scorepad.transfer.formats.reading import (
    CHOICES,
    EVERY_WORKSHEET,
    JOURNAL_CHOICES,
    Column,
    Options,
    Question,
    Reading,
)
from scorepad.transfer.spreadsheets.cells.headers import ROLES

_LABELS = {
    "game": _("Which game is it?"),
    "cells": _("The cells under each name are"),
    "date_order": _("Dates have"),
    "decimal_mark": _("Decimals come after"),
    "worksheet": _("Worksheet"),
    "encoding": _("If the accents look wrong, the text is"),
    "date": _("Which date should the plays be given?"),
    "quotes": _("What is a quotation mark that its row leaves open?"),
    "last_row": _("What is the last row?"),
    "rows": _("What is a row?"),
    "bad_rows": _("Rows that cannot be read"),
    "first_place": _("Which place is the winner’s?"),
    "result_of": _("Whose win or loss does a row give?"),
    "owner": _("Whose copies and ratings are these?"),
}
_WORDS = {
    "scores": pgettext_lazy("what cells hold", "Scores"),
    "places": _("Finishing places"),
    "wins": pgettext_lazy("what cells hold", "Wins"),
    "played": _("Only who played"),
    "dmy": _("The day first"),
    "mdy": _("The month first"),
    "ymd": _("The year first"),
    "point": _("A point: 1.5"),
    "comma": _("A comma: 1,5"),
    "text": _("Just text: each line is a row"),
    "cell": _("The start of a cell with several lines"),
    "total": _("A total"),
    "play": _("A play"),
    "people": _("One person in that day’s play"),
    "plays": _("A whole play"),
    "games": _("A game on a shelf"),
    "skip": _("Go on without them"),
    "0": _("Place 0"),
    "1": _("Place 1"),
    "first": _("The first person’s"),
    "last": _("The last person’s"),
    "everyone": _("Everyone’s"),
    "import": pgettext_lazy("another journal’s plays", "Import here"),
    "leave": pgettext_lazy("another journal’s plays", "Leave out"),
}
_WHOSE = ("first", "last", "everyone")


class Setting(NamedTuple):
    """One control of the preview. It is a text box if it has no choices."""

    name: str
    label: str
    value: str
    choices: list[tuple[str, str]]
    when_blank: str = ""
    examples: tuple[str, ...] = ()

    @property
    def buttons(self) -> list[tuple[str, str, str]]:
        """Each choice's value and words, with the example that goes under them."""
        examples = self.examples or [""] * len(self.choices)
        return [(*choice, example) for choice, example in zip(self.choices, examples, strict=True)]


class Answers:
    """Every field is optional: a blank leaves it to the file, so a guess never sticks."""

    def __init__(self, data: QueryDict, group: Group) -> None:
        # A button under a question about a column sends "answer", as ROLE=HEADER.
        role, _equals, header = data.get("answer", "").partition("=")
        if role in ROLES:
            data = data.copy()
            data[f"column:{header}"] = role
        self._data = data
        given = {name: tidy(_first_filled(data, name))[:200] for name in _LABELS}
        given |= {name: "" for name, choices in CHOICES.items() if given[name] not in choices}
        given["encoding"] = as_offered(given["encoding"])
        given["importer"] = tidy(data.get("importer"))
        columns = self._fields_of("column", 100)
        other_journals = {
            uid: choice
            for uid, choice in self._fields_of("journal", 20).items()
            if choice in JOURNAL_CHOICES and uid != group.uid
        }
        self.options = Options(
            zone=ZoneInfo(group.time_zone),
            columns=columns,
            journal=group.uid,
            other_journals=other_journals,
            **given,
        )
        self.player_names = self._fields_of("player", 60)
        self.game_names = self._fields_of("game", 200)
        # The preview proposes to take corrections. Import takes only those that it showed.
        usual = {"correction": "keep" if "go" in data else "take"}
        self.play_choices = usual | self._fields_of("choice", 20)

    def settings(self, readings: Sequence[Reading]) -> Iterator[Setting]:
        """Yields the options that are asked or answered, and those whose guess could be wrong."""
        asked = {q.option: q for reading in readings for q in reading.questions}
        worksheets = [name for reading in readings for name in reading.worksheets]
        if "worksheet" in asked:
            worksheets += asked["worksheet"].choices
        choices = {name: _in_words(keys) for name, keys in CHOICES.items()}
        if "result_of" in asked:
            choices["result_of"] = _in_words(asked["result_of"].choices)
        elif self.options.result_of in _WHOSE:
            choices["result_of"] = _in_words(_WHOSE)
        choices |= {name: _in_words(asked[name].choices) for name in CHOICES if name in asked}
        choices["worksheet"] = [
            (name, gettext("All of them") if name == EVERY_WORKSHEET else name)
            for name in dict.fromkeys(worksheets)
        ]
        choices["encoding"] = [(key, worded(words)) for key, words in ENCODINGS.items()]
        guessed = {
            "worksheet": _("The one with dates") if worksheets else "",
            "cells": next((_WORDS[r.cells] for r in readings if r.cells), ""),
            "owner": next((r.assumed_owner for r in readings if r.assumed_owner), ""),
        }
        for name, label in _LABELS.items():
            value = getattr(self.options, name)
            if value or name in asked or guessed.get(name):
                text = worded(asked[name].text if name in asked else label)
                guess = "" if value else str(guessed.get(name, ""))
                is_open = name in asked or name == "encoding"  # No file suggests its encoding.
                blank = gettext("Choose…") if is_open else _left_to_the_file(guess)
                yield Setting(name, text, value, choices.get(name, []), blank)
        journals = {uid: name for reading in readings for uid, name in reading.journals.items()}
        for uid, choice in self.options.other_journals.items():
            yield _about_a_journal(uid, _plays_of(journals.get(uid, "")), choice)

    def columns(self, readings: Sequence[Reading]) -> Iterator[tuple[Column, Setting]]:
        for column in (column for reading in readings for column in reading.columns):
            value = self.options.columns.get(column.header, "")
            roles = [
                ("" if role == column.role and not value else role, str(words))
                for role, words in ROLES.items()
            ]
            yield column, Setting(f"column:{column.header}", worded(column.header), value, roles)

    def questions(self, readings: Sequence[Reading]) -> list[Setting]:
        """Each choice is a button, which sends its value under the setting's name."""
        asked = [(question, reading) for reading in readings for question in reading.questions]
        options = {question.option for question, _reading in asked}
        settings = [setting for setting in self.settings(readings) if setting.name in options]
        settings = [_with_names(s, readings) if s.name == "encoding" else s for s in settings]
        columns = {q: _about_a_column(q, reading) for q, reading in asked if q.option == "column"}
        journals = [
            _about_a_journal(q.about, worded(q.text))
            for q, _reading in asked
            if q.option == "other_journals"
        ]
        return [*journals, *columns.values(), *settings]

    def _fields_of(self, kind: str, longest: int) -> dict[str, str]:
        """Returns the filled fields whose names are "KIND:KEY", by key."""
        return {
            field.removeprefix(f"{kind}:"): text
            for field, values in self._data.lists()
            for value in values
            if field.startswith(f"{kind}:") and (text := tidy(value)[:longest])
        }


def _first_filled(data: QueryDict, name: str) -> str:
    """Returns the first value that is not blank, since a name can be sent more than once."""
    return next((value for value in data.getlist(name) if value), "")


def _left_to_the_file(guess: str) -> str:
    if guess:
        return gettext("%(choice)s, it seems") % {"choice": guess}
    return gettext("As the file suggests")


def _in_words(keys: Sequence[str]) -> list[tuple[str, str]]:
    return [(key, str(_WORDS[key])) for key in keys]


def _plays_of(journal: str) -> str:
    if journal:
        return gettext("Plays scored for “%(journal)s”") % {"journal": isolated(journal)}
    return gettext("Plays scored for another journal")


def _about_a_journal(uid: str, label: str, choice: str = "") -> Setting:
    return Setting(f"journal:{uid}", label, choice, _in_words(JOURNAL_CHOICES), gettext("Choose…"))


def _about_a_column(question: Question, reading: Reading) -> Setting:
    role, _equals, header = question.choices[0].partition("=")
    if len(question.choices) == 1:  # It asks which column has the players.
        choices = [(f"{role}={c.header}", worded(c.header)) for c in reading.columns]
        return Setting("answer", gettext("Which names the players?"), "", choices)
    words = ROLES | {"result": _("Yes, a person")}
    choices = [(choice, str(words[choice.partition("=")[0]])) for choice in question.choices]
    example = next((column.example for column in reading.columns if column.header == header), "")
    return Setting("answer", worded(question.text), example, choices)


def _with_names(setting: Setting, readings: Sequence[Reading]) -> Setting:
    """Offers the encodings that can read every file that asks, with names from each."""
    asked = encoding_questions(readings)
    choices = [choice for choice in setting.choices if all(choice[0] in q.choices for q in asked)]
    examples = tuple(names_as_read(readings, encoding) for encoding, _words in choices)
    return setting._replace(value="", choices=choices, examples=examples)

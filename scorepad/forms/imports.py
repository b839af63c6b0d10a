"""What the preview of an import asks, and the answers that come back."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple
from zoneinfo import ZoneInfo

from django.http import QueryDict

from journal.models import Group
from scorepad.transfer.readers.headers import ROLES
from scorepad.transfer.readers.logbook import tidy
from scorepad.transfer.reading import CHOICES, EVERY_WORKSHEET, Column, Options, Reading

_LABELS = {
    "game": "Which game is it?",
    "cells": "The cells under each name are",
    "date_order": "Dates have",
    "decimal_mark": "Decimals come after",
    "worksheet": "Worksheet",
    "encoding": "If the accents look wrong, the text is",
}
_WORDS = {
    "scores": "Scores",
    "places": "Finishing places",
    "wins": "Wins",
    "dmy": "The day first",
    "mdy": "The month first",
    "ymd": "The year first",
    "point": "A point: 1.5",
    "comma": "A comma: 1,5",
}
_ENCODINGS = {
    "cp1252": "Western (Windows)",
    "mac_roman": "Western (Mac)",
    "cp850": "Western (DOS)",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp932": "Japanese",
    "gb18030": "Chinese",
    "cp949": "Korean",
}


class Setting(NamedTuple):
    name: str
    label: str
    value: str
    choices: list[tuple[str, str]]
    when_blank: str = ""


class Answers:
    """Every field is optional: a blank leaves it to the file, so a guess never sticks."""

    def __init__(self, data: QueryDict, group: Group) -> None:
        self._data = data
        given = {name: tidy(data.get(name))[:200] for name in _LABELS}
        given |= {name: "" for name, choices in CHOICES.items() if given[name] not in choices}
        columns = self._named("column", 100)
        self.options = Options(zone=ZoneInfo(group.time_zone), columns=columns, **given)
        self.player_names = self._named("player", 60)
        self.game_names = self._named("game", 200)

    def settings(self, readings: Sequence[Reading]) -> Iterator[Setting]:
        """Those that are asked or answered, and those where a guess could be wrong."""
        asked = {q.option: q for reading in readings for q in reading.questions}
        worksheets = [name for reading in readings for name in reading.worksheets]
        worksheets += asked["worksheet"].choices if "worksheet" in asked else ()
        choices = {name: [(key, _WORDS[key]) for key in keys] for name, keys in CHOICES.items()}
        choices["worksheet"] = [
            (name, "All of them" if name == EVERY_WORKSHEET else name)
            for name in dict.fromkeys(worksheets)
        ]
        choices["encoding"] = list(_ENCODINGS.items())
        guessed = {
            "worksheet": "The one with dates" if worksheets else "",
            "encoding": next((_ENCODINGS[r.encoding] for r in readings if r.encoding), ""),
            "cells": next((_WORDS[r.cells] for r in readings if r.cells), ""),
        }
        for name, label in _LABELS.items():
            value = getattr(self.options, name)
            if value or name in asked or guessed.get(name):
                text = asked[name].text if name in asked else label
                guess = f"{guessed[name]}, it seems" if guessed.get(name) and not value else ""
                blank = "Choose…" if name in asked else guess or "As the file suggests"
                yield Setting(name, text, value, choices.get(name, []), blank)

    def columns(self, readings: Sequence[Reading]) -> Iterator[tuple[Column, Setting]]:
        for column in (column for reading in readings for column in reading.columns):
            value = self.options.columns.get(column.header, "")
            roles = [
                ("" if role == column.role and not value else role, words)
                for role, words in ROLES.items()
            ]
            yield column, Setting(f"column:{column.header}", column.header, value, roles)

    def _named(self, kind: str, longest: int) -> dict[str, str]:
        return {
            field.removeprefix(f"{kind}:"): text
            for field, values in self._data.lists()
            for value in values
            if field.startswith(f"{kind}:") and (text := tidy(value)[:longest])
        }

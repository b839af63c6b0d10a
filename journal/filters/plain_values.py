"""The readers of values that ask nothing of a journal, such as dates and numbers."""

import datetime
import re
from collections.abc import Mapping
from dataclasses import dataclass

from django.utils.dateparse import parse_date
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from journal.filters.conditions import Condition, FilterError, not_a_value
from journal.language.isolation import isolated
from journal.language.locales import written
from journal.language.wording import ordinal
from journal.models import Group
from journal.search.words import QUOTES
from journal.stats.games.details import LATER

_MOST_PEOPLE = 999
_PLAY_OF_A_NIGHT = r"\s*(\d{4}-\d\d-\d\d)\.(\d{1,9})\s*"


@dataclass(frozen=True)
class Choices:
    """One of a few words. Each has a value, and words for its chip."""

    choices: Mapping[str, tuple[object, object]]

    def read(self, group: Group, name: str, text: str) -> Condition:
        if text.lower() not in self.choices:
            raise not_a_value(name, text, self.choices)
        value, chip = self.choices[text.lower()]
        return Condition(name, text.lower(), str(chip), frozenset([value]))


class Dates:
    def read(self, group: Group, name: str, text: str) -> Condition:
        try:
            date: datetime.date | None = parse_date(text)
        except ValueError:
            date = None
        if not date:
            raise FilterError(_("Write the date as year-month-day, such as 2026-12-18."))
        return Condition(name, str(date), "", frozenset([date]))


class HeadCounts:
    def read(self, group: Group, name: str, text: str) -> Condition:
        if not text.isdecimal() or not 1 <= (count := int(text)) <= _MOST_PEOPLE:
            words = _("“%(text)s” is not a number of players, such as 2.")
            raise FilterError(words % {"text": isolated(text)})
        words = ngettext("%(count)s player", "%(count)s players", count) % {"count": count}
        return Condition(name, str(count), words, frozenset([count]))


class Words:
    def read(self, group: Group, name: str, text: str) -> Condition:
        # The sentence has quotation marks of its own, which those round a phrase would double.
        unquoted = " ".join(re.sub(f"[{QUOTES}]", " ", text).split())
        words = _("With the words “%(words)s”") % {"words": isolated(unquoted)}
        return Condition(name, text, words, frozenset([text]))


class Turns:
    def read(self, group: Group, name: str, text: str) -> Condition:
        if text.lower() == "later":
            return Condition(name, "later", _("Someone went later"), frozenset([LATER]))
        if not text.isdecimal() or not 1 <= (turn := int(text)) <= _MOST_PEOPLE:
            words = _("“%(text)s” is not a place in the turn order, such as 1.")
            raise FilterError(words % {"text": isolated(text)})
        words = _("Someone went %(nth)s") % {"nth": ordinal(turn)}
        return Condition(name, str(turn), words, frozenset([turn]))


class Stretches:
    """The plays from one to another. Each end is a date, and a position in that night."""

    def read(self, group: Group, name: str, text: str) -> Condition:
        try:
            first, last = map(_date_and_position, text.split("/"))
        except ValueError:
            words = _("Give two plays by date and position, such as 2026-03-03.2/2026-03-09.1.")
            raise FilterError(words) from None
        if first > last:
            raise FilterError(_("The last play is before the first."))
        start, end = (f"{written(date)} (#{position})" for date, position in (first, last))
        words = _("%(start)s to %(end)s") % {"start": start, "end": end}
        return Condition(name, stretch_text(first, last), words, frozenset([(first, last)]))


def stretch_text(*ends: tuple[datetime.date, int]) -> str:
    return "/".join(f"{date}.{position}" for date, position in ends)


def _date_and_position(text: str) -> tuple[datetime.date, int]:
    if not (found := re.fullmatch(_PLAY_OF_A_NIGHT, text)):
        raise ValueError(text)
    return datetime.date.fromisoformat(found[1]), int(found[2])

"""The calendar of a year's nights."""

import datetime
from calendar import monthrange
from collections.abc import Mapping
from dataclasses import dataclass

from django.utils.translation import ngettext

_LEFT = 41
_TOP = 28
_DAY_WIDTH = 9
_MONTH_HEIGHT = 14


@dataclass(frozen=True)
class Mark:
    """One night. A year can have hundreds, so the template is left little to work out."""

    x: int
    date: datetime.date
    plays: int
    plays_in_words: str

    @property
    def query(self) -> str:
        return f"start={self.date}&end={self.date}"

    @property
    def shade(self) -> int:
        """1 for one play, 2 for two or three, and 3 for more."""
        return min(self.plays.bit_length(), 3)


@dataclass(frozen=True)
class Month:
    first_day: datetime.date
    y: int
    width: int
    nights: list[Mark]


def calendar(plays: Mapping[datetime.date, int], last_day: datetime.date) -> list[Month]:
    """The twelve months up to `last_day`: a line to a month, and a mark to a night."""
    # Months are counted from 0 here. The year is at least 2, since no date is before the year 1.
    first_month = max(last_day.year, 2) * 12 + last_day.month - 12
    in_words = {
        count: ngettext("%(plays)s play", "%(plays)s plays", count) % {"plays": count}
        for count in set(plays.values())
    }
    months = []
    for line in range(12):
        year, month_index = divmod(first_month + line, 12)
        month = month_index + 1
        _weekday, length = monthrange(year, month)
        dates = [datetime.date(year, month, day) for day in range(1, length + 1)]
        nights = [
            Mark(_LEFT + (date.day - 1) * _DAY_WIDTH, date, plays[date], in_words[plays[date]])
            for date in dates
            if date in plays
        ]
        months.append(Month(dates[0], _TOP + line * _MONTH_HEIGHT, length * _DAY_WIDTH, nights))
    return months

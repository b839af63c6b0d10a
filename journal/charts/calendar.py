import datetime
from calendar import monthrange
from collections.abc import Mapping
from dataclasses import dataclass

_LEFT, _TOP = 41, 28
_DAY_WIDTH, _MONTH_HEIGHT = 9, 14


@dataclass(frozen=True)
class Month:
    first_day: datetime.date
    y: int
    width: int
    nights: list[tuple[int, datetime.date, int]]  # Across, date, plays.


def calendar(plays: Mapping[datetime.date, int], last_day: datetime.date) -> list[Month]:
    """The twelve months up to `last_day`: a line to a month, and a mark to a night."""
    months = []
    for line in range(12):
        year, month = divmod(max(last_day.year, 2) * 12 + last_day.month - 12 + line, 12)
        days = [
            datetime.date(year, month + 1, d + 1) for d in range(monthrange(year, month + 1)[1])
        ]
        nights = [(_LEFT + (d.day - 1) * _DAY_WIDTH, d, plays[d]) for d in days if d in plays]
        months.append(Month(days[0], _TOP + line * _MONTH_HEIGHT, len(days) * _DAY_WIDTH, nights))
    return months

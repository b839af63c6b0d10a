import calendar
import datetime
import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal

from journal.charts.axes import BOTTOM, LEFT, Axis, round_step, short
from journal.stats.games import GameSummary
from journal.wording import points

_RIGHT = 314
_MOST_BINS = 8
_LETTER_WIDTH = 6.5


@dataclass(frozen=True)
class Column:
    x: int
    y: int
    width: int
    height: int
    tick: str  # Under it.
    name: str  # In the table of figures.
    count: int

    @property
    def centre(self) -> int:
        return self.x + self.width // 2


@dataclass(frozen=True)
class ColumnChart:
    axis: Axis
    columns: list[Column]
    across: str
    up: str


def histogram(summary: GameSummary) -> ColumnChart | None:
    values = summary.scores
    if len(values) < 2:
        return None
    step = round_step(float(max(values) - min(values)), _MOST_BINS)
    if all(value == int(value) for value in values):
        step = max(step, Decimal(1))
    counts: Counter[int] = Counter()
    for value, times in values.items():
        counts[math.floor(value / step)] += times
    bars = [
        (short(step * n), f"{points(step * n)} to under {points(step * (n + 1))}", counts[n])
        for n in range(min(counts), max(counts) + 1)
    ]
    return _chart(bars, "Score, lower is better" if summary.lowest_wins else "Score", "Times")


def plays_by_month(plays_by_night: Mapping[datetime.date, int]) -> ColumnChart:
    counts: Counter[int] = Counter()
    for date, plays in plays_by_night.items():
        counts[date.month] += plays
    names = enumerate(calendar.month_name[1:], 1)
    return _chart([(name[0], name, counts[month]) for month, name in names], "Month", "Plays")


def _chart(bars: Sequence[tuple[str, str, int]], across: str, up: str) -> ColumnChart:
    axis = Axis.covering(0, max(count for _, _, count in bars))
    pitch = (_RIGHT - LEFT) // len(bars)
    columns = []
    # Where the ticks are too long for one each, only every second or third is written.
    every = math.ceil(_LETTER_WIDTH * (max(len(tick) for tick, _, _ in bars) + 0.5) / pitch)
    for index, (tick, name, count) in enumerate(bars):
        x, y = LEFT + 2 + index * pitch, axis.y(count)
        columns.append(
            Column(x, y, pitch - 4, BOTTOM - y, "" if index % every else tick, name, count)
        )
    return ColumnChart(axis, columns, across, up)

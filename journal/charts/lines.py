import datetime
from collections import Counter, defaultdict
from dataclasses import dataclass
from decimal import Decimal
from statistics import mean

from journal.charts.axes import BOTTOM, LEFT, TOP, Axis
from journal.models import Colour, Player
from journal.stats.results import SideResult
from journal.stats.scores import Scores

_RIGHT = 258  # Names stand beyond it.
_MOST_POINTS = 10
_MOST_LINES = 4
_LABEL_HEIGHT = 13
_TOGETHER = Player(pk=0, name="Together", colour=Colour.GREEN)


@dataclass
class Line:
    player: Player
    dots: list[tuple[int, int]]
    label_y: int


@dataclass(frozen=True)
class LineChart:
    axis: Axis
    lines: list[Line]
    figures: list[tuple[datetime.date, list[Decimal | None]]]  # A row per point, a cell per line.
    is_averaged: bool


def score_lines(scores: Scores) -> LineChart | None:
    """The most frequent players' scores. Many plays are averaged in runs, to keep it readable."""

    def scorers(side: SideResult) -> list[Player]:
        return [_TOGETHER] if scores.is_coop else side.players

    frequent = Counter(player for entry in scores.in_order for player in scorers(entry.side))
    players = [player for player, _ in frequent.most_common(_MOST_LINES)]
    entries = [entry for entry in scores.in_order if set(scorers(entry.side)) & set(players)]
    order = {uid: index for index, uid in enumerate(dict.fromkeys(e.play.uid for e in entries))}
    if len(order) < 2:
        return None
    count = min(len(order), _MOST_POINTS)
    runs: dict[tuple[int, Player], list[Decimal]] = defaultdict(list)
    dates: dict[int, datetime.date] = {}
    for score, side, play in entries:
        point = order[play.uid] * count // len(order)
        dates[point] = play.date
        for player in scorers(side):
            runs[point, player].append(score)

    means = {key: mean(run) for key, run in runs.items() if key[1] in players}
    if len(order) > count:
        means = {key: round(value, 1) for key, value in means.items()}
    axis = Axis.covering(min(means.values()), max(means.values()), flipped=scores.lowest_wins)
    lines = []
    for player in players:
        dots = [
            (LEFT + 6 + (_RIGHT - LEFT - 6) * point // (count - 1), axis.y(means[point, player]))
            for point in range(count)
            if (point, player) in means
        ]
        lines.append(Line(player, dots, dots[-1][1]))
    _part_labels(lines)
    figures = [(dates[point], [means.get((point, p)) for p in players]) for point in range(count)]
    return LineChart(axis, lines, figures, len(order) > count)


def _part_labels(lines: list[Line]) -> None:
    floor = TOP
    for place, line in enumerate(sorted(lines, key=lambda line: line.label_y), 1):
        room_for_the_rest = BOTTOM - (len(lines) - place) * _LABEL_HEIGHT
        line.label_y = min(max(line.label_y, floor), room_for_the_rest)
        floor = line.label_y + _LABEL_HEIGHT

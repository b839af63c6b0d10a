"""How a game goes by role, turn, scenario, number of players and expansion."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, NamedTuple

from journal.language.rounding import percent, rounded, whole
from journal.models import Game, Player, WinRule
from journal.stats.history.results import Contest, PlayResult, SideResult, Way
from journal.stats.tallies.distributions import median_of
from journal.stats.tallies.scores import usual_way

FEWEST_TO_RANK = 5
LATER = 0  # This is the turn of someone who did not go first, where no more is known.


class Row(NamedTuple):
    """The figures of one role, turn, scenario or number of players, which is its `label`."""

    label: Any
    plays: int
    decided: int
    wins: int
    average: Decimal | None
    best: Decimal | None
    leaders: list[Player]
    most_wins: int
    # Two sides of a play can have one role or turn. The counts above are then of sides, and these
    # are of the plays, and of those plays that had a result.
    in_plays: int
    in_decided_plays: int

    @property
    def is_ranked(self) -> bool:
        return self.decided >= FEWEST_TO_RANK

    @property
    def percent(self) -> int:
        return percent(self.wins, self.decided)


class ExpansionRows(NamedTuple):
    game: Game
    with_it: Row
    without_it: Row


class Part(NamedTuple):
    """The tables for one kind of contest. A table with nothing to say is empty."""

    contest: Contest
    whole: Row
    roles: list[Row]
    turns: list[Row]
    scenarios: list[Row]  # The one that was played last comes first.
    counts: list[Row]
    expansions: list[ExpansionRows]

    @property
    def is_versus(self) -> bool:
        return self.contest is Contest.VERSUS

    @property
    def has_details(self) -> bool:
        return bool(self.turns or self.counts or self.expansions)


class Details(NamedTuple):
    parts: list[Part]  # The most played part comes first.
    typical_minutes: int | None
    timed: int
    minutes: int


@dataclass
class _Sums:
    """The running counts behind one `Row`."""

    label: Any
    plays: int = 0
    decided: int = 0
    wins: int = 0
    scores: dict[Way, Counter[Decimal]] = field(default_factory=lambda: defaultdict(Counter))
    winners: Counter[int] = field(default_factory=Counter)
    in_plays: int = 0
    in_decided_plays: int = 0
    last_play_id: int | None = None

    def count(self, result: PlayResult, sides: Sequence[SideResult]) -> None:
        """Counts the play once, with the scores and wins of these sides."""
        self.plays += 1
        has_won = False
        is_decided = False
        for side in sides:
            is_decided |= side.won is not None and not side.is_blank
            if side.score is not None:
                self.scores[result.way][side.score] += 1
            if side.won:
                has_won = True
                for player in side.players:
                    self.winners[player.id] += 1
        self.decided += is_decided
        self.wins += has_won
        if result.id != self.last_play_id:
            self.in_plays += 1
            self.in_decided_plays += result.is_decided
        self.last_play_id = result.id

    def __sub__(self, other: "_Sums") -> "_Sums":
        scores = {way: own - other.scores[way] for way, own in self.scores.items()}
        return _Sums(
            label=None,
            plays=self.plays - other.plays,
            decided=self.decided - other.decided,
            wins=self.wins - other.wins,
            scores=scores,
            winners=self.winners - other.winners,
            in_plays=self.in_plays - other.in_plays,
            in_decided_plays=self.in_decided_plays - other.in_decided_plays,
        )


class PartTally:
    def __init__(self, contest: Contest) -> None:
        self._contest = contest
        self._whole = _Sums(None)
        self._ways: Counter[Way] = Counter()
        self._tables: dict[str, dict[Hashable, _Sums]] = defaultdict(dict)
        self._players: dict[int, Player] = {}

    def add(self, result: PlayResult) -> None:
        self._ways[result.way] += 1
        self._whole.count(result, result.sides)
        self._sums("counts", result.head_count).count(result, result.sides)
        for scenario in result.facts.scenarios:
            self._sums("scenarios", scenario).count(result, result.sides)
            scenarios = self._tables["scenarios"]
            scenarios[scenario.id] = scenarios.pop(scenario.id)  # This moves it to the end.
        for game in result.facts.expansions:
            self._sums("expansions", game).count(result, result.sides)
        for side in result.sides:
            if side.won:
                for player in side.players:
                    self._players[player.id] = player
        if any(side.seats for side in result.sides):
            self._add_seats(result)

    def summary(self) -> Part:
        counts = sorted(self._rows("counts"), key=lambda row: row.label)
        return Part(
            contest=self._contest,
            whole=self._row(self._whole),
            roles=sorted(self._rows("roles"), key=_best_first),
            turns=sorted(self._rows("turns"), key=lambda row: (row.label == LATER, row.label)),
            scenarios=self._rows("scenarios")[::-1],
            counts=counts if len(counts) > 1 else [],
            expansions=[
                ExpansionRows(sums.label, self._row(sums), self._row(self._whole - sums))
                for sums in self._tables["expansions"].values()
            ],
        )

    def _add_seats(self, result: PlayResult) -> None:
        for side in result.sides:
            roles = {role.id: role for seat in side.seats for role in seat.roles}
            for role in roles.values():
                self._sums("roles", role).count(result, [side])
        if self._contest is Contest.VERSUS:
            for side, turn in zip(result.sides, turns_in(result), strict=False):
                self._sums("turns", turn).count(result, [side])

    def _sums(self, table: str, label: Any) -> _Sums:
        rows = self._tables[table]
        key = getattr(label, "id", label)  # A label is a record or a number.
        if key not in rows:
            rows[key] = _Sums(label)
        return rows[key]

    def _rows(self, table: str) -> list[Row]:
        return [self._row(sums) for sums in self._tables[table].values()]

    def _row(self, sums: _Sums) -> Row:
        way = usual_way(self._ways)
        scores = sums.scores.get(way) or Counter()
        total = sum((score * times for score, times in scores.items()), Decimal())
        best_of = min if way.win_rule == WinRule.LOWEST else max
        most = max(sums.winners.values(), default=0)
        return Row(
            label=sums.label,
            plays=sums.plays,
            decided=sums.decided,
            wins=sums.wins,
            average=rounded(total / scores.total(), 1) if scores else None,
            best=best_of(scores, default=None),
            leaders=[self._players[pk] for pk, wins in sums.winners.items() if wins == most],
            most_wins=most,
            in_plays=sums.in_plays,
            in_decided_plays=sums.in_decided_plays,
        )


class DetailsTally:
    """Give it the plays of one game, or of one of its campaigns."""

    def __init__(self) -> None:
        self._parts: dict[Contest, PartTally] = {}
        self._minutes: Counter[Decimal] = Counter()

    def add(self, results: Sequence[PlayResult]) -> None:
        for result in results:
            if result.minutes:
                self._minutes[Decimal(result.minutes)] += 1
            if result.sides:
                contest = result.way.contest
                if contest not in self._parts:
                    self._parts[contest] = PartTally(contest)
                self._parts[contest].add(result)

    def summary(self) -> Details:
        parts = [part.summary() for part in self._parts.values()]
        typical = median_of(self._minutes)
        return Details(
            parts=sorted(parts, key=lambda part: -part.whole.plays),
            typical_minutes=whole(typical) if typical else None,
            timed=self._minutes.total(),
            minutes=int(sum(minutes * times for minutes, times in self._minutes.items())),
        )


def turns_in(result: PlayResult) -> list[int]:
    """Each side's place in the turn order. It is empty unless it is known who went first."""
    turns = [_first_turn(side) for side in result.sides]
    return turns if 1 in turns else []


def _first_turn(side: SideResult) -> int:
    return min((seat.turn for seat in side.seats if seat.turn), default=LATER)


def _best_first(row: Row) -> tuple[bool, int, int]:
    """Rows with too few plays to rank come last, the most played first."""
    return not row.is_ranked, -row.percent if row.is_ranked else 0, -row.plays

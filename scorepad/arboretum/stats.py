"""What Arboretum's game page adds: species, the best path, and points lost without the right."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, NamedTuple

from journal.models import Play, Player, Seat
from journal.stats.history.results import PlayResult
from scorepad.arboretum.reports import report_on
from scorepad.arboretum.sections import ShownPath
from scorepad.models import Cell, Pad
from scorepad.rules.arboretum.cards import SHEET
from scorepad.rules.cells import EDITION
from scorepad.translation.shown_sheets import shown

_RECENT = 500  # The edition is looked for in this many of the latest plays.


@dataclass(frozen=True)
class SpeciesFigures:
    key: str
    name: str
    colour: str
    points: Decimal
    plays: int  # It counts the plays in which anyone scored the species.


@dataclass(frozen=True)
class Loss:
    player: Player
    points: int
    plays: int  # It counts the plays in which the player's cards were entered.


@dataclass(frozen=True)
class BestPath:
    play: PlayResult
    species: str
    shown: ShownPath


class ArboretumSummary(NamedTuple):
    species: list[SpeciesFigures]
    best: BestPath | None
    losses: list[Loss]


class _Path(NamedTuple):
    points: int
    play: PlayResult
    side: str
    species: str


class ArboretumTally:
    """Give it the plays of one game."""

    def __init__(self, language: str = "") -> None:
        """A summary is cached with its words, so `language` gives each language its own tally."""
        self._game_id = 0
        self._points: dict[str, Decimal] = defaultdict(Decimal)
        self._scored_in: Counter[str] = Counter()
        self._lost: Counter[int] = Counter()
        self._entered: Counter[int] = Counter()
        self._best: _Path | None = None

    def add(self, results: Sequence[PlayResult]) -> None:
        if results:
            self._game_id = results[0].game.id
            self._add_species(results)
            self._add_cards(results)

    def summary(self) -> ArboretumSummary:
        recent = Play.objects.filter(game=self._game_id).order_by("-pk").values("pk")[:_RECENT]
        latest = Cell.objects.filter(pad__play__in=recent, key=EDITION).order_by("-pad")
        edition = latest.values_list("text", flat=True).first() or ""
        species = []
        for row in shown(SHEET).rows:
            key = f"row.{row.key}"
            if plays := self._scored_in[key]:
                name = row.label_in(edition)
                species.append(SpeciesFigures(row.key, name, row.colour, self._points[key], plays))
        players = Player._base_manager.in_bulk(self._lost)
        return ArboretumSummary(
            sorted(species, key=lambda figures: -figures.points),
            _drawn(self._best) if self._best else None,
            [Loss(players[pk], lost, self._entered[pk]) for pk, lost in self._lost.most_common()],
        )

    def _add_species(self, results: Sequence[PlayResult]) -> None:
        """Adds the species rows, whether they were typed or worked out from the cards."""
        for result in results:
            rows = [row for side in result.sides for row in side.breakdown if row.value]
            for row in rows:
                self._points[row.key] += row.value
            for key in {row.key for row in rows}:
                self._scored_in[key] += 1

    def _add_cards(self, results: Sequence[PlayResult]) -> None:
        pads = Pad.objects.exclude(findings={}).filter(
            play__game=self._game_id,
            play__night__group=results[0].game.group_id,
            play__night__date__range=(results[0].date, results[-1].date),
        )
        findings = dict(pads.values_list("play", "findings"))
        people: dict[tuple[int, str], list[int | None]] = defaultdict(list)
        seats = Seat.objects.filter(side__play__pad__in=pads).exclude(player__is_bot=True)
        for play_id, side, player_id in seats.values_list("side__play", "side__key", "player"):
            people[play_id, side].append(player_id)
        for result in results:
            if result.id in findings and result.is_scored:
                for side, found in sorted(findings[result.id].items()):
                    self._add_side(result, side, found, people[result.id, side])

    def _add_side(
        self, result: PlayResult, side: str, found: dict[str, Any], people: list[int | None]
    ) -> None:
        """`people` has each player's id, None for a guest, and nothing for a bot."""
        for player_id in filter(None, people):
            self._lost[player_id] += sum(found["forgone"].values())
            self._entered[player_id] += 1
        for species, points in found["scored"].items():
            if people and (not self._best or points > self._best.points):
                self._best = _Path(points, result, side, species)


def _drawn(path: _Path) -> BestPath | None:
    for section in report_on(Play.objects.with_results().get(pk=path.play.id).pad).sections:
        for drawn in section["paths"]:
            if (section["species"], drawn["player"]["key"]) == (path.species, path.side):
                return BestPath(path.play, section["name"], drawn)
    return None  # The cards are halfway through a correction.

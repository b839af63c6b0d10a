"""What Arboretum's game page adds: species, the best path, and points lost without the right."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from decimal import Decimal

from django.db.models import QuerySet

from journal.models import Play, Player, Seat, Side
from scorepad.arboretum.reports import ShownPath, report_on
from scorepad.models import Pad
from scorepad.rules.arboretum.cards import SHEET
from scorepad.rules.cells import EDITION


@dataclass(frozen=True)
class SpeciesFigures:
    name: str
    colour: str
    points: Decimal
    plays: int  # Those in which anyone scored it.


@dataclass(frozen=True)
class Loss:
    player: Player
    points: int
    plays: int  # Those in which their cards were entered.


@dataclass(frozen=True)
class BestPath:
    play: Play
    species: str
    shown: ShownPath


def by_species(plays: QuerySet[Play]) -> list[SpeciesFigures]:
    """From the species rows, whether they were typed or worked out from the cards."""
    totals: dict[str, Decimal] = defaultdict(Decimal)
    scored_in: dict[str, set[int]] = defaultdict(set)
    sides = Side.objects.filter(play__in=plays).exclude(breakdown=[]).order_by()
    for play_id, breakdown in sides.values_list("play", "breakdown"):
        for entry in breakdown:
            if value := Decimal(entry["value"]):
                totals[entry["row"]] += value
                scored_in[entry["row"]].add(play_id)
    latest = Pad.objects.filter(play__in=plays, cells__key=EDITION).order_by("-pk")
    edition = latest.values_list("cells__text", flat=True).first() or ""
    figures = [
        SpeciesFigures(row.label_in(edition), row.colour, totals[key], len(scored_in[key]))
        for row in SHEET.rows
        if (key := f"row.{row.key}") in totals
    ]
    return sorted(figures, key=lambda species: -species.points)


def from_the_cards(plays: QuerySet[Play]) -> tuple[BestPath | None, list[Loss]]:
    pads = Pad.objects.filter(play__in=plays).exclude(findings={})
    in_order = pads.order_by("play__night__date", "play__position")
    findings = dict(in_order.values_list("play", "findings"))
    seats = Seat.objects.filter(side__play__pad__in=pads).exclude(player__is_bot=True)
    people = seats.values_list("side__play", "side__key", "player")

    lost: Counter[int] = Counter()
    entered: Counter[int] = Counter()
    human_sides = set()
    for play_id, side, player_id in people:
        human_sides.add((play_id, side))
        if player_id and (found := findings.get(play_id, {}).get(side)):
            lost[player_id] += sum(found["forgone"].values())
            entered[player_id] += 1
    players = Player.objects.in_bulk(lost)
    paths = [
        (points, play_id, side, species)
        for play_id, sides in findings.items()
        for side, found in sides.items()
        if (play_id, side) in human_sides
        for species, points in found["scored"].items()
    ]
    best = _best_path(*max(paths, key=lambda path: path[0])[1:]) if paths else None
    return best, [Loss(players[pk], points, entered[pk]) for pk, points in lost.most_common()]


def _best_path(play_id: int, side: str, species: str) -> BestPath | None:
    play = Play.objects.with_results().get(pk=play_id)
    for section in report_on(play.pad).sections:
        for shown in section.paths:
            if (section.account.species, shown.player.key) == (species, side):
                return BestPath(play, section.account.name, shown)
    return None  # The cards are halfway through a correction.

"""Writes many plays at once, with their sides, seats and pads."""

from collections.abc import Mapping, Sequence
from operator import attrgetter
from typing import NamedTuple

from journal.models import Group, Night, Play, Seat, Side, WinRule
from journal.models.sides import new_side_key
from scorepad import bulk
from scorepad.models import Cell, Pad
from scorepad.results import doubts
from scorepad.rules.calculators import calculate
from scorepad.rules.sheets import Sheet
from scorepad.transfer.records import PlayRecord

_OF_A_PLAY = (
    *("win_rule", "is_coop", "started_at", "finished_at", "deleted_at"),
    *("in_stats", "decided_by", "reason", "notes"),
)
_OF_A_SIDE = ("score", "score_text", "breakdown", "rank", "won")


class Placed(NamedTuple):
    """A settled play, and where it goes."""

    record: PlayRecord
    uid: str
    game_id: int
    night_id: int
    position: int


def insert_plays(group: Group, plays: Sequence[Placed], player_ids: Mapping[str, int]) -> None:
    of_a_play = attrgetter(*_OF_A_PLAY)
    bulk.insert(
        Play,
        ("group", "uid", "game", "night", "position", *_OF_A_PLAY),
        ((group.pk, *play[1:], *of_a_play(play.record)) for play in plays),
    )
    pks = dict(Play.objects.filter(uid__in=[play.uid for play in plays]).values_list("uid", "pk"))
    _insert_results({pks[play.uid]: play.record for play in plays}, player_ids)


def _rewrite_play(
    play: Play, record: PlayRecord, game_id: int, player_ids: Mapping[str, int]
) -> None:
    """It keeps its address and its photos."""
    if record.date != play.night.date or play.night.deleted_at:
        play.night = Night.on(play.group, record.date)
        play.position = play.night.next_position()
    for name in _OF_A_PLAY:
        setattr(play, name, getattr(record, name))
    play.game_id = game_id
    play.save()
    photos = dict(play.photos.exclude(side=None).values_list("pk", "side__key"))
    Pad.objects.filter(play=play).delete()
    play.sides.all().delete()
    _insert_results({play.pk: record}, player_ids)
    for pk, key in photos.items():
        play.photos.filter(pk=pk).update(side=play.sides.filter(key=key).first())


def _insert_results(records: Mapping[int, PlayRecord], player_ids: Mapping[str, int]) -> None:
    of_a_side = attrgetter(*_OF_A_SIDE)
    bulk.insert(
        Side,
        ("play", "position", "key", "is_doubtful", *_OF_A_SIDE),
        (
            (pk, position, side.key or new_side_key(), False, *of_a_side(side))
            for pk, play in records.items()
            for position, side in enumerate(play.sides)
        ),
    )
    sides = Side.objects.filter(play__in=records).order_by("pk")
    bulk.insert(
        Seat,
        ("side", "position", "player", "guest_name"),
        [
            (side, position, player_ids[seat.player] if seat.player else None, seat.guest_name)
            for side, play, nth in sides.values_list("pk", "play", "position")
            for position, seat in enumerate(records[play].sides[nth].seats)
        ],
    )
    _insert_pads(records)


def _insert_pads(plays: Mapping[int, PlayRecord]) -> None:
    pads, texts = [], []
    for pk, play in plays.items():
        if pad := play.pad:
            sides = [side.key for side in play.sides if side.key]
            sheet = Sheet.model_validate(pad.sheet)
            calculation = calculate(sheet, pad.cells, sides)
            findings = calculation.findings
            doubted = [side for side in sides if doubts(sheet, pad.cells, side, calculation)]
            if doubted and play.finished_at and play.win_rule != WinRule.NO_POINTS:
                Side.objects.filter(play=pk, key__in=doubted).update(is_doubtful=True)
            is_open = pad.is_open or not play.finished_at
            pads.append(Pad(play_id=pk, sheet_data=pad.sheet, is_open=is_open, findings=findings))
            texts.append(pad.cells)
    bulk.insert(
        Cell,
        ("pad", "key", "text", "version", "author_name"),
        [
            (saved.pk, key, text, 0, "")
            for saved, cells in zip(Pad.objects.bulk_create(pads), texts, strict=True)
            for key, text in cells.items()
        ],
    )

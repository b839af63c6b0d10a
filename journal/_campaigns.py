"""A campaign's state, which follows from its plays."""

from collections import Counter
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import count
from typing import NamedTuple

from journal.models import Campaign, Photo, Play, WinRule


class Previously(NamedTuple):
    play: Play  # The latest with a note or, if none has one, with a photo.
    photo: Photo | None


class Total(NamedTuple):
    name: str
    wins: int
    points: Decimal | None


def latest_play(campaign: Campaign) -> Play | None:
    return campaign.plays.kept().with_facts().newest_first().first()


def previously(campaign: Campaign) -> Previously | None:
    plays = campaign.plays.kept().select_related("night").newest_first()
    photos = Photo.objects.kept().filter(play__in=plays)
    photo = photos.order_by("play__night__date", "play__position", "pk").last()
    play = plays.exclude(notes="").first() or (photo and photo.play)
    return Previously(play, photo) if play else None


def running_totals(plays: Sequence[Play]) -> Iterator[list[Total]]:
    """After each play: most wins first, then the best points."""
    names: dict[object, str] = {}
    wins: Counter[object] = Counter()
    points: dict[object, Decimal] = {}
    for play in plays:
        counts = play.has_opponents and play.in_stats and bool(play.finished_at)
        counts = counts and play.decided_by != Play.Decision.ABANDONED
        unnamed = count(1)  # They are taken to be the same people from one play to the next.
        for seat in play.seats() if counts else ():
            who = seat.player or seat.guest_name or next(unnamed)
            names[who] = seat.name
            wins[who] += bool(seat.side.won)
            if seat.side.score is not None:
                points[who] = points.get(who, 0) + seat.side.score
        sign = 1 if play.win_rule == WinRule.LOWEST else -1
        totals = [Total(name, wins[who], points.get(who)) for who, name in names.items()]
        yield sorted(totals, key=lambda total: (-total.wins, sign * (total.points or 0)))

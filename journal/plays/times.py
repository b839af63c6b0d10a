"""A play's time of day: setting it, and the place that it gives the play in its night."""

import datetime
from collections.abc import Iterable
from zoneinfo import ZoneInfo

from journal.models import Play
from journal.models.groups import NIGHT_ENDS_AT


def set_time(play: Play, time: datetime.time | None) -> None:
    """Says when a finished play began on its night, and moves it to that point in the night."""
    _store(play, play.night.date, time)
    Play.objects.filter(pk=play.pk).mark_cleared("started_at", time is None)
    play.group.revise_each({play.pk, *put_in_order(play.night_id, [play.uid])})


def carry_times(plays: Iterable[Play], date: datetime.date) -> None:
    """Keeps the times of plays that are about to move to the night of that date."""
    for play in plays:
        # A play that leaves tonight was typed up afterwards, and its clock says only when.
        if play.finished_at and play.start and not play.night.is_tonight:
            _store(play, date, play.time_of_day)


def put_in_order(night_id: int, uids: Iterable[str]) -> set[int]:
    """Moves these plays of a night as little as their times ask. The others keep their order.

    Returns the ids of the plays whose positions changed, which the caller must revise.
    """
    rows = Play.objects.filter(night=night_id).select_related("night__group")
    plays = list(rows.order_by("position", "pk"))
    positions = [play.position for play in plays]
    waiting = set(uids)
    # An import's own plays are hidden as if deleted, until it is done.
    present = [play for play in plays if play.uid in waiting or not play.deleted_at]
    starts = {play: start for play in present if (start := play.start)}
    for play in [each for each in starts if each.uid in waiting]:
        index = plays.index(play)
        plays.remove(play)
        settled = [
            (at, starts[other])
            for at, other in enumerate(plays)
            if other in starts and other.uid not in waiting
        ]
        index = max([index, *(at + 1 for at, start in settled if start < starts[play])])
        index = min([index, *(at for at, start in settled if start > starts[play])])
        plays.insert(index, play)
        waiting.remove(play.uid)
    moved = []
    for play, position in zip(plays, positions, strict=True):
        if play.position != position:
            play.position = position
            moved.append(play)
    Play.objects.bulk_update(moved, ["position"])
    return {play.pk for play in moved}


def _store(play: Play, date: datetime.date, time: datetime.time | None) -> None:
    length = datetime.timedelta(minutes=play.minutes or 0)
    if play.start and play.finished_at and play.finished_at > play.start:
        length = play.finished_at - play.start
    play.started_at = None
    if time is not None:
        start = datetime.datetime.combine(date, time, ZoneInfo(play.group.time_zone))
        # The small hours belong to the evening before.
        play.started_at = start + (date - (start - NIGHT_ENDS_AT).date())
        play.finished_at = play.started_at + length
    play.save(update_fields=["started_at", "finished_at"])

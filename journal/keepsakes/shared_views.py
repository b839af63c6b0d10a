"""What the link of a kept view shows of its nights. Its pages take their plays only from here."""

import datetime
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from typing import cast

from django.db.models import Prefetch

from journal.filters.stored import filter_of
from journal.models import KeptView, Link, Night, Photo, Play
from journal.stats.history.results import PlayResult


@dataclass
class SharedNight:
    """The part of a night that is in the view."""

    date: datetime.date
    plays: list[Play]
    title: str = ""
    notes: str = ""
    photos: list[Photo] = field(default_factory=list)

    @property
    def places(self) -> list[object]:
        return [*dict.fromkeys(play.place for play in self.plays if play.place)]


class SharedView:
    def __init__(self, link: Link) -> None:
        self.link = link
        self.view = cast(KeptView, link.view)
        self.filter = filter_of(self.view)

    def nights(self, start: int, end: int) -> list[SharedNight]:
        """The plays from `start` to `end`, counted from the newest, under their nights."""
        newest_first = self.filter.plays[::-1]
        plays = self._load(newest_first[start:end])
        whole = self._whole_nights({play.night_id for play in plays})
        if 0 < start < len(newest_first):  # The page before has given this night's own things.
            continued = newest_first[start - 1].date
            whole -= {play.night_id for play in plays if play.night.date == continued}
        by_night = groupby(plays, lambda play: play.night)
        return [self._night(night, [*own], night.pk in whole) for night, own in by_night]

    def shows(self, photo: Photo) -> bool:
        if not self.link.shows_photos or photo.deleted_at:
            return False
        if photo.night_id:
            return bool(self._whole_nights([photo.night_id]))
        return photo.play_id in self._play_ids

    @cached_property
    def _play_ids(self) -> frozenset[int]:
        return frozenset(play.id for play in self.filter.plays)

    def _load(self, results: Sequence[PlayResult]) -> list[Play]:
        """The plays, without whatever the link does not show."""
        photos = Photo.objects.kept() if self.link.shows_photos else Photo.objects.none()
        rows = Play.objects.kept().filter(pk__in=[result.id for result in results]).newest_first()
        rows = rows.with_results().select_related("place").prefetch_related("scenarios")
        plays = list(rows.prefetch_related(Prefetch("photos", photos)))
        if not self.link.shows_notes:
            for play in plays:
                play.notes = ""
        return plays

    def _whole_nights(self, night_ids: Iterable[int]) -> set[int]:
        """Those with no play outside the view. A night's notes may tell of any of its plays."""
        rows = list(Play.objects.kept().filter(night__in=night_ids).values_list("night", "pk"))
        partly_outside = {night for night, play in rows if play not in self._play_ids}
        return {night for night, _play in rows} - partly_outside

    def _night(self, night: Night, plays: list[Play], is_whole: bool) -> SharedNight:
        shared = SharedNight(night.date, plays)
        if is_whole and self.link.shows_notes:
            shared.title, shared.notes = night.title, night.notes
        if is_whole and self.link.shows_photos:
            shared.photos = list(night.photos.kept())
        return shared

"""What goes into the book of a period."""

import datetime
from collections import defaultdict
from functools import cached_property
from typing import NamedTuple, cast

from django.db.models import Count, Max, Min, Prefetch, Q

from journal.filters.filter import Filter
from journal.filters.nights import FoundNights
from journal.keepsakes import albums
from journal.keepsakes.repeats import Repeats, repeats_in
from journal.keepsakes.reviews import review_of
from journal.language.locales import sort_key
from journal.models import Game, Night, Photo, Play, Watcher
from journal.models.plays import PlayQuerySet
from journal.stats.games.reminders import ReminderTally
from journal.stats.group.years import YearReview
from journal.stats.history.selection import Selection, Span
from journal.stats.tallies.scores import Record

# A browser has to hold the whole book, and every photo in it, to print it.
MOST = {"nights": 1000, "plays": 3000, "photos": 2000}
_COVER_PHOTOS = 3
_REVIEW_PHOTOS = 6


class Entry(NamedTuple):
    night: Night
    repeats: list[Repeats]
    photos: list[Photo]
    opens_a_month: bool


class BookRecord(NamedTuple):
    game: Game
    record: Record
    is_new: bool


class Book:
    """The nights and plays that a filter finds, with their review, photos and records."""

    def __init__(self, chosen: Filter) -> None:
        self.group, self.history, span = chosen.group, chosen.history, chosen.span
        self._filter, self._found = chosen, FoundNights(chosen)
        self._nights = self._found.every()
        found = self._nights.aggregate(count=Count("pk"), first=Min("date"), last=Max("date"))
        self.night_count: int = found["count"]
        self.year = span.start.year if span == Span.of_year(span.start.year) else None
        self.span = span
        if self.night_count and not self.year:  # Any other period shrinks to its nights.
            self.span = Span(found["first"], found["last"])
        self._photos = self._found.photos_among(albums.photos_of(self.group, self.span))

    @property
    def is_too_long(self) -> bool:
        return (
            self.night_count > MOST["nights"]
            or len(self._filter.plays) > MOST["plays"]
            or self._photos.count() > MOST["photos"]
        )

    @property
    def has_online_plays(self) -> bool:
        return self._filter.has_online_plays

    @property
    def _so_far(self) -> Selection:
        """Earlier plays say what was a record."""
        return self._filter.selection.during(Span(end=self.span.end))

    @cached_property
    def review(self) -> YearReview:
        return review_of(self._filter)

    @cached_property
    def cover_photos(self) -> list[Photo]:
        return albums.best_of(self._photos, _COVER_PHOTOS)

    @property
    def review_photos(self) -> list[Photo]:
        others = self._photos.exclude(pk__in=[photo.pk for photo in self.cover_photos])
        return albums.best_of(others, _REVIEW_PHOTOS)

    def entries(self) -> list[Entry]:
        photos: dict[datetime.date, list[Photo]] = defaultdict(list)
        for photo in self._photos.select_related("play__game", "play__night", "night"):
            photos[cast(Night, photo.occasion).date].append(photo)
        nights = self._nights.order_by("date").prefetch_related(
            Prefetch(
                "plays",
                self._plays().with_results().select_related("place").prefetch_related("scenarios"),
            ),
            Prefetch("watchers", Watcher.objects.select_related("player")),
        )
        entries = []
        last_month = None
        for night in nights:
            cover_first = sorted(photos[night.date], key=lambda photo: photo.pk != night.cover_id)
            month = night.date.replace(day=1)
            repeats = repeats_in(night.plays.all())
            entries.append(Entry(night, repeats, cover_first, opens_a_month=month != last_month))
            last_month = month
        return entries

    def _plays(self) -> PlayQuerySet:
        """The plays that match, and all those of the nights that match as a whole."""
        dates = self._nights.values_list("date", flat=True)
        matching = {date: self._found.plays_on(date) for date in dates}
        whole = [date for date, ids in matching.items() if ids is None]
        chosen = [pk for ids in matching.values() for pk in ids or ()]
        return Play.objects.kept().filter(Q(night__date__in=whole) | Q(pk__in=chosen))

    def records(self) -> list[BookRecord]:
        """The records of the games that were played, as they stood at the end of the period."""
        standing = self.history.summarise(ReminderTally, among=self._so_far)
        games = sorted((game for game, _ in self.review.summary.most_played), key=sort_key)
        return [
            BookRecord(game, record, record.play.date >= self.span.start)
            for game in games
            if (record := standing[game.id].record)
        ]

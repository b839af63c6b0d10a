"""The nights and photos that a filter finds."""

import datetime
from functools import cached_property

from django.db.models import Exists, OuterRef, Q

from journal.filters.filter import Filter
from journal.models import Place, Play, Watcher
from journal.models.nights import NightQuerySet
from journal.models.photos import PhotoQuerySet
from journal.stats.history.results import PlayResult
from journal.stats.history.selection import Selection, Span

_DATES = ("start", "end")
# A night has these of its own, and so can match them without a play that does.
_OF_A_NIGHT = (*_DATES, "month", "weekday", "player", "place", "q")


class FoundNights:
    """The nights with a play that matches, finished or not, and those that match by themselves."""

    def __init__(self, chosen: Filter) -> None:
        self._filter = chosen
        self._is_all = chosen.has_only(*_DATES)

    def every(self) -> NightQuerySet:
        return self._in_period if self._is_all else self._in_period.filter(date__in=self._dates)

    def count(self) -> int:
        """Equals `every().count()`, without sending every date to the database."""
        return self._in_period.count() if self._is_all else len(self._dates)

    def newest(self, count: int, before: datetime.date | None = None) -> NightQuerySet:
        """At least so many of the newest nights, if there are that many."""
        nights = self._in_period.filter(date__lt=before) if before else self._in_period
        if not self._is_all:
            dates = [date for date in self._dates if not before or date < before]
            nights = nights.filter(date__in=sorted(dates, reverse=True)[:count])
        return nights.order_by("-date")

    def plays_on(self, date: datetime.date) -> set[int] | None:
        """The ids of that night's plays that match, or None if the night matches as a whole."""
        if self._is_all:
            return None
        that_night = Selection(Span(date, date))
        finished = that_night.apply_to(self._filter.plays)
        going_on = that_night.apply_to(self._going_on(self._filter))
        return {play.id for play in finished + going_on} or None

    def photos_among(self, photos: PhotoQuerySet) -> PhotoQuerySet:
        """Takes the photos of the filter's period."""
        if self._is_all:
            return photos
        for player in self._filter.values("player"):  # A rival's tableau is not their photo.
            photos = photos.filter(Q(side=None) | Q(side__seats__player=player))
        rows = list(photos.values_list("pk", "play", "play__finished_at", "night__date"))
        plays = {play.id for play in self._filter.plays}
        if any(play and not finished_at for _pk, play, finished_at, _date in rows):
            plays |= {play.id for play in self._going_on(self._filter)}
        dates = set() if self._filter.has("game") else self._dates  # A night's are of no game.
        ids = [pk for pk, play, _at, date in rows if (play in plays if play else date in dates)]
        return photos.filter(pk__in=ids)

    @cached_property
    def _in_period(self) -> NightQuerySet:
        group = self._filter.group
        begun = group.nights.worth_listing().begun_by(group.night_date())
        return begun.filter(date__range=self._filter.span)

    def _going_on(self, chosen: Filter) -> list[PlayResult]:
        if chosen.values("stats") == {True}:  # A play is in no figure until it is finished.
            return []
        return chosen.selection.apply_to(self._filter.unfinished)

    def _dates_for(self, chosen: Filter) -> set[datetime.date]:
        return {play.date for play in chosen.plays + self._going_on(chosen)}

    @cached_property
    def _dates(self) -> set[datetime.date]:
        """Words may be anywhere in a night, and so are looked for apart from the rest."""
        chosen = self._filter
        if chosen.words and chosen.has_only(*_DATES, "q"):
            return self._dates_with_the_words()
        if chosen.has_only(*_OF_A_NIGHT):
            dates = self._dates_by_themselves()
        else:
            dates = self._dates_for(chosen.without("q"))
        return dates & self._dates_with_the_words() if chosen.words else dates

    def _dates_with_the_words(self) -> set[datetime.date]:
        dates = self._filter.search.dates()
        return dates & _dates_of(self._in_period) if dates else set()

    def _dates_by_themselves(self) -> set[datetime.date]:
        """The nights that meet each condition somewhere, even if no one play meets them all."""
        chosen, nights = self._filter, self._in_period
        for name, lookup in (("month", "date__month__in"), ("weekday", "date__iso_week_day__in")):
            if chosen.has(name):
                nights = nights.filter(**{lookup: chosen.values(name)})
        people = [each for each in chosen.conditions if each.name == "player"]
        found = []
        for person in people:
            watched = Watcher.objects.filter(player__in=person.values).values("night")
            theirs = chosen.without("place", "q").minus(*set(people) - {person})
            found.append(self._dates_for(theirs) | _dates_of(nights.filter(pk__in=watched)))
        if chosen.has("place"):
            own = _at_their_own_place(nights, chosen.values("place"))
            found.append(self._dates_for(chosen.without("player", "q")) | _dates_of(own))
        return set.intersection(*found) if found else _dates_of(nights)


def _at_their_own_place(nights: NightQuerySet, places: frozenset[int | None]) -> NightQuerySet:
    """A night is at the places of its plays or, while none has one, at its own."""
    names = [*Place.objects.filter(pk__in=places - {None}).values_list("name", flat=True)]
    placed = Play.objects.kept().filter(night=OuterRef("pk")).exclude(place=None)
    return nights.filter(~Exists(placed), place__in=[*names, ""] if None in places else names)


def _dates_of(nights: NightQuerySet) -> set[datetime.date]:
    return set(nights.order_by().values_list("date", flat=True))

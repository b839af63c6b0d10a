"""The parts of a night that was played in several places."""

import datetime
from dataclasses import dataclass

from journal.language.wording import night_name
from journal.models import Night, Place, Play, Seat
from journal.models.nights import who_came


@dataclass
class Part:
    """A night's plays at one place, or those that have no place.

    The night's own title, notes, photos and watchers may be of any part, so no part has them.
    """

    night: Night
    place: Place | None

    def __str__(self) -> str:
        return night_name(self.night.date.weekday())

    def plays(self) -> list[Play]:
        return [play for play in self.night.plays.all() if play.place == self.place]

    def people(self) -> list[Seat]:
        return who_came((play.seats() for play in self.plays()), ())

    def time(self) -> datetime.time | None:
        """When its first play began, if that is known."""
        return next((play.time_of_day for play in self.plays()), None)


def parts_of(night: Night) -> list[Part]:
    """Its parts, in the order in which they began. A night at one place has none."""
    if len(night.places()) < 2:
        return []
    places = dict.fromkeys(play.place for play in night.plays.all())
    return [Part(night, place) for place in places]

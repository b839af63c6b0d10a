"""What each kind of change to many plays must say and do."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import Q

from journal.language.sentences import Sentence
from journal.models import Change
from journal.models.plays import PlayQuerySet


class Obstacle(NamedTuple):
    """The plays that match `rule`, or whose ids it holds, are skipped."""

    rule: Q | set[int]
    why: str


class Action(ABC):
    """Only `write` may change the journal, since a preview calls the other methods."""

    def obstacles(self, plays: PlayQuerySet) -> Iterable[Obstacle]:
        """A play that meets several is listed under the first."""
        return ()

    @abstractmethod
    def foretell(self, plays: PlayQuerySet, count: int) -> Iterable[str]:
        """The preview's sentences about the plays that will change. The first is its heading."""

    @abstractmethod
    def report(self, count: int) -> Sentence:
        """What the list of changes says afterwards."""

    @abstractmethod
    def write(self, change: Change, plays: PlayQuerySet) -> None:
        """Changes the plays with the functions of `steps`, so that it can be undone."""

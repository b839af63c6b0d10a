"""Setting the place or campaign of many plays. An empty name takes it off."""

from abc import abstractmethod
from collections.abc import Iterator
from typing import Any, ClassVar

from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from journal.corrections.bulk import steps
from journal.corrections.bulk.action import Action, Obstacle
from journal.language.isolation import isolated
from journal.language.locales import whole_number
from journal.language.sentences import Sentence, worded
from journal.models import Campaign, Change, Game, Group, Label, Night, Place, Play
from journal.models.plays import PlayQuerySet

_MOST_NAMED = 4


def other_games(name: str, game: Game) -> Obstacle:
    words = _("“%(name)s” can belong to only one game, which is %(game)s.")
    return Obstacle(~Q(game=game), words % {"name": isolated(name), "game": game})


def losses(rows: QuerySet[Any], play_path: str, name_path: str) -> Iterator[str]:
    """Says which labels will be lost. Each row is one play's use of one label."""
    names = rows.values_list(name_path)
    replaced = list(names.annotate(uses=Count("pk")).order_by("-uses", name_path))
    for name, uses in replaced[:_MOST_NAMED]:
        words = ngettext(
            "%(count)s play will lose “%(name)s”.",
            "%(count)s plays will lose “%(name)s”.",
            uses,
        )
        yield words % {"count": whole_number(uses), "name": isolated(name)}
    named = {f"{name_path}__in": [name for name, _uses in replaced[:_MOST_NAMED]]}
    if rest := rows.exclude(**named).values(play_path).distinct().count():
        words = ngettext(
            "%(count)s more play will lose the one that it has.",
            "%(count)s more plays will lose the ones that they have.",
            rest,
        )
        yield words % {"count": whole_number(rest)}


class _SetLabel(Action):
    KIND: ClassVar[type[Label]]
    FIELD: ClassVar[str]

    def __init__(self, group: Group, name: str, game: Game | None = None) -> None:
        """A campaign that has a name needs its game."""
        self._game = game
        self._owners = {"group_id": group.pk, "game_id": game.pk if game else 0}
        self._typed = name
        label = self._find()
        self.name = label.name if label else name

    def obstacles(self, plays: PlayQuerySet) -> Iterator[Obstacle]:
        if self._game:
            yield other_games(self.name, self._game)
        label = self._find()
        if label or not self.name:
            yield Obstacle(Q(**{self.FIELD: label}), _("There is nothing to change."))

    def foretell(self, plays: PlayQuerySet, count: int) -> Iterator[str]:
        yield worded(self._heading(count))
        if self.name and not self._find():
            yield _("“%(name)s” is new, and will be added.") % {"name": isolated(self.name)}
        yield from losses(plays.exclude(**{self.FIELD: None}), "pk", f"{self.FIELD}__name")

    def write(self, change: Change, plays: PlayQuerySet) -> None:
        label = self.KIND.named_within(self._typed, **self._owners) if self._typed else None
        steps.set_field(change, plays, self.FIELD, label.pk if label else None)

    def _find(self) -> Label | None:
        return self.KIND.find_within(self._typed, **self._owners) if self._typed else None

    @abstractmethod
    def _heading(self, count: int) -> Sentence:
        """The first sentence of the preview."""


class SetPlace(_SetLabel):
    KIND, FIELD = Place, "place"

    def _heading(self, count: int) -> Sentence:
        if not self.name:
            return Sentence(
                "%(count)s play will have no place.",
                "%(count)s plays will have no place.",
                count=count,
            )
        return Sentence(
            "%(count)s play will get the place “%(name)s”.",
            "%(count)s plays will get the place “%(name)s”.",
            count=count,
            name=self.name,
        )

    def report(self, count: int) -> Sentence:
        if not self.name:
            return Sentence(
                "Took the place off %(count)s play.",
                "Took the place off %(count)s plays.",
                count=count,
            )
        return Sentence(
            "Gave %(count)s play the place “%(name)s”.",
            "Gave %(count)s plays the place “%(name)s”.",
            count=count,
            name=self.name,
        )

    def write(self, change: Change, plays: PlayQuerySet) -> None:
        super().write(change, plays)
        # A night whose plays have all moved would otherwise still be found at its old place.
        # A planned night keeps the place that went out in its invitation.
        is_here = Q(place=self._find())
        elsewhere = Play.objects.kept().filter(~is_here, night=OuterRef("pk"))
        nights = Night.objects.filter(pk__in=plays.values("night"), is_planned=False)
        moved = nights.exclude(place__in=["", self.name]).exclude(Exists(elsewhere))
        steps.set_nights_place(change, moved, self.name)


class SetCampaign(_SetLabel):
    KIND, FIELD = Campaign, "campaign"

    def _heading(self, count: int) -> Sentence:
        if not self.name:
            return Sentence(
                "%(count)s play will be in no campaign.",
                "%(count)s plays will be in no campaign.",
                count=count,
            )
        return Sentence(
            "%(count)s play will join the campaign “%(name)s”.",
            "%(count)s plays will join the campaign “%(name)s”.",
            count=count,
            name=self.name,
        )

    def report(self, count: int) -> Sentence:
        if not self.name:
            return Sentence(
                "Took %(count)s play out of its campaign.",
                "Took %(count)s plays out of their campaigns.",
                count=count,
            )
        return Sentence(
            "Put %(count)s play in the campaign “%(name)s”.",
            "Put %(count)s plays in the campaign “%(name)s”.",
            count=count,
            name=self.name,
        )

"""Adding an expansion to many plays, and removing one."""

from collections.abc import Iterator

from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from journal.corrections.bulk import steps
from journal.corrections.bulk.action import Action, Obstacle
from journal.language.isolation import isolated
from journal.language.locales import whole_number
from journal.language.sentences import Sentence, worded
from journal.models import Change, Game, Group
from journal.models.plays import PlayQuerySet
from journal.scorer import scorer

# Each of these plays is scored again by itself, and every pad waits meanwhile.
MOST_SCORED_AGAIN = 40


class AddExpansion(Action):
    def __init__(self, group: Group, name: str) -> None:
        self._group, self._typed = group, name
        game = self._find()
        self._uid, self._name = (game.uid, game.name) if game else ("", name)

    def obstacles(self, plays: PlayQuerySet) -> Iterator[Obstacle]:
        if game := self._find():
            yield Obstacle(Q(game=game), _("A game cannot be its own expansion."))
            yield Obstacle(Q(expansions=game), _("There is nothing to change."))
            plays = plays.exclude(game=game).exclude(expansions=game)
        yield _too_many_to_score(_scored_again(self._uid, self._name, plays))

    def foretell(self, plays: PlayQuerySet, count: int) -> Iterator[str]:
        yield worded(
            Sentence(
                "%(count)s play will get the expansion %(name)s.",
                "%(count)s plays will get the expansion %(name)s.",
                count=count,
                name=self._name,
            )
        )
        if game := self._find():
            yield from _about_other_games(game, plays)
        else:
            yield _("“%(name)s” is new, and will be added.") % {"name": isolated(self._name)}
        yield from _about_scores(_scored_again(self._uid, self._name, plays))

    def report(self, count: int) -> Sentence:
        return Sentence(
            "Added %(name)s to %(count)s play.",
            "Added %(name)s to %(count)s plays.",
            count=count,
            name=self._name,
        )

    def write(self, change: Change, plays: PlayQuerySet) -> None:
        game = self._find() or self._group.games.create(name=self._typed)
        steps.link(change, plays, "expansions", game)

    def _find(self) -> Game | None:
        return Game.find(self._group, self._typed)


class RemoveExpansion(Action):
    def __init__(self, game: Game) -> None:
        self._game = game

    def obstacles(self, plays: PlayQuerySet) -> Iterator[Obstacle]:
        words = _("%(name)s was not in play.") % {"name": self._game}
        yield Obstacle(~Q(expansions=self._game), words)
        expanded = plays.filter(expansions=self._game)
        yield _too_many_to_score(_scored_again(self._game.uid, self._game.name, expanded))

    def foretell(self, plays: PlayQuerySet, count: int) -> Iterator[str]:
        yield worded(
            Sentence(
                "%(count)s play will lose the expansion %(name)s.",
                "%(count)s plays will lose the expansion %(name)s.",
                count=count,
                name=self._game.name,
            )
        )
        yield from _about_scores(_scored_again(self._game.uid, self._game.name, plays))

    def report(self, count: int) -> Sentence:
        return Sentence(
            "Removed %(name)s from %(count)s play.",
            "Removed %(name)s from %(count)s plays.",
            count=count,
            name=self._game.name,
        )

    def write(self, change: Change, plays: PlayQuerySet) -> None:
        steps.unlink(change, plays, "expansions", self._game)


def _scored_again(uid: str, name: str, plays: PlayQuerySet) -> list[int]:
    return sorted(scorer().with_rows_for(uid, name, list(plays.values_list("pk", flat=True))))


def _too_many_to_score(scored_again: list[int]) -> Obstacle:
    words = _("Only %(count)s plays can be scored again at once. Repeat the change for the rest.")
    return Obstacle(set(scored_again[MOST_SCORED_AGAIN:]), words % {"count": MOST_SCORED_AGAIN})


def _about_other_games(expansion: Game, plays: PlayQuerySet) -> Iterator[str]:
    """They are not skipped, since an expansion can fit more games than its one base."""
    if expansion.base and (count := plays.exclude(game=expansion.base).count()):
        words = ngettext(
            "%(count)s of these plays is not of %(base)s, which %(name)s expands.",
            "%(count)s of these plays are not of %(base)s, which %(name)s expands.",
            count,
        )
        names = {"base": isolated(expansion.base.name), "name": isolated(expansion.name)}
        yield words % {"count": whole_number(count), **names}


def _about_scores(scored_again: list[int]) -> Iterator[str]:
    if count := len(scored_again):
        words = ngettext(
            "%(count)s play has a sheet with rows for an expansion, so its scores may change.",
            "%(count)s plays have a sheet with rows for an expansion, so their scores may change.",
            count,
        )
        yield words % {"count": whole_number(count)}

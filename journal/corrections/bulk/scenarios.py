"""Setting the scenarios of many plays. With no names, it takes them all off."""

from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _

from journal.corrections.bulk import steps
from journal.corrections.bulk.action import Action, Obstacle
from journal.corrections.bulk.labels import losses, other_games
from journal.language.folding import match_key
from journal.language.isolation import isolated
from journal.language.lists import join_scenarios
from journal.language.sentences import Sentence, worded
from journal.models import Change, Game, Play, Scenario
from journal.models.plays import PlayQuerySet


class SetScenarios(Action):
    def __init__(self, names: Sequence[str], game: Game | None) -> None:
        """Names need their game."""
        self._game = game
        owners = {"group_id": game.group_id, "game_id": game.pk} if game else {}
        found = {name: Scenario.find_within(name, **owners) for name in names if game}
        self._known = {each.pk: each.name for each in found.values() if each}
        self._new = [*{match_key(name): name for name in found if not found[name]}.values()]
        self.name = join_scenarios([*self._known.values(), *self._new])

    def obstacles(self, plays: PlayQuerySet) -> Iterator[Obstacle]:
        if self._game:
            yield other_games(self.name, self._game)
        if not self._new:
            same = steps.by_labels(plays, "scenarios").get(frozenset(self._known), [])
            yield Obstacle(set(same), _("There is nothing to change."))

    def foretell(self, plays: PlayQuerySet, count: int) -> Iterator[str]:
        yield worded(self._heading(count))
        for name in self._new:
            yield _("“%(name)s” is new, and will be added.") % {"name": isolated(name)}
        links = Play.scenarios.through.objects.filter(play__in=plays, scenario__merged_into=None)
        yield from losses(links.exclude(scenario__in=self._known), "play", "scenario__name")

    def write(self, change: Change, plays: PlayQuerySet) -> None:
        game = self._game
        added = [Scenario.named(name, game).pk for name in self._new] if game else []
        steps.relabel(change, plays, "scenarios", {*self._known, *added})

    def _heading(self, count: int) -> Sentence:
        if not self.name:
            return Sentence(
                "%(count)s play will have no scenario.",
                "%(count)s plays will have no scenario.",
                count=count,
            )
        return Sentence(
            "%(count)s play will get the scenario “%(name)s”.",
            "%(count)s plays will get the scenario “%(name)s”.",
            count=count,
            name=self.name,
        )

    def report(self, count: int) -> Sentence:
        if not self.name:
            return Sentence(
                "Took the scenario off %(count)s play.",
                "Took the scenario off %(count)s plays.",
                count=count,
            )
        return Sentence(
            "Gave %(count)s play the scenario “%(name)s”.",
            "Gave %(count)s plays the scenario “%(name)s”.",
            count=count,
            name=self.name,
        )

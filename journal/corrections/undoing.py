"""Undoing a change, and putting right whatever was added on top of it."""

from typing import Any

from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _

from journal.corrections.bulk.applying import take_back
from journal.language.sentences import worded
from journal.models import Campaign, Change, Copy, Game, Group, Play, Role, Scenario, Seat
from journal.models.base import restore_needs
from journal.models.changes import ChangeError
from journal.shelf.base_games import bases_in, circle_refusal, closes_a_circle


@transaction.atomic
def undo(change: Change) -> int:
    """Undoes the change, or raises `ChangeError` and undoes nothing.

    A change to many plays leaves those that have been changed since, and returns how many.
    """
    if change.play_ids:
        left = take_back(change)
        _refile_plays(change.group)  # The merge of two games may have been undone since.
        return left
    change.revert_steps()
    steps = [step for step in change.steps if step["model"] == "journal.Game"]
    if any(step["field"] == "merged_into" for step in steps):
        _refuse_labels_merged_across_games(change.group)
        _refile_plays(change.group)
        _refile_roles(change.group)
        restore_needs(change.group.plays.kept())
        restore_needs(Copy.objects.filter(group=change.group, deleted_at=None))
    if any(step["field"] in ("base", "merged_into") for step in steps):
        _check_bases(change.group)
    return 0


def _refuse_labels_merged_across_games(group: Group) -> None:
    for kind in (Campaign, Role, Scenario):
        merged = kind._base_manager.filter(group=group, merged_into__isnull=False)
        if merged.exclude(game=F("merged_into__game")).exists():
            raise ChangeError(_("That has been changed again since. Undo the later change first."))


def _refile_plays(group: Group) -> None:
    """A play whose label has gone to another game gets its own game's label of that name."""
    strays: Any = group.plays.exclude(campaign=None).exclude(game=F("campaign__game"))
    for play in strays.select_related("game", "campaign"):
        play.campaign = Campaign.named(play.campaign.name, play.game)
        play.save(update_fields=["campaign"])
    links: Any = Play.scenarios.through.objects.filter(
        scenario__group=group, scenario__merged_into=None
    )
    for link in links.exclude(scenario__game=F("play__game")):
        link.delete()
        link.play.scenarios.add(Scenario.named(link.scenario.name, link.play.game))


def _refile_roles(group: Group) -> None:
    """Does for the roles of seats what `_refile_plays` does for the labels of plays."""
    links: Any = Seat.roles.through.objects.filter(role__group=group, role__merged_into=None)
    for link in links.exclude(role__game=F("seat__side__play__game")):
        link.delete()
        link.seat.roles.add(Role.named(link.role.name, link.seat.side.play.game))


def _check_bases(group: Group) -> None:
    """A base game that was given back may have been merged since, or become an expansion."""
    expansions = Game.objects.filter(group=group).select_related("base").order_by("-pk")
    for game in expansions.filter(base__merged_into__isnull=False):
        base = game.base and game.base.survivor()
        game.base = None if base == game else base
        game.save(update_fields=["base"])
    bases = bases_in(group.pk)
    for game in expansions.exclude(base=None):
        if game.base and closes_a_circle(game, game.base, bases):
            raise ChangeError(worded(circle_refusal(game, game.base)))

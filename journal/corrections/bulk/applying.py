"""Previewing an action, carrying it out, and taking it back."""

from collections.abc import Collection
from typing import NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _

from journal.corrections.bulk import steps
from journal.corrections.bulk.action import Action
from journal.models import Change, Game, Group, Play
from journal.models.base import restore_needs
from journal.models.changes import ChangeError
from journal.models.plays import CLEARABLE_FACTS, PlayQuerySet
from journal.scorer import scorer

# This many ids fit in one query, and their change keeps other writers waiting for only seconds.
MOST_PLAYS = 20_000


class Skipped(NamedTuple):
    play_ids: set[int]
    why: str


class Plan(NamedTuple):
    play_ids: set[int]  # These are the plays that will change.
    skipped: list[Skipped]


def plays_with(play_ids: Collection[int]) -> PlayQuerySet:
    return Play.objects.filter(pk__in=play_ids).order_by()


def latest_revision(group: Group) -> int:
    """A preview reads it first, so that `carry_out` can tell what has changed since."""
    return group.revisions.order_by("pk").values_list("pk", flat=True).last() or 0


def plan(group: Group, action: Action, play_ids: Collection[int]) -> Plan:
    left = _ids(plays_with(play_ids).finished().filter(group=group))
    plays = plays_with(left.copy())
    skipped = []
    for rule, why in action.obstacles(plays):
        if found := left & (rule if isinstance(rule, set) else _ids(plays.filter(rule))):
            skipped.append(Skipped(found, why))
            left -= found
    return Plan(left, skipped)


@transaction.atomic
def carry_out(group: Group, action: Action, play_ids: Collection[int], seen: int) -> Change | None:
    """Changes those of the plays that nobody has changed since the revision `seen`, if any."""
    lock(group, play_ids)
    revised = group.revisions.filter(pk__gt=seen).values_list("play", flat=True)
    ids = plan(group, action, set(play_ids).difference(revised)).play_ids
    if not ids:
        return None
    change = Change.saying(group, action.report(len(ids)))
    action.write(change, plays_with(ids))
    change.save()
    _mark_cleared(change, ids, is_cleared=True)
    _follow(change, ids)
    return change


@transaction.atomic
def take_back(change: Change) -> int:
    """Puts back whatever nobody has changed since, and returns how many plays it had to leave.

    Call `journal.corrections.undoing.undo`, which does the rest.
    """
    lock(change.group, change.play_ids)
    if not change.mark_undone():
        return 0
    ids = {pk for step in change.steps for pk in steps.put_back(change, step)}
    if not ids:
        raise ChangeError(_("That has been changed again since. Undo the later change first."))
    for play in plays_with(ids).kept().exclude(night__deleted_at=None).order_by("position"):
        play.move_to(play.night.or_replacement())
    _mark_cleared(change, ids, is_cleared=False)
    _follow(change, ids)
    return len(change.play_ids - ids)


def lock(group: Group, play_ids: Collection[int]) -> None:
    """Makes other writers wait until the current transaction ends."""
    # An edit locks its pad before the group. In another order, the two could deadlock.
    scorer().lock_pads(group.pk, play_ids)
    group.lock()


def _mark_cleared(change: Change, play_ids: set[int], *, is_cleared: bool) -> None:
    for step in change.steps:
        if step["field"] in CLEARABLE_FACTS and not step["new"]:
            plays_with(play_ids.intersection(step["plays"])).mark_cleared(step["field"], is_cleared)


def _follow(change: Change, play_ids: set[int]) -> None:
    """Brings up to date whatever depends on the plays that were written."""
    restore_needs(plays_with(play_ids).kept())
    change.group.revise_each(play_ids)
    if any(step["field"] == "player" for step in change.steps):
        scorer().follow_people(play_ids)
    listed = [step["new"] or step["old"] for step in change.steps if step["field"] == "expansions"]
    for game in (each.survivor() for each in Game._base_manager.filter(pk__in=listed)):
        scorer().follow_expansions(scorer().with_rows_for(game.uid, game.name, play_ids))


def _ids(plays: PlayQuerySet) -> set[int]:
    return set(plays.values_list("pk", flat=True))

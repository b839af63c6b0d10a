"""Putting right who is who, and which game is which. Each returns a change that can be undone."""

import datetime
from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from journal.corrections.relations import references
from journal.language.folding import match_key
from journal.language.sentences import Sentence
from journal.models import Change, Copy, Game, Label, Membership, Night, Place, Play, Player, Seat
from journal.models.changes import ChangeError
from journal.models.tags import MOST_TAGS, Tagged, clean_tags
from journal.shelf.base_games import bases_in, closes_a_circle

_Mergeable = Player | Game | Label


@transaction.atomic
def merge_players(player: Player, into: Player) -> Change:
    _lock_unmerged(player, into)
    if sat_together(player, into):
        words = _("%(one)s and %(other)s sat in the same play, so they are two people.")
        raise ChangeError(words % {"one": player, "other": into})
    accounts = Membership.objects.filter(player__in=[player, into])
    if accounts.count() > 1:
        words = _("%(one)s and %(other)s each have an account, so they are two people.")
        raise ChangeError(words % {"one": player, "other": into})
    change = _new_merge(player, into)
    # These are in deleted plays. If one is restored, nobody may sit in it twice.
    for seat in _shared_seats(player, into):
        change.set(seat, player=None, guest_name=player.name)
    _join_tags(change, player, into)
    _hand_over(change, player, into)
    _end_wishes(change, into)
    change.save()
    return change


def sat_together(player: Player, other: Player) -> bool:
    return _shared_seats(player, other).filter(side__play__deleted_at=None).exists()


def _shared_seats(player: Player, other: Player) -> QuerySet[Seat]:
    return Seat.objects.filter(player=player, side__play__sides__seats__player=other)


@transaction.atomic
def merge_games(game: Game, into: Game) -> Change:
    _lock_unmerged(game, into)
    change = _new_merge(game, into)
    names = (*Game.FACTS, *Game.CREDITS, "cover_id")
    facts = {fact: getattr(into, fact) or getattr(game, fact) for fact in names}
    change.fill(into, **facts, cover_url=into.cover_url or game.cover_url)
    _join_tags(change, game, into)
    change.fill(into, base=_base_after_merge(game, into))
    kinds: list[Any] = [kind for kind in Label.__subclasses__() if kind.SCOPE == "game"]
    for kind in kinds:
        namesakes = {label.name_key: label for label in kind.objects.filter(game=into)}
        for label in kind.objects.filter(game=game, name_key__in=namesakes):
            _hand_over(change, label, namesakes[label.name_key])
    _hand_over(change, game, into)
    # No play is its own expansion, so such a link stays with the hidden game until an undo.
    own_links = Play.expansions.through.objects.filter(play__game=into, game=into)
    change.repoint(own_links, "game", into.pk, game.pk)
    _end_wishes(change, into)
    change.save()
    return change


def _join_tags(change: Change, record: Tagged, into: Tagged) -> None:
    for each in (record, into):  # They may have been edited during the wait for the lock.
        each.refresh_from_db(fields=["tags"])
    change.fill(into, tags=clean_tags([*into.tags, *record.tags])[:MOST_TAGS])


def _base_after_merge(game: Game, into: Game) -> int | None:
    """The id of the base game of either, unless that base is or expands one of the two."""
    bases = bases_in(into.group_id)
    for base in (into.base, game.base):
        if base and not any(closes_a_circle(each, base, bases) for each in (game, into)):
            return base.pk
    return None


def _end_wishes(change: Change, into: Player | Game) -> None:
    """Deletes each wish for a game that, after the merge, the same player owns."""
    copies = into.copies.filter(deleted_at=None)
    owned = copies.filter(
        status=Copy.Status.OWNED, game=OuterRef("game"), player=OuterRef("player")
    )
    for wish in copies.filter(Exists(owned), status=Copy.Status.WISHED):
        change.fill(wish, deleted_at=_now())


@transaction.atomic
def merge_labels(label: Label, into: Label) -> Change:
    _lock_unmerged(label, into)
    change = _new_merge(label, into)
    if isinstance(label, Place) and isinstance(into, Place):
        _join_tags(change, label, into)
        _revoke_links_to_parts(change, label, into)
        if Place.objects.filter(pk=label.pk, is_online=True).exists():
            change.fill(into, is_online=True)
    _hand_over(change, label, into)
    rename_place_on_nights(change, label, into.name)
    change.save()
    return change


def _revoke_links_to_parts(change: Change, place: Place, into: Place) -> None:
    """A link to one part of a night must not come to show the other part too."""
    for own, other in ((place, into), (into, place)):
        for link in own.links.usable().filter(night__in=other.plays.values("night")):
            change.fill(link, spent_at=_now())


def _now() -> datetime.datetime:
    """It is in whole seconds, because JSON would round a change's copy of a finer time."""
    return timezone.now().replace(microsecond=0)


def _new_merge(one: _Mergeable, into: _Mergeable) -> Change:
    words = Sentence("Merged %(one)s into %(other)s.", one=one.name, other=into.name)
    change = Change.saying(one.group, words)
    change.is_merging = True
    return change


def rename_place_on_nights(change: Change, label: Label, name: str) -> None:
    """Gives a place's new name to its nights, since a night holds its place as text."""
    if not isinstance(label, Place):
        return
    nights = Night.objects.filter(group=label.group).exclude(place=name)
    for spelling in {*nights.values_list("place", flat=True)}:
        if match_key(spelling) == label.name_key:
            change.repoint(nights.filter(place=spelling), "place", spelling, name)
            change.steps[-1]["is_detail"] = True


def _hand_over(change: Change, record: _Mergeable, into: _Mergeable) -> None:
    """Points all that refers to the record at `into`, and marks the record as merged."""
    for rows, field in references(record, into):
        change.repoint(rows, field, record.pk, into.pk)
    change.set(record, merged_into=into.pk)


@transaction.atomic
def give_seat(seat: Seat, player: Player) -> Change:
    """Gives a guest's seat to a player."""
    # The revision keeps the play from being erased if its import is undone.
    player.group.revise(seat.side.play)
    if Seat.objects.filter(side__play=seat.side.play_id, player=player).exists():
        raise ChangeError(_("This play already has a seat for %(player)s.") % {"player": player})
    words = Sentence("Gave a guest’s seat to %(player)s.", player=player.name)
    change = Change.saying(player.group, words)
    change.set(seat, player=player.pk, guest_name="")
    change.save()
    return change


@transaction.atomic
def claim_player(member: Membership, player: Player) -> Change:
    """Make a player's history the member's. Any plays that they already had join it."""
    member.group.lock()
    if player not in Player.unclaimed(member.group):
        raise ChangeError(_("Someone has already claimed %(player)s.") % {"player": player})
    if member.player:
        return merge_players(member.player, player)
    words = Sentence("%(account)s is %(player)s.", account=member.user.username, player=player.name)
    change = Change.saying(member.group, words)
    change.set(member, player=player.pk)
    change.save()
    return change


def _lock_unmerged(one: _Mergeable, other: _Mergeable) -> None:
    """Refuses if either has just been merged. Two opposite merges at once would hide both."""
    one.group.lock()
    if type(one).objects.filter(pk__in=[one.pk, other.pk]).count() != 2:
        raise ChangeError(_("One of them has just been merged. Look at the list again."))

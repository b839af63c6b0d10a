"""Putting right who is who, and which game is which. Each returns a change that can be undone."""

from django.db import transaction

from journal.models import Change, Game, Membership, Player, Seat
from journal.models.changes import ChangeError


@transaction.atomic
def merge_players(player: Player, into: Player) -> Change:
    _lock_unmerged(player, into)
    beside = Seat.objects.filter(player=player, side__play__sides__seats__player=into)
    if beside.filter(side__play__deleted_at=None).exists():
        raise ChangeError(f"{player} and {into} sat in the same play, so they are two people.")
    accounts = Membership.objects.filter(player__in=[player, into])
    if accounts.count() > 1:
        raise ChangeError(f"{player} and {into} each have an account, so they are two people.")
    change = Change(group=player.group, description=f"Merged {player} into {into}.")
    for seat in beside:  # Should that play be restored, nobody may sit in it twice.
        change.set(seat, player=None, guest_name=player.name)
    for rows in (player.seats.all(), player.watched.all(), accounts.filter(player=player)):
        change.repoint(rows, "player", player.pk, into.pk)
    change.set(player, merged_into=into.pk)
    change.save()
    return change


@transaction.atomic
def merge_games(game: Game, into: Game) -> Change:
    _lock_unmerged(game, into)
    change = Change(group=game.group, description=f"Merged {game} into {into}.")
    for rows in (game.plays.all(), game.photos.all()):
        change.repoint(rows, "game", game.pk, into.pk)
    facts = {fact: getattr(into, fact) or getattr(game, fact) for fact in (*Game.FACTS, "cover_id")}
    change.fill(into, **facts)
    change.set(game, merged_into=into.pk)
    change.save()
    return change


@transaction.atomic
def give_seat(seat: Seat, player: Player) -> Change:
    player.group.revise(seat.side.play)  # So that undoing its import will not erase it.
    if Seat.objects.filter(side__play=seat.side.play_id, player=player).exists():
        raise ChangeError(f"{player} already has a seat in this play.")
    change = Change(group=player.group, description=f"Gave a guest’s seat to {player}.")
    change.set(seat, player=player.pk, guest_name="")
    change.save()
    return change


@transaction.atomic
def claim_player(member: Membership, player: Player) -> Change:
    """Make a player's history the member's. Any plays that they already had join it."""
    member.group.lock()
    if player not in Player.unclaimed(member.group):
        raise ChangeError(f"{player} already belongs to someone.")
    if member.player:
        return merge_players(member.player, player)
    change = Change(group=member.group, description=f"{member.user} is {player}.")
    change.set(member, player=player.pk)
    change.save()
    return change


def _lock_unmerged(one: Player | Game, other: Player | Game) -> None:
    """Two merges at once, each the other way round, would hide both."""
    one.group.lock()
    if type(one).objects.filter(pk__in=[one.pk, other.pk]).count() != 2:
        raise ChangeError("One of them has just been merged. Look at the list again.")

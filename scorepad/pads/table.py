"""Who is at the table on a phone of their own, and which game they are playing now."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, override

from journal.access import UNNAMED_GUEST, Visitor
from journal.models import Link, Play, Player
from scorepad.models import Claim, Edit, Pad
from scorepad.pads.headings import told_apart

FORMER_MEMBER = gettext_noop("A former member")  # It signs the edits of an erased account.


class Person(NamedTuple):
    """Someone in a play, as the guest link offers them."""

    key: str  # Their side's, and for all but a team's first member, their place in it.
    side_key: str
    player: Player | None
    name: str
    stored_name: str  # They sign their edits with it, so it is in no reader's language.
    colour: str


def people_in(play: Play) -> list[Person]:
    """The play must have been loaded `with_results`."""
    seats = [(side, *each) for side in play.sides.all() for each in enumerate(side.seats.all())]
    names = told_apart([str(seat) for seat in play.seats()])
    with override(None):
        stored_names = told_apart([seat.name for seat in play.seats()])
    return [
        Person(
            f"{side.key}.{place}" if place else side.key,
            side.key,
            seat.player,
            name,
            stored_name,
            seat.colour,
        )
        for (side, place, seat), name, stored_name in zip(seats, names, stored_names, strict=True)
    ]


def author_names(play: Play) -> dict[str, str]:
    """What the reader calls those who gave no name, by the name that is stored."""
    names = {person.stored_name: person.name for person in people_in(play)}
    names |= {stored: _(stored) for stored in (UNNAMED_GUEST, FORMER_MEMBER)}
    return {stored: own for stored, own in names.items() if stored != own}


@transaction.atomic
def claim(link: Link, device: str, person: Person) -> None:
    """From now on, that phone scores for that person, in this game and those that follow."""
    facts = {"player": person.player, "name": person.stored_name, "side_key": person.side_key}
    Claim.objects.update_or_create(link=link, device=device, defaults=facts)
    for pad in Pad.objects.filter(play__night=link.night_id, play__finished_at=None).order_by("pk"):
        pad.notify()


def claimed_sides(play: Play) -> dict[str, str]:
    """The key of each guest phone's column, by its device."""
    claims = Claim.objects.at(play)
    if not claims.exists():  # Most tables have none, and each edit's answer comes through here.
        return {}
    people = people_in(Play.objects.with_results().get(pk=play.pk))
    claims = claims.filter(_may_be_one_of(people))
    return {each.device: side for each in claims if (side := _side_of(each, people))}


def claimed_people(play: Play) -> list[Person]:
    people = people_in(play)
    found = (_person_of(each, people) for each in Claim.objects.at(play))
    return [person for person in found if person]


def own_side(play: Play, visitor: Visitor) -> str | None:
    """The key of the column that is theirs by the guest link."""
    if not visitor.seat_name:
        return None
    # Signing in makes a phone another device, which has only the name to go by.
    held = Claim.objects.at(play).filter(device=visitor.device).last()
    return _side_of(held or Claim(name=visitor.seat_name), people_in(play))


def game_after(play: Play, visitor: Visitor) -> Play | None:
    """The game that has taken this one's place for the visitor. Load the play `with_results`."""
    under_way = play.night.plays.kept().filter(finished_at=None).exclude(pk=play.pk)
    if not play.deleted_at:
        under_way = under_way.filter(position__gt=play.position)
    latest_first = list(under_way.with_results().order_by("-position"))
    if visitor.seat_name:
        return next((other for other in latest_first if own_side(other, visitor)), None)
    # Someone who is watching stays with the same people or, once they have stopped, with the night.
    same_people = [other for other in latest_first if share_people(play, other)]
    ended_at = play.deleted_at or play.finished_at
    begun_since = [
        other
        for other in latest_first
        if ended_at and other.started_at and other.started_at > ended_at
    ]
    return next(iter([*same_people, *begun_since]), None)


def is_scored_beside(play: Play, later: Play) -> bool:
    """Whether a play that is under way has been written in since a later one began."""
    if play.finished_at or play.deleted_at or not later.started_at:
        return False
    return Edit.objects.filter(pad__play=play, made_at__gt=later.started_at).exists()


def share_people(play: Play, other: Play) -> bool:
    return not _identities(play).isdisjoint(_identities(other))


def _identities(play: Play) -> set[Player | str]:
    """A guest with no name could be anyone, so counts only where nobody has one."""
    people = {seat.player or seat.guest_name for seat in play.seats() if not seat.is_bot}
    return people - {""} or people


def _may_be_one_of(people: list[Person]) -> Q:
    """Leaves out the claims of the night's other tables, which can be hundreds."""
    return (
        Q(player__in=[each.player for each in people if each.player])
        | Q(player__merged_into__isnull=False)
        | Q(name__in=[each.stored_name for each in people])
        | Q(side_key__in=[each.side_key for each in people])
    )


def _side_of(held: Claim, people: list[Person]) -> str | None:
    if person := _person_of(held, people):
        return person.side_key
    # Someone else has taken over their column, or they have been given their right name.
    return held.side_key if any(each.side_key == held.side_key for each in people) else None


def _person_of(held: Claim, people: Iterable[Person]) -> Person | None:
    player = held.player.survivor() if held.player else None
    found = [each for each in people if _is_the_same(each, player, held.name)]
    return min(found, key=lambda each: each.side_key != held.side_key, default=None)


def _is_the_same(person: Person, player: Player | None, name: str) -> bool:
    """Two players may have one name, but a guest has nothing else to be known by."""
    return person.player == player if person.player and player else person.stored_name == name

"""The passes that guest links leave in a browser's session. `journal.access` checks them."""

from typing import NamedTuple

from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.crypto import salted_hmac

from journal.models import Departure, Link, Night, Photo, Play

_PASSES = "tallynight.passes"  # This key of `request.META` holds them during one request.
# Under this stored key of the session, each guest link's token leads to the name that was tapped.
_GUEST_NAMES = "guest_passes"


class Pass(NamedTuple):
    """What a guest link gives to the browser that opened it."""

    night_id: int
    seat_name: str
    # This play has left the night, but its guests may still finish it.
    moved_play_id: int | None


def admit_guest(request: HttpRequest, guest_link: Link, name: str) -> None:
    """Gives the session a pass. A guest who gives no name keeps any that they gave before."""
    names = request.session.get(_GUEST_NAMES, {})
    token = guest_link.token
    request.session[_GUEST_NAMES] = {**names, token: name or names.get(token, "")}
    request.session.save()  # A new session has no key until then, and so no device.


def device_of(request: HttpRequest) -> str:
    return device_id(request.session.session_key or "")


def device_id(session_key: str) -> str:
    """An id for a browser. Other phones are told it, so it is a hash of the session's key."""
    return salted_hmac("device", session_key).hexdigest()[:12]


def held_by(request: HttpRequest) -> list[Pass]:
    """The session's passes. Each request checks their links, so that revoking works at once."""
    names = request.session.get(_GUEST_NAMES)
    if names and _PASSES not in request.META:
        links = Link.objects.live().filter(kind=Link.Kind.GUEST, token__in=names)
        # Guests outlast the closing of their link, but the member whose removal closed it does not.
        removals = Departure.objects.filter(user=request.user.pk).values("at")
        rows = links.exclude(closed_at__in=removals).values_list("night", "token", "plays")
        request.META[_PASSES] = [Pass(night, names[token], play) for night, token, play in rows]
    passes: list[Pass] = request.META.get(_PASSES, [])
    return passes


def guest_nights(request: HttpRequest) -> QuerySet[Night]:
    return Night.objects.filter(pk__in=[each.night_id for each in held_by(request)])


def has_lapsed_pass(request: HttpRequest) -> bool:
    """Whether the visitor was a guest, but every link that let them in has stopped working."""
    return bool(request.session.get(_GUEST_NAMES)) and not held_by(request)


def opens(guest_pass: Pass, record: Night | Play | Photo) -> bool:
    if not (night_id := night_of(record)):
        return False
    play = record.play if isinstance(record, Photo) else record
    has_moved = isinstance(play, Play) and play.pk == guest_pass.moved_play_id
    return night_id == guest_pass.night_id or has_moved


def night_of(record: Night | Play | Photo) -> int | None:
    """The id of the record's night. A deleted record has none, since only members may see it."""
    if record.deleted_at:
        return None
    if isinstance(record, Photo) and record.play:
        return night_of(record.play)
    return record.pk if isinstance(record, Night) else record.night_id

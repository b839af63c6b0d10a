"""Every "may this visitor have this object" lookup. A refusal is a 404, which gives nothing away.

Signing in is required by middleware. A view that guests or anyone may see says so itself.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any, TypeVar

from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import redirect_to_login
from django.db.models import QuerySet
from django.http import Http404, HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404

from journal.models import Group, Link, Membership, Night, Photo, Play, User
from journal.models.base import GroupRecord

_Record = TypeVar("_Record", bound=GroupRecord)
_OfANight = TypeVar("_OfANight", Night, Play, Photo)
_View = Callable[..., HttpResponseBase]

_GROUP = "group"  # In the session: the journal in view, for someone who is in several.
_PASSES = "guest_passes"  # In the session: the name tapped, by the token of each guest link.


@dataclass(frozen=True)
class Visitor:
    """A member of the group, or a guest of one night."""

    name: str
    user: User | None = None
    is_member: bool = True
    seat_name: str = ""  # The name that they tapped, if they came by the guest link.


def memberships(request: HttpRequest) -> QuerySet[Membership]:
    return Membership.objects.filter(user=request.user.pk).select_related("group", "player")


def membership(request: HttpRequest) -> Membership:
    """In the journal that lists and new plays belong to."""
    chosen = request.session.get(_GROUP)
    found = sorted(memberships(request), key=lambda each: (each.group_id != chosen, each.pk))
    if not found:
        raise Http404
    return found[0]


def group(request: HttpRequest) -> Group:
    return membership(request).group


def membership_in(request: HttpRequest, group_uid: str) -> Membership:
    return get_object_or_404(memberships(request), group__uid=group_uid)


def owned_group(request: HttpRequest, uid: str) -> Group:
    return get_object_or_404(memberships(request), group__uid=uid, is_owner=True).group


def switch_to(request: HttpRequest, chosen: Group) -> None:
    request.session[_GROUP] = chosen.pk


def own(request: HttpRequest, rows: QuerySet[_Record]) -> QuerySet[_Record]:
    """Those that belong to a group that the visitor is in."""
    return rows.filter(group__in=memberships(request).values("group"))


def find(request: HttpRequest, among: "type[_Record] | QuerySet[_Record]", uid: str) -> _Record:
    """The object with that id, if it belongs to a group that the visitor is in."""
    return get_object_or_404(among, uid=uid, group__in=memberships(request).values("group"))


def link(kind: Link.Kind, token: str) -> Link | None:
    return Link.objects.usable().filter(kind=kind, token=token, night__deleted_at=None).first()


def guests_too(view: _View) -> _View:
    """Lets in those with a guest link as well. The view must find its object with `visit`."""

    @wraps(view)
    def guarded(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
        if request.user.is_authenticated or _passes(request):
            return view(request, **arguments)
        return redirect_to_login(request.get_full_path())

    return login_not_required(guarded)


def admit_guest(request: HttpRequest, guest_link: Link, name: str) -> None:
    """Without a name, someone who has already given one keeps it."""
    names = request.session.get(_PASSES, {})
    request.session[_PASSES] = {**names, guest_link.token: name or names.get(guest_link.token, "")}


def guest_nights(request: HttpRequest) -> QuerySet[Night]:
    return Night.objects.filter(pk__in=list(_passes(request)), deleted_at=None)


def visit(
    request: HttpRequest, among: "type[_OfANight] | QuerySet[_OfANight]", uid: str
) -> tuple[_OfANight, Visitor]:
    """The object with that id, if the visitor is in its group or a guest of its night."""
    record = get_object_or_404(among, uid=uid)
    passes = _passes(request)
    seat_name = passes.get(_night_of(record)) if passes else None
    user = request.user
    if isinstance(user, User) and memberships(request).filter(group=record.group_id).exists():
        return record, Visitor(user.username, user, seat_name=seat_name or "")
    if seat_name is None:
        raise Http404
    return record, Visitor(seat_name or "A guest", is_member=False, seat_name=seat_name)


def recap_photo(recap: Link, uid: str) -> Photo:
    photo = get_object_or_404(Photo, uid=uid)
    if _night_of(photo) != recap.night_id:
        raise Http404
    return photo


def _passes(request: HttpRequest) -> dict[int | None, str]:
    """The name tapped, by night. Checked at every request, so that revoking works at once."""
    names = request.session.get(_PASSES)
    if names and _PASSES not in request.META:
        links = Link.objects.usable().filter(kind=Link.Kind.GUEST, token__in=names)
        request.META[_PASSES] = {
            n: names[token] for n, token in links.values_list("night", "token")
        }
    passes: dict[int | None, str] = request.META.get(_PASSES, {})
    return passes


def _night_of(record: Night | Play | Photo) -> int | None:
    """None for what was deleted, which only members may see."""
    if record.deleted_at:
        return None
    if isinstance(record, Photo) and record.play:
        return _night_of(record.play)
    return record.pk if isinstance(record, Night) else record.night_id

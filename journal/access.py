"""Every "may this visitor have this object" lookup. A refusal is a 404, which gives nothing away.

Signing in is required by middleware. A view that guests or anyone may see says so itself.

A view for members starts with `group` or `find`. A view that a night's guests may see too is marked
`guests_too`, and starts with `visit`. A view behind a secret address starts with `link`.
The API starts with `admit_bearer`, and goes on as a view for members.
"""

import datetime
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any, NamedTuple, TypeVar

from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import redirect_to_login
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404
from django.utils import timezone, translation

from journal import passes
from journal.models import (
    Departure,
    Group,
    Link,
    Membership,
    Night,
    Photo,
    Place,
    Play,
    Token,
    User,
)
from journal.models.base import GroupRecord, Mergeable
from journal.models.tokens import digest_of
from journal.nights.parts import Part

_Record = TypeVar("_Record", bound=GroupRecord)
_OfANight = TypeVar("_OfANight", Night, Play, Photo)
_View = Callable[..., HttpResponseBase]

# These keys of `request.META` hold what has been learnt during one request.
_VIEWED_GROUP_ID = "tallynight.viewed"
_RECORDS_GROUP_ID = "tallynight.of_record"
_MEMBERSHIPS = "tallynight.memberships"
_TOKEN = "tallynight.token"  # noqa: S105 (It is only the key.)

# This is a key of the session, which is stored.
_CHOSEN_GROUP_ID = "group"  # Someone who is in several journals last switched to this one.

_TIME_TO_UNDO_LEAVING = datetime.timedelta(hours=1)
UNNAMED_GUEST = translation.gettext_noop("A guest")


@dataclass(frozen=True)
class Visitor:
    """A member of the group, or a guest of one night."""

    name: str  # It is stored with their edits, so it is never translated, and nor is `seat_name`.
    user: User | None = None
    is_member: bool = True
    seat_name: str = ""  # The name that they tapped, if they came by the guest link.
    device: str = ""  # It tells their browser from any other, whatever name they go by.


class JournalInView(NamedTuple):
    group: Group | None
    has_others: bool  # The visitor is in other journals too.


# Journals and their members


def memberships(request: HttpRequest) -> QuerySet[Membership]:
    """The visitor's memberships of journals that are not deleted."""
    own = Membership.objects.filter(user=request.user.pk, group__deleted_at=None)
    if token := token_of(request):
        own = own.filter(pk=token.membership_id)
    return own.select_related("group", "player")


def _cached_memberships(request: HttpRequest) -> list[Membership]:
    """A GET reads them only once. Any other request may be changing them, so it reads afresh."""
    if request.method != "GET" or _MEMBERSHIPS not in request.META:
        request.META[_MEMBERSHIPS] = list(memberships(request))
    return list(request.META[_MEMBERSHIPS])


def membership(request: HttpRequest) -> Membership:
    """The visitor's membership of the journal that this page or form was opened in."""
    own = _cached_memberships(request)
    if named := request.POST.get("journal") or request.GET.get("journal"):
        own = [each for each in own if each.group.uid == named]
    if not own:
        raise Http404
    found = _likeliest(request, own)
    _note_viewed(request, found.group_id)
    return found


def viewed(request: HttpRequest) -> JournalInView:
    """The journal that the page's links stay in, if the visitor has one."""
    own = _cached_memberships(request) if request.user.is_authenticated else []
    if not own:
        return JournalInView(None, has_others=False)
    return JournalInView(_likeliest(request, own).group, has_others=len(own) > 1)


def group(request: HttpRequest) -> Group:
    """The journal that this page or form was opened in."""
    return membership(request).group


def membership_in(request: HttpRequest, group_uid: str) -> Membership:
    found = get_object_or_404(memberships(request), group__uid=group_uid)
    _note_viewed(request, found.group_id)
    return found


def owned_group(request: HttpRequest, uid: str) -> Group:
    found = membership_in(request, uid)
    if not found.is_owner:
        raise Http404
    return found.group


def is_host(request: HttpRequest) -> bool:
    """Anyone may start a journal, so only the first one's owners speak for the server.

    They do so while it is deleted too, or deleting it would hand every journal to someone else.
    """
    first = Group.objects.order_by("pk").values("pk")[:1]
    return Membership.objects.filter(user=request.user.pk, group__in=first, is_owner=True).exists()


def may_sign_in_as(owner: User, member: User) -> bool:
    """Whether signing in as the member would open no journal that the owner does not own."""
    owned = owner.memberships.filter(is_owner=True).values("group")
    return (
        member.memberships.filter(group__in=owned).exists()
        and not member.memberships.exclude(group__in=owned).exists()
        # A journal that the member has left counts too, since they can be let back in.
        and not member.departures.exclude(group__in=owned).exists()
    )


def signin_link_works(link: Link) -> bool:
    """Whether a sign-in link still works.

    One that an owner made for a member is checked again, since either of them may have joined or
    left a journal since.
    """
    if not link.group_id:
        return bool(link.user)
    return bool(link.made_by and link.user and may_sign_in_as(link.made_by, link.user))


def deleted_memberships(request: HttpRequest) -> QuerySet[Membership]:
    own = Membership.objects.filter(user=request.user.pk).exclude(group__deleted_at=None)
    return own.select_related("group")


def restorable_group(request: HttpRequest, uid: str) -> Group:
    return get_object_or_404(
        Group, uid=uid, memberships__user=request.user.pk, memberships__is_owner=True
    )


def undoable_departure(request: HttpRequest, uid: str) -> Departure:
    """An owner may let anyone back in. Someone who left by choice has an hour to come back."""
    owned = Q(group__in=memberships(request).filter(is_owner=True).values("group"))
    is_recent = Q(at__gt=timezone.now() - _TIME_TO_UNDO_LEAVING)
    own = Q(user=request.user.pk, was_removed=False) & is_recent
    return get_object_or_404(Departure, owned | own, uid=uid)


def switch_to(request: HttpRequest, chosen: Group) -> None:
    request.session[_CHOSEN_GROUP_ID] = chosen.pk


# Programs, with a member's token


def admit_bearer(request: HttpRequest) -> Token | None:
    """If the request has a valid token, makes it that member's request, in that journal alone."""
    scheme, _space, secret = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer":
        return None
    live = Token.objects.filter(
        uses_https=request.is_secure(),
        membership__group__deleted_at=None,
        membership__user__is_active=True,
    )
    token = live.filter(digest=digest_of(secret.strip())).select_related("membership__user").first()
    if token:
        request.user = token.membership.user
        request.META[_TOKEN] = token
    return token


def token_of(request: HttpRequest) -> Token | None:
    """The token that `admit_bearer` let this request in with, if it did."""
    return request.META.get(_TOKEN)


# Records, for members


def own(request: HttpRequest, rows: QuerySet[_Record]) -> QuerySet[_Record]:
    """Narrows the rows to those of the journals that the visitor is in."""
    return rows.filter(group__in=memberships(request).values("group"))


def find(request: HttpRequest, among: "type[_Record] | QuerySet[_Record]", uid: str) -> _Record:
    """The object with that id, if it belongs to a group that the visitor is in."""
    group_ids = [each.group_id for each in _cached_memberships(request)]
    record = _get_or_merged(among, uid=uid, group__in=group_ids)
    _note_record(request, record)
    return record


def group_id_of_record(request: HttpRequest) -> int | None:
    """The journal of the record that `find` or `visit` gave to this request, if either did."""
    return request.META.get(_RECORDS_GROUP_ID)


# Secret links, and the guests that they let in


def link(kind: Link.Kind, token: str) -> Link | None:
    """The link with that token, if it still lets people in."""
    return Link.objects.live().admitting().filter(kind=kind, token=token).first()


def setup_link(token: str) -> Link | None:
    """The link that sets the server up, while it has no account."""
    return None if User.objects.exists() else link(Link.Kind.SETUP, token)


def guests_too(view: _View) -> _View:
    """Lets in those with a guest link as well. The view must find its object with `visit`."""

    @wraps(view)
    def guarded(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
        if request.user.is_authenticated or passes.held_by(request):
            return view(request, **arguments)
        return redirect_to_login(request.get_full_path())

    return login_not_required(guarded)


def visit(
    request: HttpRequest, among: "type[_OfANight] | QuerySet[_OfANight]", uid: str
) -> tuple[_OfANight, Visitor]:
    """The object with that id, if the visitor is in its group or a guest of its night."""
    record = _get_or_merged(among, uid=uid)
    held = next((each for each in passes.held_by(request) if passes.opens(each, record)), None)
    name = held.seat_name if held else ""
    device = passes.device_of(request)
    user = request.user
    if isinstance(user, User) and memberships(request).filter(group=record.group_id).exists():
        _note_record(request, record)
        return record, Visitor(user.username, user, seat_name=name, device=device)
    if held is None:
        raise Http404
    return record, Visitor(name or UNNAMED_GUEST, is_member=False, seat_name=name, device=device)


def night_instead_of(request: HttpRequest, uid: str) -> Night:
    """The night of a guest whose play was moved to the night `uid`, which they may not see."""
    for each in passes.held_by(request):
        if Play.objects.filter(pk=each.moved_play_id or 0, night__uid=uid).exists():
            return Night.objects.get(pk=each.night_id)
    raise Http404


def planned_night(token: str) -> Night | None:
    """The night that a plan's link leads to. The link works until that night is over."""
    plan_link = link(Link.Kind.PLAN, token)
    night = plan_link.night if plan_link else None
    return night if night and night.date >= night.group.night_date() else None


def part_of(night: Night, place_uid: str, *, for_member: bool) -> Part:
    """A member may have a part that its plays have left, since it may have a link to revoke."""
    part = Part(night, _get_or_merged(Place, uid=place_uid, group=night.group_id))
    if not (for_member or part.plays()):
        raise Http404
    return part


def recap_subject(recap: Link) -> Night | Part | None:
    """What a recap shows. A part that all of its plays have left has nothing to show."""
    night = Night.objects.with_plays().get(links=recap)
    if not recap.place:
        return night
    part = Part(night, recap.place)
    return part if part.plays() else None


def recap_photo(recap: Link, uid: str) -> Photo:
    photo = get_object_or_404(Photo, uid=uid)
    if passes.night_of(photo) != recap.night_id:
        raise Http404
    if recap.place_id and not (photo.play and photo.play.place_id == recap.place_id):
        raise Http404
    return photo


def _get_or_merged(among: "type[_Record] | QuerySet[_Record]", **lookup: Any) -> _Record:
    """The id of something that was merged leads to what it became."""
    try:
        return get_object_or_404(among, **lookup)
    except Http404:
        model = among.model if isinstance(among, QuerySet) else among
        if not issubclass(model, Mergeable):
            raise
    merged = get_object_or_404(model._base_manager, **lookup)
    return get_object_or_404(among, pk=merged.survivor().pk)


def _note_record(request: HttpRequest, record: GroupRecord) -> None:
    request.META.setdefault(_RECORDS_GROUP_ID, record.group_id)
    _note_viewed(request, record.group_id)


def _note_viewed(request: HttpRequest, group_id: int) -> None:
    request.META.setdefault(_VIEWED_GROUP_ID, group_id)


def _likeliest(request: HttpRequest, own: list[Membership]) -> Membership:
    """Prefers the journal of the page's record, then the address's, then the last switched to."""
    return min(
        own,
        key=lambda each: (
            each.group_id != request.META.get(_VIEWED_GROUP_ID),
            each.group.uid != request.GET.get("journal"),
            each.group_id != request.session.get(_CHOSEN_GROUP_ID),
            each.pk,
        ),
    )

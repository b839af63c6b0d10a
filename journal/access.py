"""Every "may this visitor have this object" lookup. A refusal is a 404, which gives nothing away.

Signing in is required by middleware; a view that anyone may see says so itself.
"""

from typing import TypeVar

from django.db.models import QuerySet
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from journal.models import Group, Link, Membership
from journal.models.base import GroupRecord

_Record = TypeVar("_Record", bound=GroupRecord)


def membership(request: HttpRequest) -> Membership:
    memberships = Membership.objects.filter(user=request.user.pk).select_related("group", "player")
    if found := memberships.first():
        return found
    raise Http404


def group(request: HttpRequest) -> Group:
    """The journal that lists and new plays belong to."""
    return membership(request).group


def find(request: HttpRequest, among: "type[_Record] | QuerySet[_Record]", uid: str) -> _Record:
    """The object with that id, if it belongs to a group that the visitor is in."""
    groups = Membership.objects.filter(user=request.user.pk).values("group")
    return get_object_or_404(among, uid=uid, group__in=groups)


def link(kind: Link.Kind, token: str) -> Link | None:
    return Link.objects.usable().filter(kind=kind, token=token).first()

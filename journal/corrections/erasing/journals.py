"""Erases a deleted journal, or an account with the journals that are its alone."""

import json
from typing import NamedTuple

from axes.models import AccessAttempt
from django.db import transaction
from django.utils.translation import gettext as _

from journal.corrections.erasing.records import PHOTO_FILES
from journal.corrections.relations import erase_rows
from journal.devices import devices_of
from journal.models import Change, Group, Membership, User
from journal.scorer import scorer
from journal.signals import announce
from journal.stats.history.cache import cached_history


class Succession(NamedTuple):
    """Who runs the server once a journal is erased. The owners of its first journal do."""

    heir: Group | None = None  # This journal, which only the eraser owns, becomes the first.
    needs_stand_in: bool = False  # An empty journal of the eraser's becomes the first.


class Farewell(NamedTuple):
    """What erasing an account does to its journals."""

    erased: list[Group]  # It is their only member.
    left: list[Group]
    ownerless: list[Group]  # These would have members but no owner, so the account must stay.
    frees_server: bool  # The server's first journal is among those erased.
    next_hosts: list[User]  # If it frees the server, these own the oldest journal that is left.
    is_last_account: bool

    @property
    def terms(self) -> str:
        """What cannot be taken back. The answer to the question sends this with it."""
        journals, hosts = [g.uid for g in self.erased], [u.username for u in self.next_hosts]
        return json.dumps([journals, self.frees_server, hosts, self.is_last_account])

    def is_allowed_with(self, terms: str) -> bool:
        """Whether these terms still hold, and every journal that is left keeps an owner."""
        return not self.ownerless and terms == self.terms


def succession_after(group: Group, eraser: User) -> Succession:
    """Nobody else comes to run the server, so no question can go stale about that."""
    first, *rest = Group.objects.order_by("pk")[:2]
    if first != group:
        return Succession()
    if rest and _is_only_owner(eraser, rest[0]):
        return Succession(heir=rest[0])
    return Succession(needs_stand_in=True)


def _is_only_owner(user: User, group: Group) -> bool:
    may_come_back = group.departures.filter(was_owner=True).exists()
    return _owners_of(group) == [user] and not may_come_back


def _owners_of(group: Group) -> list[User]:
    owners = User.objects.filter(memberships__group=group, memberships__is_owner=True)
    return list(owners.order_by("pk"))


def erase_journal(group: Group, eraser: User) -> bool:
    """Returns False if it has been restored or erased meanwhile.

    Raises `ChangeError` while an import or export is under way.
    """
    with scorer().erasing(), transaction.atomic():
        if not Group.objects.select_for_update().filter(uid=group.uid, deleted_at__isnull=False):
            return False
        succession = succession_after(group, eraser)
        _erase([group])
        if succession.needs_stand_in:
            empty = Group(pk=group.pk, name=_("Game night"), time_zone=group.time_zone)
            empty.save(force_insert=True)
            empty.admit(eraser, is_owner=True)
    return True


def farewell_of(user: User) -> Farewell:
    groups = list(Group.objects.filter(memberships__user=user).order_by("pk"))
    others = Membership.objects.filter(group__in=groups).exclude(user=user)
    shared = set(others.values_list("group", flat=True))
    owned = set(others.filter(is_owner=True).values_list("group", flat=True))
    erased = [group for group in groups if group.pk not in shared]
    frees_server = Group.objects.order_by("pk").first() in erased
    oldest_left = Group.objects.exclude(pk__in=[g.pk for g in erased]).order_by("pk").first()
    next_hosts = _owners_of(oldest_left) if frees_server and oldest_left else []
    return Farewell(
        erased=erased,
        left=[group for group in groups if group.pk in shared],
        ownerless=[group for group in groups if group.pk in shared - owned],
        frees_server=frees_server,
        next_hosts=[host for host in next_hosts if host != user],
        is_last_account=not User.objects.exclude(pk=user.pk).exists(),
    )


def erase_account(user: User, terms: str) -> bool:
    """`terms` are those of the question's `Farewell`. Returns False if they no longer hold.

    Raises `ChangeError` while an import or export is under way.
    """
    with scorer().erasing(), transaction.atomic():
        own = Group.objects.filter(pk__in=user.memberships.values("group")).order_by("pk")
        list(own.select_for_update())
        farewell = farewell_of(user)
        if not farewell.is_allowed_with(terms):
            return False
        scorer().forget_author(user.pk)
        _forget_claims(user)
        for device in devices_of(user):
            device.session.delete()
        AccessAttempt.objects.filter(username__iexact=user.username).delete()
        erase_rows(User.objects.filter(pk=user.pk))
        _erase(farewell.erased)
    return True


def _erase(groups: list[Group]) -> None:
    files = []
    for group in groups:
        files += [name for names in group.photos.values_list(*PHOTO_FILES) for name in names]
        scorer().forget_journal(group.pk)
        erase_rows(Group.objects.filter(pk=group.pk))
    transaction.on_commit(cached_history.cache_clear)
    announce()
    scorer().remove_photo_files(files)


def _forget_claims(user: User) -> None:
    """Erases each change that says which player the account is, in journals that it left too."""
    for change in Change.objects.filter(description__startswith=f"{user.username} is "):
        if [step["model"] for step in change.steps] == [Membership._meta.label]:
            claimant = Membership.objects.filter(pk__in=change.steps[0]["ids"])
            if not claimant.exclude(user=user).exists():
                change.delete()

"""Remembers the ids of erased plays, since a phone or a program may send its play again."""

import datetime
import hashlib
from collections.abc import Collection

from django.utils import timezone

from journal.models import Group, Receipt
from scorepad.models import Origin

# A receipt lapses an hour after its date, so these are dated as far ahead as a sign-in lasts.
_KEPT_FOR = datetime.timedelta(days=400)


def note(group: Group, uids: Collection[str]) -> None:
    """Call it before the records are erased."""
    plays = group.plays.filter(uid__in=uids).values_list("uid", flat=True)
    origins = Origin.objects.filter(source__group=group, kind=Origin.Kind.PLAY, uid__in=plays)
    ids = {*plays, *origins.values_list("key", flat=True)}
    until = timezone.now() + _KEPT_FOR
    receipts = [Receipt(key=_key(group, each), made_at=until) for each in ids]
    Receipt.objects.bulk_create(receipts, ignore_conflicts=True)


def includes(group: Group, *ids: str) -> bool:
    return Receipt.objects.filter(key__in=[_key(group, each) for each in ids]).exists()


def _key(group: Group, play_id: str) -> str:
    return hashlib.sha256(f"erased {group.uid} {play_id}".encode()).hexdigest()

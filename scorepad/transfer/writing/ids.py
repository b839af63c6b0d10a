"""The ids that imported records are given."""

from collections.abc import Iterable

from journal.batches import batches
from journal.models import Label
from journal.models.base import GroupRecord
from journal.models.fields import is_uid, new_uid


def uids_for(model: type[GroupRecord], keys: Iterable[str]) -> dict[str, str]:
    """Returns a uid for each id in the files.

    What Tallynight exported keeps its id, and so its address, unless another group has it.
    """
    uids: dict[str, str] = {}
    for batch in batches(keys):
        ours = set(filter(is_uid, batch))
        free = ours.difference(
            model._base_manager.filter(uid__in=ours).values_list("uid", flat=True)
        )
        uids |= {key: key if key in free else new_uid() for key in batch}
    return uids


def add_label(kind: type[Label], name: str, uid: str, **owners: int) -> None:
    """Adds a phone's new label under its id, by which the phone's later plays will find it.

    It does nothing if the id or the name is taken.
    """
    if not (kind._base_manager.filter(uid=uid).exists() or kind.find_within(name, **owners)):
        kind.objects.filter(pk=kind.named_within(name, **owners).pk).update(uid=uid)

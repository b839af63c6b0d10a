"""The answer to a question about erasing records, which sends back what the question was about.

It names them by uid. After a backup is restored, a primary key may be given to another record.
"""

from collections import defaultdict

from django.http import QueryDict

from journal.corrections.erasing.selection import Erasure, Ids, kinds, rows_among
from journal.models import Group, Photo


def fields_for(erasure: Erasure) -> dict[str, str]:
    """The hidden fields that name what a question counted. `asked_in` reads them."""
    ids = {**erasure.going, Photo: erasure.going[Photo] | erasure.covers.keys()}
    return {
        name: ".".join(uid for (uid,) in rows_among(model, "pk", ids[model], "uid"))
        for name, model in kinds().items()
        if ids[model]
    }


def asked_in(data: QueryDict, group: Group) -> Ids:
    asked: Ids = defaultdict(set)
    for name, model in kinds().items():
        if name in data:
            uids = set(str(data[name]).split("."))
            rows = model.objects.filter(group=group).values_list("pk", "uid")
            asked[model] = {pk for pk, uid in rows if uid in uids}
    return asked

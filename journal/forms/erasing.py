"""The answers to the questions about erasing. Each sends back what its question was about."""

from collections import defaultdict

from django.http import QueryDict

from journal.corrections.erasing.selection import Erasure, Ids, kinds
from journal.models import Photo

_LONGEST_NUMBER = 18


def fields_for(erasure: Erasure) -> dict[str, str]:
    """The hidden fields that name what a question counted. `asked_in` reads them."""
    ids = {**erasure.going, Photo: erasure.going[Photo] | erasure.covers.keys()}
    return {name: ".".join(map(str, ids[model])) for name, model in kinds().items() if ids[model]}


def asked_in(data: QueryDict) -> Ids:
    asked: Ids = defaultdict(set)
    for name, model in kinds().items():
        numbers = str(data.get(name, "")).split(".")
        asked[model] = {int(n) for n in numbers if n.isdecimal() and len(n) <= _LONGEST_NUMBER}
    return asked

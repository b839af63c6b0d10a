"""The tags that games, plays, players and places have."""

import json
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from django.db import models
from django.db.models.functions import Cast

from journal.language.folding import match_key

ONLINE_TAG = "Digital"  # A play with this tag is online, wherever it was played.
MOST_TAGS = 20
LONGEST_TAG = 60


class Tagged(models.Model):
    """Something that people file under words of their own."""

    tags = models.JSONField(default=list, blank=True)

    class Meta:
        abstract = True


def clean_tags(tags: Iterable[str]) -> list[str]:
    """Leaves out blanks and repeats. Of two spellings of one tag, the first stays."""
    found: dict[str, str] = {}
    for tag in tags:
        if key := match_key(tag):
            found.setdefault(key, " ".join(tag.split()))
    return list(found.values())


def has_tag(tags: Iterable[str], tag: str) -> bool:
    return match_key(tag) in map(match_key, tags)


def without_tag(tags: Iterable[str], tag: str) -> list[str]:
    return [each for each in tags if match_key(each) != match_key(tag)]


def ids_by_tags(rows: models.QuerySet[Any]) -> list[tuple[list[str], list[int]]]:
    """Each list of tags that the rows have, with the ids of those rows."""
    # Thousands of plays share a few lists, so each is decoded only once.
    ids = defaultdict(list)
    for pk, text in rows.order_by().values_list("pk", Cast("tags", models.TextField())):
        ids[text].append(pk)
    oldest_first = sorted(ids, key=lambda text: min(ids[text]))
    return [(json.loads(text), ids[text]) for text in oldest_first]

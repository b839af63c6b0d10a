"""What phones are told about a pad."""

import datetime
from dataclasses import asdict, dataclass
from functools import lru_cache
from typing import Any

from django.contrib.staticfiles.storage import staticfiles_storage
from django.db import connection
from django.http import Http404

from scorepad.models import Edit, Pad

_ONE_BURST = datetime.timedelta(seconds=15)
_EDITS_READ = 2000
_ENTRIES_SHOWN = 100


def pad_state(pad: Pad, since: int | None = None) -> dict[str, Any]:
    """The cells written after revision `since` (without it, all), and what follows from them."""
    cells = list(pad.cells.values_list("key", "text", "version", "author_name"))
    calculation = asdict(pad.calculate({cell[0]: cell[1] for cell in cells}))
    del calculation["findings"]
    return {
        "revision": pad.revision,
        "lineup": pad.lineup_revision,
        "release": _release(),
        "isOpen": pad.is_open,
        "isDeleted": pad.play.deleted_at is not None,
        "cells": {
            key: {"text": text, "version": version, "author": author}
            for key, text, version, author in cells
            if since is None or version > since
        },
        "calculation": calculation,
    }


def news(play_uid: str, since: int) -> dict[str, Any]:
    """Like `pad_state`, but nothing if there is no news, and worked out once for every phone."""
    with connection.cursor() as cursor:  # The ORM would take longer than all the rest of the poll.
        cursor.execute(
            "SELECT pad.revision, play.deleted_at FROM scorepad_pad pad"
            " JOIN journal_play play ON play.id = pad.play_id WHERE play.uid = %s",
            [play_uid],
        )
        version = cursor.fetchone()
    if version is None:  # Its import was undone.
        raise Http404
    if version[0] == since:
        return {}
    state = _whole_state(play_uid, version)
    cells = {key: cell for key, cell in state["cells"].items() if cell["version"] > since}
    return {**state, "cells": cells}


@lru_cache(maxsize=128)
def _whole_state(play_uid: str, version: object) -> dict[str, Any]:
    """`version` is there to key the cache."""
    return pad_state(Pad.objects.select_related("play").get(play__uid=play_uid))


@dataclass
class _Entry:
    key: str
    author: str
    outcome: str
    before: str
    after: str
    at: datetime.datetime


def pad_history(pad: Pad) -> list[dict[str, Any]]:
    """Newest first. Every key is an edit, so one person's burst in one cell is one entry."""
    entries: list[_Entry] = []
    latest: dict[str, _Entry] = {}
    previous: dict[str, Edit] = {}
    edits = pad.edits.exclude(outcome=Edit.Outcome.REFUSED).order_by("-pk")[:_EDITS_READ]
    for edit in reversed(edits):
        last = latest.get(edit.key)
        is_same_hand = last and (last.author, last.outcome) == (edit.author_name, edit.outcome)
        is_burst = last and is_same_hand and edit.made_at - last.at < _ONE_BURST
        if last and is_burst and _goes_on(previous[edit.key], edit):
            last.after, last.at = edit.text, edit.made_at
        else:
            latest[edit.key] = _Entry(
                edit.key,
                edit.author_name,
                edit.outcome,
                edit.previous_text,
                edit.text,
                edit.made_at,
            )
            entries.append(latest[edit.key])
        previous[edit.key] = edit
    changes = sorted((e for e in entries if e.before != e.after), key=lambda e: e.at, reverse=True)
    return [asdict(entry) for entry in changes[:_ENTRIES_SHOWN]]


def _goes_on(last: Edit, edit: Edit) -> bool:
    """Deleting and then typing is one change. Deleting again starts another, so none is hidden."""
    was_deleting = _is_within(last.text, last.previous_text)
    return _is_within(last.text, edit.text) or (was_deleting and _is_within(edit.text, last.text))


def _is_within(shorter: str, longer: str) -> bool:
    letters = iter(longer)
    return all(letter in letters for letter in shorter)


def _release() -> str:
    """Changes whenever a script or style sheet does."""
    return getattr(staticfiles_storage, "manifest_hash", "")

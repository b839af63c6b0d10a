"""What phones are told about a pad."""

from typing import Any

from django.conf import settings
from django.contrib.staticfiles.storage import staticfiles_storage

from scorepad.models import Pad
from scorepad.pads.table import claimed_sides


def pad_state(pad: Pad, since: int | None = None) -> dict[str, Any]:
    """The cells written after revision `since` (without it, all), and what follows from them."""
    cells = list(pad.cells.values_list("key", "text", "version", "author_name", "device"))
    calculation = pad.calculate({cell[0]: cell[1] for cell in cells})
    return {
        "revision": pad.revision,
        "lineup": pad.lineup_revision,
        "release": release_id(),
        "isOpen": pad.is_open,
        "editors": pad.editors,
        "claimed": claimed_sides(pad.play),
        "isDeleted": pad.play.deleted_at is not None,
        "cells": {
            key: {"text": text, "version": version, "author": author, "device": device}
            for key, text, version, author, device in cells
            if since is None or version > since
        },
        # A phone works out the rows' points and warnings itself.
        "calculation": {
            "values": calculation.values,
            "provisional": calculation.provisional,
            "wanted": calculation.wanted,
            "problem": calculation.problem,
        },
    }


def release_id() -> str:
    """Changes whenever a script or style sheet does, and with each restore."""
    mark = settings.RESTORE_MARK
    restored = f"-{mark.stat().st_mtime_ns}" if mark.exists() else ""
    return f"{getattr(staticfiles_storage, 'manifest_hash', '')}{restored}"

"""What the reader and the writers of BG Stats' JSON agree on."""

import datetime
import re
from collections.abc import Iterable
from typing import Any

from journal.models import WinRule
from journal.models.fields import DIGITS_TO_LETTERS
from journal.models.tags import ONLINE_TAG
from scorepad.transfer.formats.phrases import BETWEEN_ROLES

PREFIX = "bgstats:"
UNKNOWN_TIME = datetime.time(10)  # A play at exactly this time is taken to have none.
# A play's `scoringSetting` counts through these from 1, and then again for co-op.
RULES = (WinRule.HIGHEST, WinRule.LOWEST, WinRule.NO_POINTS)
BUILT_IN_TAGS = {"default_play_tag_digital": ONLINE_TAG}  # The file has a key for the app's own.
# The app has no online places, so an export says this in a location's `metaData`.
IS_ONLINE = "tallynightIsOnline"
# Nor can it tell a loss from a draw or an abandoned play, or a named guest from a player.
ENDING = "tallynightDecidedBy"
IS_GUEST = "tallynightIsGuest"
# A copy's note goes out as its private comment, which no import keeps, and so under this key too.
NOTE = "tallynightNote"

# A uid fills 20 of a UUID's 32 digits. The rest mark it, so that an import finds the uid again.
_OWN_UUID = "{}-{}-4a11-8a11-7a11{}"
_OWN_PARTS = re.compile(_OWN_UUID.format("([0-9a-f]{8})", "([0-9a-f]{4})", "([0-9a-f]{8})"))
_LETTERS_TO_DIGITS = {letter: digit for digit, letter in DIGITS_TO_LETTERS.items()}
_MADE_UP = re.compile(r"[0-9a-f]{20}-[0-9]+")  # The reader gives this to a play with no UUID.


def id_from(uuid: str) -> str:
    """Returns the id of a record that a file gives this UUID, in either letter case."""
    if own := _OWN_PARTS.fullmatch(uuid.lower()):
        return "".join(own.groups()).translate(DIGITS_TO_LETTERS)
    return uuid and PREFIX + uuid.lower()[:100]


def uuid_in(record_id: str) -> str:
    """Returns the UUID that an imported record came with, or "" if it came with none."""
    uuid = record_id.removeprefix(PREFIX)
    return "" if uuid == record_id or _MADE_UP.fullmatch(uuid) else uuid.upper()


def uuid_for(uid: str) -> str:
    """Returns the UUID of a record that did not come from BG Stats."""
    digits = uid.translate(_LETTERS_TO_DIGITS)
    return _OWN_UUID.format(digits[:8], digits[8:12], digits[12:]).upper()


def board_of(scenarios: Iterable[str]) -> str | None:
    return BETWEEN_ROLES.join(scenarios) or None


def scenarios_in(board: str) -> list[str]:
    """The app joins a play's variants as it does a seat's roles."""
    return [name for part in board.split(BETWEEN_ROLES) if (name := part.strip())]


def rule_flags(win_rule: str | None) -> dict[str, bool]:
    return {"highestWins": win_rule != WinRule.LOWEST, "noPoints": win_rule == WinRule.NO_POINTS}


def without_none(**fields: Any) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value is not None}

"""The secret and the identity. With them, phones find a restored server and stay signed in."""

from contextlib import suppress
from pathlib import Path

from django.conf import settings

from journal.whole_files import write_whole
from scorepad.system import identity
from scorepad.system.identity import Identity

SECRET = "secret"  # noqa: S105 (It is the name of a file.)
FILE_NAMES = (SECRET, identity.FILE_NAME)

Keys = dict[str, bytes]  # By the names of their files.


def own_keys() -> Keys:
    own = Identity.of(settings.DATA_DIR)
    return {SECRET: settings.SECRET_KEY.encode(), identity.FILE_NAME: own.as_json()}


def identity_in(keys: Keys) -> Identity | None:
    """Older backups have none. A damaged one is no reason to refuse the journal beside it."""
    with suppress(KeyError, ValueError):
        return Identity.from_json(keys[identity.FILE_NAME])
    return None


def take_over(keys: Keys) -> None:
    """They count from the next start."""
    if secret := keys.get(SECRET):
        write_whole(Path(settings.DATA_DIR, SECRET), secret)
    if (restored := identity_in(keys)) and restored.name != settings.IDENTITY.name:
        restored.save_in(settings.DATA_DIR)

"""The `tallynight` command: Django's manage.py, which serves unless told otherwise."""

import datetime
import io
import os
import signal
import sys
import tempfile
from contextlib import ExitStack
from importlib import metadata

from django.conf import settings
from django.core.management import execute_from_command_line
from django.db import OperationalError

from scorepad.config.environment import SettingError

# These run in a throwaway folder, so they can neither need nor harm the real journal.
_WITHOUT_REAL_DATA = {"demo", "score_arboretum", "help", "--help", "-h"}


def main() -> None:
    arguments = sys.argv[1:]
    if arguments[:1] in (["--version"], ["version"]):
        print(f"Tallynight {metadata.version('tallynight')}")
        return
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in _WITHOUT_REAL_DATA):
        arguments.insert(0, "serve")
    os.environ["DJANGO_SETTINGS_MODULE"] = "scorepad.config.settings"
    if isinstance(sys.stdout, io.TextIOWrapper):  # A name must not stop a report on any terminal.
        sys.stdout.reconfigure(errors="replace")
    _stop_cleanly_on_signals()
    with ExitStack() as cleanup:
        if arguments[0] in _WITHOUT_REAL_DATA:
            throwaway = tempfile.TemporaryDirectory(prefix="tallynight-")
            os.environ["TALLYNIGHT_DATA"] = cleanup.enter_context(throwaway)
            sign_on = [name for name in os.environ if name.startswith("TALLYNIGHT_OIDC_")]
            for name in ("TALLYNIGHT_DATABASE_URL", "TALLYNIGHT_BACKUPS", *sign_on):
                os.environ.pop(name, None)
            os.environ["TALLYNIGHT_ANNOUNCE"] = "0"
        _run(arguments)


def _run(arguments: list[str]) -> None:
    began_at = datetime.datetime.now(datetime.UTC)
    try:
        if arguments[0] != "restore":  # Restoring is how a journal moves back from PostgreSQL.
            _refuse_a_left_behind_database()
        execute_from_command_line(["tallynight", *arguments])
        if arguments[0] == "import_plays":
            _back_up_what_changed(since=began_at)
    except SettingError as error:
        sys.exit(str(error))
    except OperationalError as error:
        sys.exit(f"Cannot use the database: {error}")
    except BrokenPipeError:  # The output's reader, such as `head`, has seen enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _stop_cleanly_on_signals() -> None:
    """Each signal acts as Ctrl+C does, so that requests finish and scratch folders are removed."""
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signal.signal(signal.SIGHUP, _stop_with_the_window)


def _stop_with_the_window(*details: object) -> None:
    signal.signal(signal.SIGHUP, signal.SIG_IGN)  # The terminal and its shell each send one.
    signal.raise_signal(signal.SIGTERM)


def _back_up_what_changed(since: datetime.datetime) -> None:
    """The server usually makes the copy, but it may not be running."""
    from scorepad.backups import making  # It needs the models, which are not loaded earlier.

    if making.has_changed_since(since):
        making.make_copy_or_say_why()


def _refuse_a_left_behind_database() -> None:
    if "sqlite" in settings.DATABASES["default"]["ENGINE"] and settings.POSTGRESQL_MARK.exists():
        raise SettingError(
            f"The journal of {settings.DATA_DIR} is in PostgreSQL. Set TALLYNIGHT_DATABASE_URL, "
            "or restore a backup to move it back."
        )

"""What the double-click launchers run. Nobody is there to type a flag."""

import socket
import sqlite3
import sys
import threading
import webbrowser
from contextlib import closing, suppress
from dataclasses import replace
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core.management import CommandError, CommandParser
from django.db import DatabaseError, connection
from filelock import FileLock

from journal.addresses import announced_origin
from journal.language.folding import match_key
from journal.models import Link, User
from scorepad.backups import databases, upgrades
from scorepad.backups.database_state import has_a_journal
from scorepad.management.commands import serve
from scorepad.server import autostart, running
from scorepad.server.addresses import EVERY_INTERFACE, server_urls
from scorepad.server.network import is_taken_on_localhost
from scorepad.system.scratch import SERVING, count_in_use

_SPARE_PORTS = range(2, 10)  # These are added to the usual port. The demo has the next one.
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def _has_no_account() -> bool:
    """A server that was started from a terminal may still be making the tables."""
    with suppress(DatabaseError):
        return not User.objects.exists()
    return False


class Command(serve.Command):
    help = "Serve Tallynight unless it is running already, and open it in the browser."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.set_defaults(port=None)
        parser.add_argument("--no-browser", action="store_true", help="do not open the browser")
        parser.add_argument(
            "--autostart",
            choices=["on", "off"],
            help="have the launcher start with the computer, or not, and do nothing else",
        )

    def handle(self, *, host: str, port: int | None, **options: Any) -> None:
        self._host = "localhost" if host in EVERY_INTERFACE else host
        self._chooses_port = port is None
        self._starting = FileLock(settings.DATA_DIR / "starting.lock")
        self._opens_browser = not (options.get("no_browser") or options.get("restarted_on"))
        flags = ["--host", host, *([] if port is None else ["--port", str(port)])]
        if choice := options.get("autostart"):
            self._set_autostart(choice, flags)
            return
        running.this_server.launch_flags = flags
        # A second double-click waits here until the first one is serving.
        with self._starting:
            if running.is_an_older_one_serving():
                self._replace_older_server()
            if count_in_use(settings.DATA_DIR, SERVING):
                self.stdout.write("Tallynight is running already, in another window.")
                if self._opens_browser:  # The last account may have been erased since it started.
                    self._browse(Link.for_setup().path if _has_no_account() else "")
                return
            self._set_a_damaged_database_aside()
            super().handle(host=host, port=self._usual_port() if port is None else port, **options)

    def _set_autostart(self, choice: str, flags: list[str]) -> None:
        if choice == "off":
            autostart.turn_off()
            self.stdout.write("Tallynight no longer starts with this computer.")
            return
        if not autostart.is_possible():
            raise CommandError("An installed command has no launcher. Run this from its folder.")
        try:
            autostart.turn_on(flags)
        except OSError as error:
            raise CommandError(f"Cannot write {error.filename}: {error.strerror}.") from error
        self.stdout.write("Tallynight now starts when you sign in to this computer.")

    def _replace_older_server(self) -> None:
        """It goes on serving unless the upgrade is sure to work."""
        self._say("An older Tallynight is running. This one will take its place.")
        upgrades.rehearse()
        if not running.stop_older_servers():
            self._say("Close the other window, and this one will go on.")
        running.wait_for_older_servers()

    def _set_a_damaged_database_aside(self) -> None:
        """The set-up page then offers the backups, which needs no terminal."""
        try:
            has_a_journal()
        except DatabaseError as error:
            if getattr(error.__cause__, "sqlite_errorcode", None) not in _DAMAGE:
                raise
            self._say(f"The database is damaged. It is now in {databases.set_aside()}")

    def _usual_port(self) -> int:
        """Phones keep their sign-in and their waiting plays for one port, so it must not wander."""
        last = None if settings.PUBLIC_URL else urlsplit(announced_origin()).port
        return int(settings.IDENTITY.port or last or self.default_port)

    def _listeners(self, host: str, port: int, restarted_on: int | None) -> list[socket.socket]:
        """After a restore, the page that waits and the backup's phones may know different ports."""
        listeners = super()._listeners(host, port, restarted_on)
        if restarted_on and self._chooses_port and port != restarted_on:
            with suppress(CommandError):
                listeners.insert(0, super()._listen(host, port))
        return listeners

    def _listen(self, host: str, port: int) -> socket.socket:
        for other in (port, *(port + step for step in _SPARE_PORTS)):
            if self._host != "localhost" or not is_taken_on_localhost(other):
                with suppress(CommandError):
                    return super()._listen(host, other)
            self.stdout.write(f"Another program has port {other}.")
        return super()._listen(host, port)

    def prepare(self, url: str) -> tuple[str, str] | None:
        if self._chooses_port and not settings.IDENTITY.port and not settings.PUBLIC_URL:
            replace(settings.IDENTITY, port=urlsplit(url).port or 0).save_in(settings.DATA_DIR)
        if autostart.is_possible() and autostart.is_on():  # It may name an older release's folder.
            autostart.turn_on(running.this_server.launch_flags or [])
        return super().prepare(url)

    def _greet(self, link: str, *, is_an_invitation: bool) -> None:
        self._starting.release()
        self.stdout.write("Keep this window open while you play.")
        self._say("If you forget your password, type your name here and press Enter.")
        if self._opens_browser:
            threading.Thread(target=self._browse, args=[urlsplit(link).path], daemon=True).start()
        threading.Thread(target=self._sign_in_whoever_asks, daemon=True).start()

    def _sign_in_whoever_asks(self) -> None:
        """Anyone at this window could read the data folder anyway."""
        # It reads unbuffered, or Python could not exit while this waits for a line.
        lines = (line.decode(errors="replace") for line in sys.stdin.buffer.raw)  # type: ignore[union-attr]
        for name in filter(None, map(str.strip, lines)):
            with closing(connection):
                if user := User.objects.filter(name_key=match_key(name)).first():
                    self._browse(Link.for_signin(user).path)
                else:
                    names = ", ".join(User.objects.values_list("username", flat=True))
                    self._say(f"The accounts here are: {names}.")

    def _browse(self, path: str) -> None:
        """Opens localhost, which outlasts a change of wifi, and where browsers can share files."""
        port = urlsplit(announced_origin()).port or self.default_port
        origin = settings.PUBLIC_URL or server_urls(self._host, port)[0]
        if serve.has_desktop():
            webbrowser.open(origin + path)
        else:
            self._say(origin + path)

    def _say(self, words: str) -> None:
        self.stdout.write(words)
        self.stdout.flush()

"""`tallynight serve`: prepares the data folder, says where the journal is, and serves it."""

import gc
import io
import os
import shutil
import socket
import sys
import threading
import webbrowser
from argparse import SUPPRESS, ArgumentTypeError
from contextlib import ExitStack, closing
from typing import Any

import segno
from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError, connection
from django.utils.translation import gettext as _

from journal.models import Group, Link, User
from journal.processes import start_afresh
from journal.stats.history.cache import MOST_GROUPS, history_of
from scorepad.backups import listing, unsaved_photos
from scorepad.backups.database_state import has_a_journal
from scorepad.backups.databases import mark_in_use
from scorepad.backups.making import make_copy_or_say_why
from scorepad.backups.restoring import described, is_server_empty
from scorepad.backups.upgrades import upgrade
from scorepad.server import chores, running
from scorepad.server.local_name import url_by_name
from scorepad.server.network import network
from scorepad.server.static_files import collect_if_changed
from scorepad.server.uvicorn_app import WebServer
from scorepad.system.scratch import count_in_use
from scorepad.transfer.writing.busy_imports import finish_killed_imports

_ROOM_TO_START = 10_000_000


class Command(BaseCommand):
    help = "Serve Tallynight to this computer and to phones on the same wifi."
    default_port = 8000

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--host",
            # Phones must be able to reach it, unless they are to come through a proxy.
            default="127.0.0.1" if settings.IS_BEHIND_HTTPS else "0.0.0.0",  # noqa: S104
            help="the address to listen on (default: every one; behind HTTPS, 127.0.0.1)",
        )
        parser.add_argument(
            "--port",
            type=_port,
            default=self.default_port,
            help=f"the port to listen on (default: {self.default_port})",
        )
        # The server gives this to itself, as it starts afresh after a restore.
        parser.add_argument("--restarted-on", type=_port, help=SUPPRESS)

    def handle(self, *, host: str, port: int, **options: Any) -> None:
        with ExitStack() as cleanup:
            # Claim the port first, so that a second copy never migrates under a running one.
            listeners = self._listeners(host, port, options.get("restarted_on"))
            for listener in listeners:
                cleanup.enter_context(listener)
            port = listeners[0].getsockname()[1]
            network.listen_on(host, port)
            self._serve(listeners, cleanup)
            if job := running.this_server.last_job:
                self.stdout.write("Restoring a backup. The server then starts afresh.")
                if error := job.run():
                    self.stderr.write(f"The restore failed: {error!r}")
        if job:
            connection.close()
            start_afresh("--restarted-on", str(port))

    def _serve(self, listeners: list[socket.socket], cleanup: ExitStack) -> None:
        own_urls = network.urls()
        urls = [settings.PUBLIC_URL] if settings.PUBLIC_URL else own_urls
        try:
            cleanup.enter_context(running.noted_as_serving())
            _prepare_data_folder()
            network.announce()
            invitation = self.prepare(urls[0])
        except OSError as error:
            raise CommandError(
                f"Cannot use {settings.DATA_DIR}: {error}.{_advice_if_full()}"
            ) from error
        except DatabaseError as error:
            database = connection.settings_dict["NAME"]
            words = f"Cannot use the database {database}: {error}{_advice_if_full()}"
            raise CommandError(words) from error
        server = WebServer(*listeners)
        if chores.backups.is_on:
            running.this_server.stop = server.close
        self._print_welcome(urls, own_urls, invitation)
        # Looking for cycles among millions of lasting objects would stall every pad.
        gc.freeze()
        threading.Thread(target=_load_histories, daemon=True).start()
        chores.begin()
        # The last backup then opens a new connection, as this one might not outlast an outage.
        connection.close()
        try:
            server.run()
        finally:
            chores.end()
            if chores.backups.is_on and has_a_journal():
                make_copy_or_say_why()
        if running.this_server.last_job:
            server.wait_for_requests()

    def prepare(self, url: str) -> tuple[str, str] | None:
        """Return the link that a newcomer needs, if any, and the words to print before it."""
        if User.objects.exists():
            return None
        return "Set up your journal with this one-time link:", url + Link.for_setup().path

    def _print_welcome(
        self, urls: list[str], own_urls: list[str], invitation: tuple[str, str] | None
    ) -> None:
        words, link = invitation or ("Open it here, or scan the code with a phone:", urls[0])
        code = io.StringIO()
        segno.make_qr(link).terminal(code, compact=True, border=2)
        self.stdout.write(f"\n{code.getvalue()}\n{words}\n\n    {link}\n\n")
        self.stdout.write(f"Tallynight is at {' and '.join(urls)}")
        if settings.PUBLIC_URL:
            self.stdout.write(f"The proxy must pass requests on to {own_urls[0]}")
        elif any(name in urls[0] for name in ("//127.", "//localhost:", "//[::1]")):
            self.stdout.write("Only this computer can reach that address; phones cannot.")
        elif by_name := url_by_name(urls[0]):
            self.stdout.write(f"Members' phones move by themselves to {by_name}")
        if chores.backups.is_on:
            self._tell_of_backups()
        also = "" if connection.vendor == "sqlite" else " and in PostgreSQL"
        self.stdout.write(f"Its data is in {settings.DATA_DIR}{also}\nPress Ctrl+C to stop.")
        self.stdout.flush()
        self._greet(link, is_an_invitation=bool(invitation))

    def _tell_of_backups(self) -> None:
        folder = listing.backups_folder()
        self.stdout.write(_("Its backups go to %(folder)s") % {"folder": folder})
        if is_server_empty() and (found := listing.newest_of_each_server(folder)):
            words = _(
                "This server is empty, but there are backups. "
                "To have one back, open the link above, or stop and run `tallynight restore`."
            )
            self.stdout.write("\n".join(["", words, *map(described, found), "\n"]))

    def _greet(self, link: str, *, is_an_invitation: bool) -> None:
        if is_an_invitation and has_desktop():
            threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()

    def _listeners(self, host: str, port: int, restarted_on: int | None) -> list[socket.socket]:
        """The first has the port that phones are given."""
        return [self._listen(host, restarted_on or port)]

    def _listen(self, host: str, port: int) -> socket.socket:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        is_both = host == "::" and socket.has_dualstack_ipv6()  # The link and its code are IPv4.
        try:
            return socket.create_server((host, port), family=family, dualstack_ipv6=is_both)
        except OSError as error:
            cause = str(error.strerror).partition(" (")[0]
            raise CommandError(
                f"Cannot listen on {host} port {port}: {cause}. "
                "Choose another with --port or --host."
            ) from error


def _prepare_data_folder() -> None:
    """Brings the folder up to date, and clears up after any process that was killed."""
    upgrade(is_serving=True)
    is_only_process = count_in_use(settings.DATA_DIR, "scratch-") == 1
    if is_only_process:  # Another might be storing a photo whose row is yet to be saved.
        unsaved_photos.sweep(older_than_seconds=0)
    mark_in_use()
    finish_killed_imports()
    collect_if_changed()


def _load_histories() -> None:
    """A long history takes seconds, which are better spent before anyone asks for stats."""
    with closing(connection):
        for group in Group.objects.all()[:MOST_GROUPS]:
            history_of(group)


def _advice_if_full() -> str:
    if shutil.disk_usage(settings.DATA_DIR).free > _ROOM_TO_START:
        return ""
    return "\n" + _(
        "The disk is full. Free some space and start again. "
        "Meanwhile, `tallynight backup FILE` can write to another disk."
    )


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise ArgumentTypeError(f"{text!r} is not a number from 0 to 65535")
    return int(text)


def has_desktop() -> bool:
    # Without one, `webbrowser` would start a text browser in the server's own terminal.
    return sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY")))

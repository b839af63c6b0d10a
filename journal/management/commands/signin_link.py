"""The `signin_link` command, for someone who has forgotten their password."""

from typing import Any

from django.core.management import BaseCommand, CommandParser

from journal.addresses import announced_origin
from journal.management.accounts import account_called
from journal.models import Link


class Command(BaseCommand):
    help = "Print a link that signs someone in once, within 15 minutes."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", nargs="+", help="the name that they sign in with")

    def handle(self, **options: Any) -> None:
        user = account_called(" ".join(options["name"]))
        origin = announced_origin() or "http://localhost:8000"
        self.stdout.write(origin + Link.for_signin(user).path)

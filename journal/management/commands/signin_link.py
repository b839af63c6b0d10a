"""The `signin_link` command, for someone who has forgotten their password."""

from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import connection

from journal.addresses import announced_origin
from journal.models import Link, User


class Command(BaseCommand):
    help = "Print a link that signs someone in once, within 15 minutes."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", nargs="+", help="the name that they sign in with")

    def handle(self, **options: Any) -> None:
        name = " ".join(options["name"])
        migrated = User._meta.db_table in connection.introspection.table_names()
        if not migrated or not User.objects.exists():
            raise CommandError(
                f"The journal in {settings.DATA_DIR} is not set up yet. Run `tallynight serve`."
            )
        try:
            user = User.objects.get_by_natural_key(name)
        except User.DoesNotExist:
            known = ", ".join(User.objects.values_list("username", flat=True))
            raise CommandError(f"Nobody signs in as “{name}”. Accounts: {known}.") from None
        origin = announced_origin() or "http://localhost:8000"
        self.stdout.write(origin + Link.for_signin(user).path)

"""Which account a command works on."""

from django.conf import settings
from django.core.management import CommandError
from django.db import connection

from journal.models import User


def account_called(name: str) -> User:
    migrated = User._meta.db_table in connection.introspection.table_names()
    if not migrated or not User.objects.exists():
        raise CommandError(
            f"The journal in {settings.DATA_DIR} is not set up yet. Run `tallynight serve`."
        )
    try:
        return User.objects.get_by_natural_key(name)
    except User.DoesNotExist:
        known = ", ".join(User.objects.values_list("username", flat=True))
        raise CommandError(f"Nobody signs in as “{name}”. Accounts: {known}.") from None

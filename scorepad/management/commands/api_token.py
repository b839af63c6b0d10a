"""`tallynight api_token`: makes or revokes a member's token for the API."""

from itertools import count
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser

from journal.forms.tokens import TokenForm
from journal.management.accounts import account_called
from journal.models import Membership
from journal.signals import announce
from scorepad.management.groups import add_group_option, group_called


class Command(BaseCommand):
    help = "Make a token for the API, and print it as the last line."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", nargs="+", help="the name that its member signs in with")
        add_group_option(parser)
        parser.add_argument("--write", action="store_true", help="let it change plays")
        parser.add_argument("--https", action="store_true", help="make it for the HTTPS address")
        parser.add_argument("--label", default="", help="what to call the token")
        parser.add_argument("--revoke", metavar="LABEL", help="revoke that token, and make none")

    def handle(self, **options: Any) -> None:
        membership = _membership(" ".join(options["name"]), options["group"])
        if options["revoke"] is None:
            self._make(membership, options)
        else:
            self._revoke(membership, options["revoke"])
        announce(group=membership.group_id)

    def _make(self, membership: Membership, options: dict[str, Any]) -> None:
        label = options["label"] or _spare_label(membership)
        uses_https = options["https"] or settings.IS_BEHIND_HTTPS
        data = {"name": label, "can_write": options["write"]}
        form = TokenForm(data, membership, uses_https=uses_https)
        if not (secret := form.issue()):
            raise CommandError(f"--label: {form.errors['name'][0]}")
        may = "read and change" if options["write"] else "read"
        way = "HTTPS" if uses_https else "plain http"
        self.stdout.write(
            f"“{form.instance}” can {may} “{membership.group}” as {membership.user}, over {way}. "
            "It is shown only this once:"
        )
        self.stdout.write(secret)

    def _revoke(self, membership: Membership, label: str) -> None:
        deleted, _by_model = membership.tokens.filter(name=label).delete()
        if not deleted:
            known = ", ".join(f"“{token}”" for token in membership.tokens.all()) or "none"
            raise CommandError(f"{membership.user} has no token “{label}”. Tokens: {known}.")
        self.stdout.write(f"“{label}” no longer works.")


def _membership(name: str, journal: str) -> Membership:
    """Someone who is in only one journal need not say which."""
    user = account_called(name)
    own = user.memberships.filter(group__deleted_at=None)
    if not journal and len(own) == 1:
        return own[0]
    if not own:
        raise CommandError(f"{user} is in no journal.")
    group = group_called(journal)
    if found := own.filter(group=group).first():
        return found
    raise CommandError(f"{user} is not a member of “{group}”.")


def _spare_label(membership: Membership) -> str:
    taken = set(membership.tokens.values_list("name", flat=True))
    return next(label for number in count(1) if (label := f"Token {number}") not in taken)

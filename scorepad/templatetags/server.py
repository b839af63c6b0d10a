"""What the pages say about the server: its backups, and the address that lasts."""

import datetime
from typing import Any

from django import template
from django.utils.http import url_has_allowed_host_and_scheme

from journal import passes
from journal.addresses import lasting_origin
from journal.language.locales import written
from scorepad.backups import listing
from scorepad.backups.restoring import obvious_choice
from scorepad.server.chores import backups
from scorepad.server.host import has_server_page

register = template.Library()
register.filter(has_server_page)

# When a phone at the IP address moves to the server's name, by the page that it is on.
_SIGNED_IN = {"home": "unless-declined", "devices": "if-chosen"}
_SIGNED_OUT = {
    "signin": "at-once",
    "signin_link": "at-once",
    "invite_link": "at-once",
    "guest_link": "if-moved-before",  # A member may scan the guests' code.
}


@register.filter
def on_the_servers_clock(moment: datetime.datetime) -> str:
    """A backup belongs to no one journal, and so to no journal's time zone."""
    local = moment.astimezone()
    return f"{written(local.date())}, {local:%H:%M}"


@register.simple_tag
def backup_status() -> object:
    return backups.status() if backups.is_on else None


@register.simple_tag
def copy_found() -> listing.Copy | None:
    """The copy that someone who is setting up most likely wants back."""
    folders = listing.usual_folders()
    found = [copy for folder in folders for copy in listing.newest_of_each_server(folder)]
    return obvious_choice(found) or max(found, key=lambda copy: copy.made_at, default=None)


@register.inclusion_tag("scorepad/server/_moving.html", takes_context=True)
def moving(context: template.Context) -> dict[str, Any]:
    request = context.get("request")
    if not (request and request.method == "GET" and request.resolver_match):
        return {}
    rules = _SIGNED_IN if request.user.is_authenticated else _SIGNED_OUT
    when = rules.get(request.resolver_match.url_name)
    if not when or (not request.user.is_authenticated and passes.held_by(request)):
        return {}
    # At its name, the phone may be signed in already.
    wanted = request.GET.get("next", "/") if request.resolver_match.url_name == "signin" else ""
    is_a_path = wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, None)
    path = wanted if is_a_path else request.get_full_path()
    origin = lasting_origin(request)
    return {"origin": origin, "path": path, "when": when}

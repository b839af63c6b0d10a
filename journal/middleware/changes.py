"""Whatever changes a night or takes access away is a POST, so each POST is announced here."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from journal import access
from journal.signals import changed
from journal.traffic import Traffic, traffic_of

_Handler = Callable[[HttpRequest], HttpResponse]


def announce_posts(get_response: _Handler) -> _Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if request.method != "POST" or response.status_code >= 400:
            return response
        if access.token_of(request):  # The API announces its writes, and not every POST is one.
            return response
        match = request.resolver_match
        if not match or traffic_of(match.func) is not Traffic.CELL_EDIT:
            # A request for no record, such as signing out, may concern every journal.
            changed.send_robust(None, group=access.group_id_of_record(request), play="")
        return response

    return middleware

import re
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, JsonResponse

from scorepad.live import is_up_to_date

_Handler = Callable[[HttpRequest], HttpResponse]
_POLL = re.compile(r"/plays/(\w+)/pad/state/")


def answer_idle_polls(get_response: _Handler) -> _Handler:
    """Nearly every request is a pad asking for news when there is none. Those stop here."""

    def middleware(request: HttpRequest) -> HttpResponse:
        poll = _POLL.fullmatch(request.path_info)
        if poll and "seen" in request.GET and is_up_to_date(poll[1], request.GET["seen"]):
            # Without a length, waitress would close the connection.
            return JsonResponse({}, headers={"Cache-Control": "no-store", "Content-Length": "2"})
        return get_response(request)

    return middleware

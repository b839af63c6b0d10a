import re
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, JsonResponse

from journal import access
from scorepad.live import news

_POLL = re.compile(r"/plays/(\w+)/pad/state/")


class QuickPollsMiddleware:
    """Where a phone has to poll, the access check would be most of each poll's cost."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response
        self._visits = access._RecentVisits()

    def __call__(self, request: HttpRequest) -> HttpResponse:
        poll = _POLL.fullmatch(request.path_info)
        since = request.GET.get("since", "")[:10]
        if not (poll and since.isdecimal()):
            return self.get_response(request)

        def quickly() -> HttpResponse:
            response = JsonResponse(
                news(poll[1], int(since)), headers={"Cache-Control": "no-store"}
            )
            response["Content-Length"] = len(response.content)
            return response

        return self._visits.answer(request, poll[1], lambda: self.get_response(request), quickly)

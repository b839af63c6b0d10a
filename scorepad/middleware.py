import datetime
import re
from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils import timezone

from scorepad.live import news

_POLL = re.compile(r"/plays/(\w+)/pad/state/")
_TRUSTED_FOR = datetime.timedelta(seconds=10)
_MOST_REMEMBERED = 10_000


class QuickPollsMiddleware:
    """Answers a poll at once if the same session passed the view's access check moments ago.

    Nearly every request is a poll, and the check would be most of its cost. Whatever takes access
    away is a POST from outside a pad, so any of those makes everyone pass the check again.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response
        self._trusted_until: dict[tuple[str | None, str], datetime.datetime] = {}

    def __call__(self, request: HttpRequest) -> HttpResponse:
        poll = _POLL.fullmatch(request.path_info)
        since = request.GET.get("since", "")[:10]
        if poll and since.isdecimal():
            return self._answer(request, poll[1], int(since))
        response = self.get_response(request)
        if request.method == "POST" and "/pad/" not in request.path_info:
            self._trusted_until = {}
        return response

    def _answer(self, request: HttpRequest, play_uid: str, since: int) -> HttpResponse:
        # Held from before the check, so that a revocation during it is not overwritten.
        trusted_until, now = self._trusted_until, timezone.now()
        asker = (request.COOKIES.get(settings.SESSION_COOKIE_NAME), play_uid)
        if now < trusted_until.get(asker, now):
            quick = JsonResponse(news(play_uid, since), headers={"Cache-Control": "no-store"})
            quick["Content-Length"] = len(quick.content)  # Or waitress closes the connection.
            return quick
        response = self.get_response(request)
        if len(trusted_until) > _MOST_REMEMBERED:
            trusted_until.clear()
        if response.status_code == 200:
            trusted_until[asker] = now + _TRUSTED_FOR
        return response

"""Which language a visitor reads: their account's choice, or else their browser's."""

import re
from collections.abc import Callable
from contextlib import suppress

from babel import Locale, UnknownLocaleError
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import translation

from journal._locales import locale

_Handler = Callable[[HttpRequest], HttpResponse]


def speak_the_browsers(get_response: _Handler) -> _Handler:
    """Unlike Django's LocaleMiddleware it sets no `Vary`, which would cost the away page its copy.

    It comes first, so that a refusal by any other middleware is translated too.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        with translation.override(translation.get_language_from_request(request)):
            response = get_response(request)
            if not response.streaming:
                response.headers.setdefault("Content-Language", translation.get_language())
        return response

    return middleware


def speak_the_accounts(get_response: _Handler) -> _Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        chosen = getattr(request.user, "language", "")
        if chosen in dict(settings.LANGUAGES):
            translation.activate(chosen)
        return get_response(request)

    return middleware


def first_weekday(request: HttpRequest) -> int:
    """Monday is 0. It is a matter of country, which only the browser knows."""
    preferred = re.match(r"[a-z]{2,3}-[A-Z]{2}\b", request.headers.get("Accept-Language", ""))
    with suppress(UnknownLocaleError):
        if preferred:
            return Locale.parse(preferred[0], sep="-").first_week_day
    return locale().first_week_day

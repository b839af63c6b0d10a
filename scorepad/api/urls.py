"""Puts the API together: its routes, its description, and how a request is read or refused."""

import json
from decimal import Decimal
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.urls import path
from django.views.decorators.http import require_safe
from ninja import NinjaAPI
from ninja.errors import HttpError, ValidationError
from ninja.parser import Parser

from journal.filters.conditions import LONGEST_VALUE, FilterError
from journal.filters.filter import MOST_CONDITIONS
from journal.images.preparing import MOST_BYTES as MOST_PHOTO_BYTES
from scorepad.api import arboretum, history, plays
from scorepad.api.inputs import PATTERNS_IN_WORDS
from scorepad.api.routing import MOST_JSON_BYTES, Bearer
from scorepad.system.api_errors import API_ROOT, ApiError, error_response

_DESCRIPTION = f"""\
Reads and changes the one journal that a token belongs to.

A JSON body can have {MOST_JSON_BYTES:,} bytes, and a photo {MOST_PHOTO_BYTES:,}.
A filter can have {MOST_CONDITIONS} conditions, of {LONGEST_VALUE} characters each.
Each field states its own limits. Requests are not rationed.
"""


class _ExactParser(Parser):
    def parse_body(self, request: HttpRequest) -> Any:
        return json.loads(request.body, parse_float=Decimal)


api = NinjaAPI(
    title="Tallynight",
    version="1",
    description=_DESCRIPTION,
    auth=Bearer(),
    parser=_ExactParser(),
    openapi_url=None,  # Ninja's own view needs the API to be among the site's addresses.
)
for module in (plays, history, arboretum):
    api.add_router("", module.router)


@api.exception_handler(ApiError)
def _refused(request: HttpRequest, error: ApiError) -> HttpResponse:
    return error.response()


@api.exception_handler(FilterError)
def _bad_filter(request: HttpRequest, error: FilterError) -> HttpResponse:
    return ApiError(error.name or "query", str(error), 400).response()


@api.exception_handler(Http404)
def _not_found(request: HttpRequest, error: Http404) -> HttpResponse:
    return ApiError("id", "This token's journal has nothing with that id.", 404).response()


@api.exception_handler(HttpError)
def _unreadable(request: HttpRequest, error: HttpError) -> HttpResponse:
    return ApiError("body", f"This is not JSON: {error.__cause__}.", error.status_code).response()


@api.exception_handler(ValidationError)
def _invalid(request: HttpRequest, error: ValidationError) -> HttpResponse:
    errors = [ApiError(_field_of(each), _message_of(each)) for each in error.errors]
    return error_response(errors, 422)


def _message_of(error: dict[str, Any]) -> str:
    pattern = error.get("ctx", {}).get("pattern")
    return f"{PATTERNS_IN_WORDS.get(pattern, error['msg'])}."


def _field_of(error: dict[str, Any]) -> str:
    """Ninja puts the part of the request first, and for a body the view's argument second."""
    location = error["loc"]
    steps = [str(step) for step in location[2 if location[0] == "body" else 1 :]]
    if error["type"] != "extra_forbidden":  # Pydantic also names the branch of a union that failed.
        steps = [step for step in steps if step.isidentifier() or step.isdecimal()]
    return ".".join(steps) or "body"


@require_safe
def _description(request: HttpRequest) -> HttpResponse:
    return JsonResponse(api.get_openapi_schema(path_prefix=API_ROOT))


urlpatterns = [path("api/openapi.json", _description), path("api/", api.urls)]

"""What the API's routes share: who is let in, the filter, and the parts of their description."""

from collections.abc import Collection
from typing import Any

from django.http import HttpRequest
from ninja.security.base import AuthBase
from pydantic import BaseModel, Field

from journal import access
from journal.filters.conditions import LONGEST_VALUE
from journal.filters.filter import Filter, refuse_other_names
from journal.filters.names import READERS
from journal.models import Token
from scorepad.api.outputs import Errors
from scorepad.system.api_errors import ApiError, no_token

MOST_JSON_BYTES = 500_000

_CONDITION = {"type": "array", "items": {"type": "string", "maxLength": LONGEST_VALUE}}
TAKES_A_FILTER = {
    "parameters": [{"in": "query", "name": name, "schema": _CONDITION} for name in sorted(READERS)]
}


class Paging(BaseModel):
    limit: int = Field(50, ge=1, le=200, description="The most results on one page.")


class Bearer(AuthBase):
    """It is asked before the request's body is read."""

    openapi_type = "http"
    openapi_scheme = "bearer"

    def __init__(self, *, writes: bool = False, takes_a_file: bool = False) -> None:
        super().__init__()
        self._writes, self._takes_a_file = writes, takes_a_file

    def __call__(self, request: HttpRequest) -> Token:
        if not (found := access.admit_bearer(request)):
            raise no_token()
        if self._writes and not found.can_write:
            raise ApiError("Authorization", "This token can only read.", 403)
        if (named := request.GET.get("journal")) and named != found.membership.group.uid:
            raise ApiError("journal", "This token belongs to another journal.", 404)
        if not self._takes_a_file:
            _refuse_what_is_not_json(request)
        return found


def _refuse_what_is_not_json(request: HttpRequest) -> None:
    if int(request.META.get("CONTENT_LENGTH") or 0) > MOST_JSON_BYTES:
        raise ApiError("body", f"A body can have {MOST_JSON_BYTES:,} bytes at most.", 413)
    # Django has read such a body as a form by now, and cannot give it again.
    if request.method == "POST" and request.content_type == "multipart/form-data":
        raise ApiError("body", "This address takes JSON, not a form.", 400)


def answers(successes: dict[int, Any], *refusals: int) -> dict[int, Any]:
    """Describes a route's answers, with the refusals that any route may give."""
    return successes | dict.fromkeys(sorted({400, 401, 404, 413, 422, *refusals}), Errors)


def filter_of(request: HttpRequest, others: Collection[str] = ()) -> Filter:
    """`journal` is allowed so that the query of any History page can be pasted."""
    refuse_other_names(request.GET, allowed=("journal", *others))
    return Filter.read(access.group(request), request.GET)


def address_before(request: HttpRequest, cursor: str) -> str:
    """The address of the next page, which is relative because a proxy may have its own name."""
    query = request.GET.copy()
    query["before"] = cursor
    return f"{request.path}?{query.urlencode()}"

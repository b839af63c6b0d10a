from collections.abc import Sequence
from typing import Any, TypeVar

from django.contrib import messages
from django.db.models import Model, QuerySet
from django.forms import ModelForm
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

_Row = TypeVar("_Row", bound=Model)
_PAGE_SIZE = 12

get_or_post = require_http_methods(["GET", "HEAD", "POST"])


def form_data(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def edit(
    request: HttpRequest, form: ModelForm[Any], template: str, context: dict[str, Any] | None = None
) -> HttpResponse:
    """Show a form until it is valid; then save it and go to what it edited."""
    if form.is_valid():
        return redirect(form.save())
    return render(request, template, {"form": form, "object": form.instance, **(context or {})})


def offer_undo(request: HttpRequest, text: str, undo_url: str) -> None:
    """Say what was done, beside a button that posts to `undo_url`."""
    messages.success(request, text, extra_tags=undo_url)


def first_page(rows: QuerySet[_Row]) -> tuple[Sequence[_Row], _Row | None]:
    """A page of rows, and the row that the next page starts after, if there is one."""
    found = list(rows[: _PAGE_SIZE + 1])
    return found[:_PAGE_SIZE], found[_PAGE_SIZE - 1] if len(found) > _PAGE_SIZE else None

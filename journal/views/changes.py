"""The Deleted page, and making and undoing the changes that it lists."""

from collections.abc import Callable, Sequence
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST, require_safe

from journal import access
from journal.corrections import deleted, undoing
from journal.forms.picking import PickForm
from journal.language.locales import whole_number
from journal.models import Change, Label
from journal.models.changes import ChangeError
from journal.views.common import offer_undo, redirect_in_journal
from journal.views.tables import Order, Table, render_with_tables


def announce_change(
    request: HttpRequest, change: Change | None, of_the_list: Sequence[tuple[str, str]] = ()
) -> None:
    """Says what was changed, if anything was, and offers to undo it.

    `of_the_list` is the query of the list of plays that the undo leads back to.
    """
    if change:
        address = reverse("change_undo", args=[change.uid], query=of_the_list)
        offer_undo(request, str(change), address)


def say_plays_were_left(request: HttpRequest, count: int) -> None:
    """Tells of the plays that a change to many, or its undoing, had to pass over, if any."""
    if count:
        words = ngettext(
            "%(count)s play had been changed in the meantime, and was left as it is.",
            "%(count)s plays had been changed in the meantime, and were left as they are.",
            count,
        )
        messages.warning(request, words % {"count": whole_number(count)})


def change_with_pick(
    request: HttpRequest, form: PickForm, make_change: Callable[[Any], Change]
) -> Any:
    """Makes a change with the record that the form picked, and returns that record.

    If the form or the change fails, it shows why and returns None.
    """
    try:
        if not form.is_valid():
            raise ChangeError(_("Choose one from the list."))
        announce_change(request, make_change(form.cleaned_data["other"]))
    except ChangeError as error:
        messages.error(request, str(error))
        return None
    return form.cleaned_data["other"]


@require_safe
def deleted_list(request: HttpRequest) -> HttpResponse:
    own = access.membership(request)
    group = own.group
    latest_first = {"latest": Order(_("Latest first"))}
    oldest_first = {"oldest": Order(_("Oldest first"), lambda entry: entry.deleted_at)}
    table = Table(
        rows=deleted.entries(group),
        name_of=lambda entry: entry.name,
        orders=latest_first | oldest_first,
        few=12,
        per_page=20,
    ).open(request)
    may_erase = own.is_owner and bool(table.rows)
    context = {
        "table": table,
        "records": deleted.records(group, table.shown),
        "may_erase": may_erase,
        "is_erasing": may_erase and "erase" in request.GET,
    }
    tables = {
        "changes": Table(
            template="journal/corrections/_changes.html",
            rows=list(group.changes.filter(undone_at=None).defer("steps")),
            orders=latest_first,
        )
    }
    return render_with_tables(
        request, "journal/corrections/deleted.html", context, _("Recent changes"), tables
    )


@require_POST
def change_undo(request: HttpRequest, uid: str) -> HttpResponse:
    change = access.find(request, Change, uid)
    try:
        left = undoing.undo(change)
    except ChangeError as error:
        messages.error(request, str(error))
        return redirect_in_journal(request, "deleted")
    messages.success(request, _("Undone: %(change)s") % {"change": change})
    if change.play_ids:
        say_plays_were_left(request, left)
        if request.GET:
            return redirect(reverse("plays", query=request.GET))
        return redirect_in_journal(request, "plays")
    if label := _label_of(change):
        return redirect(label)
    is_of_a_game = any(step["model"] == "journal.Game" for step in change.steps)
    return redirect_in_journal(request, "games" if is_of_a_game else "players")


def _label_of(change: Change) -> Label | None:
    """The label that the change edited or merged, unless that was part of merging two games."""
    kinds = {kind._meta.label: kind for kind in Label.__subclasses__()}
    steps = [step for step in change.steps if step["field"] in ("name", "tags", "merged_into")]
    if steps and (kind := kinds.get(steps[-1]["model"])):
        return kind.objects.filter(pk__in=steps[-1]["ids"]).first()
    return None

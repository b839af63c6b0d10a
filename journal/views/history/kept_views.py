"""Keeping a filter under a name, replacing it, and making and revoking its link."""

from typing import cast

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from journal import access
from journal.addresses import shareable_url
from journal.filters import stored
from journal.filters.conditions import FilterError
from journal.filters.filter import MOST_CONDITIONS, Filter, refuse_other_names
from journal.forms.kept_views import NewViewForm, ViewLinkForm, ViewNameForm
from journal.models import Group, KeptView, Link, User
from journal.views.common import edit, form_data, get_or_post, offer_undo, redirect_in_journal
from journal.views.filtering import takes_a_filter
from journal.views.history.play_list import PAGES


@get_or_post
@takes_a_filter
def view_add(request: HttpRequest) -> HttpResponse:
    chosen = _filter_to_keep(request, access.group(request))
    if not chosen:
        messages.error(request, _("Choose some plays first, and then keep the view."))
        return redirect_in_journal(request, "plays")
    form = NewViewForm(form_data(request), chosen)
    if form.is_valid() and (view := form.view_to_replace()):
        return redirect(f"{reverse('view_replace', args=[view.uid])}?{urlencode(chosen.pairs)}")
    return edit(request, form, "journal/views/add.html", {"filter": chosen})


@get_or_post
@takes_a_filter
def view_replace(request: HttpRequest, uid: str) -> HttpResponse:
    """Gives the view the address's filter. It asks again if the view has got a link meanwhile."""
    view = access.find(request, KeptView, uid)
    chosen = _filter_to_keep(request, view.group)
    if not chosen or view.deleted_at:
        return redirect(view)
    is_shared = view.links.usable().exists()
    if request.method == "POST" and ("link_follows" in request.POST or not is_shared):
        with transaction.atomic():
            view.group.lock()
            stored.store(view, chosen.conditions)
        return redirect(view)
    choices = [(_("Until now"), stored.filter_of(view)), (_("From now on"), chosen)]
    context = {"view": view, "filter": chosen, "choices": choices, "is_shared": is_shared}
    return render(request, "journal/views/replace.html", context)


@require_safe
def view_detail(request: HttpRequest, uid: str) -> HttpResponse:
    view = access.find(request, KeptView, uid)
    chosen = stored.filter_of(view)
    lapsed = stored.lapsed_in(chosen)
    link = view.links.usable().first()
    context = {
        "view": view,
        "filter": chosen,
        "lapsed": [condition.words for condition in lapsed],
        # If it still has plays, the other conditions choose exactly those.
        "usable": chosen.minus(*lapsed) if chosen.plays or not lapsed else None,
        "link": link,
        "url": link and shareable_url(request, link.path),
        "form": ViewLinkForm(instance=link),
    }
    return render(request, "journal/views/detail.html", context)


@require_safe
def view_open(request: HttpRequest, uid: str) -> HttpResponse:
    """Leads to the page of the History that `for` names, or to the reason why it cannot."""
    view = access.find(request, KeptView, uid)
    chosen = stored.filter_of(view)
    if stored.lapsed_in(chosen):
        return redirect(view)
    page = request.GET.get("for", "")
    journal = [("journal", view.group.uid)] if access.viewed(request).has_others else []
    path = reverse(page if page in PAGES else "plays")
    return redirect(f"{path}?{urlencode([*chosen.pairs, *journal])}")


@get_or_post
def view_edit(request: HttpRequest, uid: str) -> HttpResponse:
    form = ViewNameForm(form_data(request), instance=access.find(request, KeptView, uid))
    return edit(request, form, "journal/views/edit.html")


@require_POST
@transaction.atomic
def view_share(request: HttpRequest, uid: str) -> HttpResponse:
    """Makes the view's link, changes what it shows, or revokes it."""
    view = access.find(request, KeptView, uid)
    view.group.lock()
    link = view.links.usable().first()
    if "revoke" in request.POST:
        view.links.revoke()
        messages.success(request, _("The link is revoked."))
    elif not link and "make" not in request.POST:
        messages.error(request, _("The link has been revoked since, so nothing was changed."))
    else:
        form = ViewLinkForm(
            request.POST, instance=link or Link.for_view(view, cast(User, request.user))
        )
        if form.is_valid():
            form.save()
        if link:
            messages.success(request, _("The link now shows what is ticked below."))
    return redirect(view)


@require_POST
def view_delete(request: HttpRequest, uid: str) -> HttpResponse:
    view = access.find(request, KeptView, uid)
    view.discard()
    offer_undo(
        request, _("Deleted %(name)s.") % {"name": view}, reverse("view_restore", args=[uid])
    )
    return redirect_in_journal(request, "plays")


@require_POST
def view_restore(request: HttpRequest, uid: str) -> HttpResponse:
    view = access.find(request, KeptView, uid)
    view.restore()
    return redirect(view)


def _filter_to_keep(request: HttpRequest, group: Group) -> Filter:
    """Raises FilterError. A name that several records share counts once for each of them."""
    refuse_other_names(request.GET, allowed=["journal"])
    chosen = Filter.read(group, request.GET)
    if len(stored.stored_forms(chosen.conditions)) > MOST_CONDITIONS:
        words = _("A filter can have at most %(count)s conditions.")
        raise FilterError(words % {"count": MOST_CONDITIONS})
    return chosen

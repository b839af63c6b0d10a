"""The list of nights, a night's page, and adding, editing and deleting a night."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from journal import access
from journal.filters.filter import Filter
from journal.filters.nights import FoundNights
from journal.forms.records import NightForm
from journal.models import Night
from journal.nights.cards import night_cards
from journal.nights.parts import parts_of
from journal.nights.planning import Answers
from journal.nights.versions import version_of
from journal.traffic import Traffic, carries
from journal.views.common import (
    edit,
    first_page,
    form_data,
    get_or_post,
    offer_undo,
    page_size,
    pages_wanted,
    redirect_in_journal,
)
from journal.views.filtering import answer_for, takes_a_filter

_PLANS_SHOWN = 12


@require_safe
@takes_a_filter
def night_list(request: HttpRequest) -> HttpResponse:
    group = access.group(request)
    chosen = Filter.read(group, request.GET)
    found, pages = FoundNights(chosen), pages_wanted(request)
    before = request.GET.get("before")
    until = access.find(request, Night, before).date if before else None
    page, last = first_page(found.newest(page_size(pages) + 1, until), pages)
    planned = group.nights.all().planned_after(group.night_date())
    context = {
        "filter": chosen,
        "answer": answer_for(request, chosen),
        "cards": night_cards(page, found.plays_on),
        "last": last,
        "planned": planned[:_PLANS_SHOWN],
    }
    return render(request, "journal/nights/list.html", context)


@access.guests_too
@require_safe
def night_detail(request: HttpRequest, uid: str) -> HttpResponse:
    try:
        night, visitor = access.visit(request, Night.objects.with_plays(), uid)
    except Http404:
        return redirect(access.night_instead_of(request, uid))
    may_see_plan = night.is_planned and visitor.is_member
    if may_see_plan and night.date > night.group.night_date() and not night.plays.all():
        return redirect("night_plan", night.uid)
    context = {
        "night": night,
        "parts": parts_of(night),
        "visitor": visitor,
        "version": version_of(night),
        "answers": Answers(night) if may_see_plan and night.is_tonight else None,
    }
    return render(request, "journal/nights/detail.html", context)


@get_or_post
def night_add(request: HttpRequest) -> HttpResponse:
    form = NightForm(form_data(request), Night(group=access.group(request), added_by_hand=True))
    return edit(request, form, "journal/nights/add.html")


@get_or_post
def night_edit(request: HttpRequest, uid: str) -> HttpResponse:
    form = NightForm(form_data(request), access.find(request, Night.objects.with_plays(), uid))
    return edit(request, form, "journal/nights/edit.html")


@require_POST
def night_delete(request: HttpRequest, uid: str) -> HttpResponse:
    night = access.find(request, Night, uid)
    words = _("Deleted %(night)s, with its plays.") % {"night": night}
    if "call_off" in request.POST:
        if night.plays.kept().exists():
            messages.error(request, _("This night has begun, so it cannot be called off."))
            return redirect(night)
        words = _("%(night)s is called off.") % {"night": night}
    night.discard()
    offer_undo(request, words, reverse("night_restore", args=[uid]))
    return redirect_in_journal(request, "nights")


@require_POST
def night_restore(request: HttpRequest, uid: str) -> HttpResponse:
    night = access.find(request, Night, uid)
    if night.deleted_at and night.group.nights.worth_listing().filter(date=night.date).exists():
        messages.info(
            request, _("The night is back, together with what was added on its date since.")
        )
    night.restore()
    return redirect(night)


@carries(Traffic.LIVE_STATE)
@access.guests_too
@require_safe
def night_state(request: HttpRequest, uid: str) -> HttpResponse:
    """An open page asks for this to learn whether it is out of date."""
    night, _visitor = access.visit(request, Night, uid)
    return JsonResponse({"version": version_of(night)})

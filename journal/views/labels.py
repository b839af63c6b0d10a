"""The pages of places, roles, scenarios and campaigns."""

from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from journal import access
from journal.corrections import merging
from journal.filters.filter import Filter
from journal.forms.labels import LabelForm
from journal.forms.picking import PickForm
from journal.models import Campaign, Label, Place, Play
from journal.plays import campaigns
from journal.search import recent_names
from journal.stats.games.details import DetailsTally
from journal.stats.group.places import PlacesTally, PlaceTotals
from journal.stats.history.cache import history_of
from journal.stats.tallies.totals import Total, results_of, running_totals
from journal.views.changes import announce_change, change_with_pick
from journal.views.common import (
    form_data,
    get_or_post,
    redirect_if_merged,
)
from journal.views.filtering import page_of_plays, redirect_with_filter, takes_a_filter
from journal.views.game_tables import part_tables
from journal.views.tables import Order, Table, render_with_tables


class _Chapter(NamedTuple):
    """One play of a campaign, with the totals after it."""

    number: int
    play: Play
    totals: list[Total]


def _words_of(chapter: _Chapter) -> str:
    return " ".join([*(each.name for each in chapter.play.scenarios.all()), chapter.play.notes])


@require_safe
@takes_a_filter
def place_list(request: HttpRequest) -> HttpResponse:
    group = access.group(request)
    chosen = Filter.read(group, request.GET)
    place_stats = chosen.history.summarise(PlacesTally, among=chosen.selection)
    counted = {each.place for each in place_stats.places}
    others = [
        PlaceTotals(place, plays=0, minutes=0, timed=0)
        for place in recent_names.places(group)
        if place not in counted and not chosen
    ]
    table = Table(
        rows=[*place_stats.places, *others],
        name_of=lambda row: row.place.name,
        orders={
            "plays": Order(_("Most plays")),
            "hours": Order(_("Most hours"), lambda row: -row.minutes),
        },
        few=12,
        search_name="name",
    )
    context = {
        "filter": chosen,
        "place_stats": place_stats,
        "table": table.open(request),
        "is_by_hours": request.GET.get("sort") == "hours",  # An order shows what it goes by.
    }
    return render(request, "journal/labels/places.html", context)


@require_safe
@takes_a_filter
def label_detail(request: HttpRequest, uid: str, kind: type[Label]) -> HttpResponse:
    label = access.find(request, kind, uid)
    if label.uid != uid:
        return redirect_with_filter(request, label)
    name = str(kind._meta.model_name)
    chosen = Filter.read(label.group, request.GET).without(name)
    of_the_label = chosen.about(name, label)
    page, last = page_of_plays(request, of_the_label)
    context = {
        "label": label,
        "is_a_place": kind is Place,
        "filter": chosen,
        "among": of_the_label,
        "counted": len(of_the_label.plays) - of_the_label.kept_out,
        "totals": chosen.history.summarise(PlacesTally, among=of_the_label.selection),
        "plays": page,
        "last": last,
    }
    return render(request, "journal/labels/detail.html", context)


@require_safe
def campaign_detail(request: HttpRequest, uid: str) -> HttpResponse:
    campaign = access.find(request, Campaign.objects.select_related("game", "group"), uid)
    if campaign.uid != uid:
        return redirect(campaign)
    in_order = campaign.plays.kept().with_facts().with_photos().order_by("night__date", "position")
    plays = list(in_order)
    totals = list(running_totals(results_of(plays)))
    history = history_of(campaign.group)
    of_the_campaign = Filter(campaign.group, history, []).about("campaign", campaign)
    details = history.summarise(DetailsTally, among=of_the_campaign.selection)
    part = details.parts[0] if details.parts else None
    tables = {
        "story": Table(
            template="journal/campaigns/_story.html",
            rows=[_Chapter(index + 1, play, totals[index]) for index, play in enumerate(plays)],
            name_of=_words_of,
            orders={
                "first": Order(_("From the start")),
                "latest": Order(_("Latest first"), lambda chapter: -chapter.number),
            },
            per_page=10,
            shows_last_rows=True,
        ),
    }
    if part:
        tables["scenarios"] = part_tables(part)["scenarios"]
    context = {
        "campaign": campaign,
        "among": Filter(campaign.group, history, []).about("campaign", campaign),
        "first": plays[0] if plays else None,
        "latest": plays[-1] if plays else None,
        "totals": totals[-1] if totals else [],
        "previously": campaigns.previously(campaign),
        "details": details,
        "part": part,
    }
    return render_with_tables(request, "journal/campaigns/detail.html", context, campaign, tables)


@get_or_post
def label_edit(request: HttpRequest, uid: str, kind: type[Label]) -> HttpResponse:
    label = access.find(request, kind, uid)
    if moved := redirect_if_merged(request, label, uid):
        return moved
    form = LabelForm(form_data(request), label)
    if form.is_valid():
        announce_change(request, form.apply())
        return redirect(label)
    merge = PickForm(None, label.peers(), _("The same as")).besides(label)
    return render(
        request, "journal/labels/edit.html", {"form": form, "object": label, "merge": merge}
    )


@require_POST
def label_merge(request: HttpRequest, uid: str, kind: type[Label]) -> HttpResponse:
    label = access.find(request, kind, uid)
    if moved := redirect_if_merged(request, label, uid):
        return moved
    form = PickForm(request.POST, label.peers())
    into = change_with_pick(request, form, lambda other: merging.merge_labels(label, other))
    return redirect(into or label)

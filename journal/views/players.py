from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from journal import access
from journal.stats.results import load_results
from journal.stats.standings import Standing, standings


@require_safe
def player_list(request: HttpRequest) -> HttpResponse:
    group = access.group(request)
    found = {standing.player: standing for standing in standings(load_results(group))}
    people = group.players.filter(is_bot=False).order_by("name_key")
    rows = [found.get(player) or Standing(player) for player in people]
    rows.sort(key=lambda standing: -standing.plays)
    return render(request, "journal/players/list.html", {"standings": rows})

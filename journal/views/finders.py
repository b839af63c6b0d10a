"""The names that `finder.js` offers."""

from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple

from django.contrib.auth.decorators import login_not_required
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, JsonResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from journal import access
from journal.language.locales import sort_key
from journal.models import Colour, Link, Player
from journal.models.games import colour_of
from journal.search import recent_names
from journal.search.game_names import other_names
from journal.search.names import matching
from journal.views.common import rows_to_skip

_PAGE_SIZE = 30


class Found(NamedTuple):
    """One name in the list that a finder offers."""

    value: str
    name: str
    colour: str
    hint: str = ""
    namesake_hint: str = ""  # It is the hint where two entries have the same name.
    other_names: tuple[str, ...] = ()


@require_safe
def find(request: HttpRequest, kind: str) -> JsonResponse:
    group = access.group(request)
    match kind:
        case "games":
            return answer(request, game_entries(recent_names.games(group)))
        case "players":
            return answer(request, _players_in(recent_names.players(group)))
        case "places":
            places = recent_names.places(group)
            return answer(request, (Found(place.uid, place.name, place.colour) for place in places))
    raise Http404


@login_not_required
@require_safe
def invite_names(request: HttpRequest, token: str) -> JsonResponse:
    """The players whose history someone who is joining may take as their own."""
    link = access.link(Link.Kind.INVITE, token)
    if not (link and link.group):
        raise Http404
    unclaimed = recent_names.players(link.group).filter(pk__in=Player.unclaimed(link.group))
    return answer(request, _players_in(unclaimed))


def game_entries(games: QuerySet[Any]) -> list[Found]:
    """Takes `recent_names.games`, and sorts it here since a database lacks the reader's A to Z."""
    rows = games.values_list(
        "uid", "name", "name_key", "bgg_id", "latest", "is_expansion", named=True
    )
    in_order = sorted(
        rows, key=lambda game: (-(game.latest or 0), game.is_expansion, sort_key(game.name))
    )
    return [
        Found(
            game.uid,
            game.name,
            colour_of(game.name_key),
            namesake_hint=f"BGG {game.bgg_id}" if game.bgg_id else "",
            other_names=other_names(game),
        )
        for game in in_order
    ]


def answer(request: HttpRequest, among: Iterable[Found]) -> JsonResponse:
    """A page of the entries that match the address's `q`, without the one whose id is `but`."""
    query = request.GET
    offered = (each for each in among if each.value != query.get("but"))
    found = matching(
        offered, query.get("q", ""), lambda each: each.name, lambda each: each.other_names
    )
    start = rows_to_skip(request)
    uses_of_name = Counter(each.name for each in found)
    page = []
    for each in found[start : start + _PAGE_SIZE]:
        is_ambiguous = uses_of_name[each.name] > 1
        hint = each.hint or (each.namesake_hint if is_ambiguous else "")
        page.append({"value": each.value, "name": each.name, "colour": each.colour, "hint": hint})
    return JsonResponse({"found": page, "has_more": len(found) > start + _PAGE_SIZE})


def _players_in(players: QuerySet[Player]) -> list[Found]:
    colours = {colour: str(label) for colour, label in Colour.choices}
    return [
        Found(uid, name, colour, _("bot") if is_bot else "", namesake_hint=colours[colour])
        for uid, name, colour, is_bot in players.values_list("uid", "name", "colour", "is_bot")
    ]

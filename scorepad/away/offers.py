"""What a game's line-up offers away: its scenarios, its expansions, and campaigns to go on with."""

from collections.abc import Iterable
from typing import Any

from django.urls import reverse
from django.utils.text import Truncator

from journal.models import Campaign, Game, Group, Label, Photo, Play, Player, Seat
from journal.plays import campaigns
from journal.stats.history.cache import History
from journal.stats.history.results import by_game

_LONGEST_NOTE = 400


def offers(history: History) -> dict[str, dict[str, Any]]:
    """By the uid of each game that has been played. Each list has the most recent first."""
    found = {}
    for plays in by_game(reversed(history.finished)).values():
        facts = [play.facts for play in plays]
        series = dict.fromkeys(each.campaign for each in facts if each.campaign)
        found[plays[0].game.uid] = {
            "scenarios": _named(scenario for each in facts for scenario in each.scenarios),
            "expansions": _named(game for each in facts for game in each.expansions),
            "usualExpansions": _named(facts[0].expansions),
            "campaigns": [_campaign(campaign) for campaign in series],
        }
    return found


def campaign_keepsakes(group: Group) -> list[object]:
    """What Previously is made of. A note or a photo changes without a revision."""
    plays = group.plays.kept().exclude(campaign=None).order_by("pk")
    photos = Photo.objects.kept().filter(play__in=plays).order_by("pk")
    return [*plays.exclude(notes="").values_list("pk", "notes"), *photos.values_list("uid", "play")]


def _named(records: Iterable[Label | Game | Player]) -> list[dict[str, str]]:
    names = {record.uid: record.name for record in records}
    return [{"id": uid, "name": name} for uid, name in names.items()]


def _campaign(campaign: Campaign) -> dict[str, Any]:
    """`next` has the fields with which its next play begins."""
    latest, party = campaigns.latest_play(campaign), campaigns.party(campaign)
    previously = campaigns.previously(campaign)
    return {
        "id": campaign.uid,
        "name": campaign.name,
        "next": latest and _next_play(latest, party.values()),
        "previously": previously
        and {
            "date": previously.play.night.date,
            "notes": Truncator(previously.play.notes).chars(_LONGEST_NOTE),
            "photo": previously.photo
            and reverse("photo_file", args=[previously.photo.uid, "small"]),
        },
    }


def _next_play(latest: Play, party: Iterable[Seat]) -> dict[str, Any]:
    return {
        "date": latest.night.date,
        "win_rule": latest.win_rule,
        "is_coop": latest.is_coop,
        "party": [_seat(seat) | {"roles": _named(seat.roles.all())} for seat in party],
        "sides": [
            {"seats": [_seat(seat) for seat in side.seats.all()]} for side in latest.sides.all()
        ],
        "scenarios": _named(campaigns.scenarios_to_retry(latest)),
        "expansions": _named(latest.expansions.all()),
    }


def _seat(seat: Seat) -> dict[str, Any]:
    player = seat.player
    return {
        "player": player and {"id": player.uid, "name": player.name, "colour": player.colour},
        "guest_name": seat.guest_name,
    }

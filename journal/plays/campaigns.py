"""A campaign's state, which follows from its plays."""

from typing import NamedTuple

from journal.models import Campaign, Photo, Play, Scenario, Seat


class Previously(NamedTuple):
    """Where a campaign left off."""

    play: Play  # It is the latest with a note or, if none has one, with a photo.
    photo: Photo | None


def latest_play(campaign: Campaign) -> Play | None:
    return campaign.plays.kept().with_facts().newest_first().first()


def scenarios_to_retry(play: Play) -> list[Scenario]:
    """The play's scenarios if nobody won it, since the campaign cannot go on until someone has."""
    return list(play.scenarios.all()) if play.decided_by and not play.winners() else []


def party(campaign: Campaign) -> dict[int | str, Seat]:
    """Each member's latest seat that had a role, by their player's id or their name as a guest."""
    seats = Seat.objects.filter(side__play__in=campaign.plays.kept()).exclude(roles=None)
    in_order = seats.order_by("side__play__night__date", "side__play__position")
    with_roles = in_order.prefetch_related("roles")
    return {who: seat for seat in with_roles if (who := seat.player_id or seat.guest_name)}


def previously(campaign: Campaign) -> Previously | None:
    plays = campaign.plays.kept().select_related("night").newest_first()
    photos = Photo.objects.kept().filter(play__in=plays)
    photo = photos.order_by("play__night__date", "play__position", "pk").last()
    play = plays.exclude(notes="").first() or (photo and photo.play)
    return Previously(play, photo) if play else None

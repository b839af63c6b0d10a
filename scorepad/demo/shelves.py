"""Gives the sample journal shelves, ratings, a planned night, goals and a kept view."""

import datetime
from decimal import Decimal
from random import Random

from journal.models import Challenge, Copy, Game, Group, Link, Night, Player, Rating
from scorepad.demo.facts import EXPANSIONS
from scorepad.pads.starting import game_called

_OWNED, _WISHED, _HAD = Copy.Status.values
# Each game has its fewest players, its most players, and its minutes.
_UNPLAYED = {
    "Brass: Birmingham": (2, 4, 120),
    "Concordia": (2, 5, 100),
    "Jaipur": (2, 2, 30),
    "Modern Art": (3, 5, 45),
    "Scout": (2, 5, 20),
    "Ark Nova": (1, 4, 150),
    "Heat: Pedal to the Metal": (1, 6, 60),
}
# Everything else is owned by one of the first three people.
_STATUSES = {"Ark Nova": _WISHED, "Heat: Pedal to the Metal": _WISHED, "Love Letter": _HAD}
_TAGS = {
    "Cards": ("Arboretum", "Jaipur", "Love Letter", "Scout", "Skyjo"),
    "Party": ("Codenames", "Just One"),
    "Heavy": ("Ark Nova", "Brass: Birmingham", "Scythe"),
}


def add_shelves(group: Group, people: list[Player]) -> None:
    random = Random(11)
    today = group.night_date()
    for name, facts in _UNPLAYED.items():
        game = game_called(group, name)
        game.min_players, game.max_players, game.minutes = facts
        game.save()
    games = {game.name: game for game in group.games.order_by("pk")}
    for base, name in EXPANSIONS.items():
        games[name].base, games[name].is_expansion = games[base], True
    for game in games.values():
        game.tags = [tag for tag, names in _TAGS.items() if game.name in names]
        game.save()
        _add_copy(random, game, people, today)
        if game.name not in _UNPLAYED and not game.base:
            liking = random.uniform(6, 8.5)
            for player in random.sample(people, random.randint(2, 5)):
                Rating.give(player, game, Decimal(min(round(random.gauss(liking, 1.2)), 10)))
    _add_goals(group, games, today)
    _plan_a_night(group, [games[name] for name in ("Arboretum", "Concordia", "Scythe")], people)


def _add_copy(random: Random, game: Game, people: list[Player], today: datetime.date) -> None:
    owner = game.base.copies.get().player if game.base else random.choice(people[:3])
    copy = Copy(group=game.group, game=game, player=owner, status=_STATUSES.get(game.name, _OWNED))
    if copy.status != _WISHED:
        copy.price = Decimal(12 + (game.minutes or 30) // 2) - Decimal("0.05")
        copy.currency = "EUR"
        days = random.randint(20, 600) if game.name in _UNPLAYED else random.randint(750, 2000)
        copy.acquired_on = today - datetime.timedelta(days)
    copy.note = "Lent to Kit" if game.name == "Ticket to Ride" else ""
    copy.save()


def _add_goals(group: Group, games: dict[str, Game], today: datetime.date) -> None:
    def period(first: int, last: int) -> dict[str, datetime.date]:
        start, end = (today + datetime.timedelta(days) for days in (first, last))
        return {"starts_on": start, "ends_on": end}

    group.challenges.create(name="Eight by ten", game_count=8, play_count=10, **period(-240, 125))
    group.challenges.create(
        name="No more shrink-wrap",
        kind=Challenge.Kind.UNPLAYED,
        **period(-30, 150),
    )
    group.seasons.create(name="The long league", **period(-270, -91))
    cup = group.seasons.create(name="The nature cup", **period(-90, 30))
    for name in ("Arboretum", "Cascadia", "Wingspan"):
        cup.conditions.create(name="game", game=games[name])
    group.keptviews.create(name="Against each other").conditions.create(
        name="mode", text="competitive"
    )


def _plan_a_night(group: Group, games: list[Game], people: list[Player]) -> None:
    today = group.night_date()
    friday = today + datetime.timedelta(days=(3 - today.weekday()) % 7 + 1)
    night = Night.objects.create(
        group=group, date=friday, place="Mara’s", starts_at=datetime.time(19, 30), is_planned=True
    )
    night.ballot.set(games)
    answers = [True, True, True, False, None]
    for count, (player, is_coming) in enumerate(zip(people, answers, strict=False), 1):
        reply = night.replies.create(group=group, player=player, is_coming=is_coming)
        reply.votes.set(games[:count] if is_coming else [])
    Link.for_plan(night)

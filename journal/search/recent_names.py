"""The games, people and labels to offer in a form, the most recently used first."""

from typing import Any

from django.db.models import F, Max, OuterRef, Q, QuerySet, Subquery

from journal.models import Campaign, Game, Group, Night, Place, Play, Player, Role, Scenario, Seat


def games(group: Group) -> QuerySet[Game]:
    kept = group.games.filter(deleted_at=None).annotate(latest=_latest(Play.objects.kept(), "game"))
    return kept.order_by(F("latest").desc(nulls_last=True), "is_expansion", "name_key", "pk")


def players(group: Group) -> QuerySet[Player]:
    latest = _latest(Seat.objects.all(), "player").desc(nulls_last=True)
    return group.players.order_by(F("archived_at").asc(nulls_first=True), latest, "pk")


def places(group: Group) -> list[Place]:
    of_nights = Q(name__in=Night.objects.kept().filter(group=group).values("place"))
    return _in_use(group.places.all(), Play.objects.kept(), "place", or_else=of_nights)


def scenarios(game: Game) -> list[Scenario]:
    uses = Play.scenarios.through.objects.filter(play__deleted_at=None)
    return _in_use(Scenario.objects.filter(game=game.pk or 0), uses, "scenario")


def campaigns(game: Game) -> list[Campaign]:
    return _in_use(Campaign.objects.filter(game=game.pk or 0), Play.objects.kept(), "campaign")


def roles(game: Game) -> list[Role]:
    uses = Seat.roles.through.objects.filter(seat__side__play__deleted_at=None)
    return _in_use(Role.objects.filter(game=game.pk or 0), uses, "role")


def expansions(game: Game) -> list[Game]:
    # Adding 0 keeps the database off the game's index, since its plays can far outnumber all uses
    # of expansions.
    links: QuerySet[Any] = Play.expansions.through.objects.alias(base=F("play__game") + 0)
    uses = links.filter(base=game.pk or 0, play__deleted_at=None)
    latest = dict(uses.values_list("game").annotate(Max("pk")))
    return sorted(Game.objects.in_bulk(latest).values(), key=lambda each: -latest[each.pk])


def _in_use(
    rows: QuerySet[Any], uses: QuerySet[Any], field: str, or_else: Q | None = None
) -> list[Any]:
    """The rows that any of `uses` refers to by `field`, or that match `or_else`."""
    if not rows.exists():  # Most games have no labels, and this query is far quicker to build.
        return []
    used = rows.alias(latest=_latest(uses, field))
    used = used.filter(Q(latest__isnull=False) | (or_else or Q()))
    return list(used.order_by(F("latest").desc(nulls_last=True)))


def _latest(uses: QuerySet[Any], field: str) -> Subquery:
    """For each outer row, the id of the latest of `uses` that refers to it by `field`."""
    return Subquery(uses.filter(**{field: OuterRef("pk")}).order_by("-pk").values("pk")[:1])

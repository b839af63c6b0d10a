"""What each condition asks of one play. Among wanted ids, None stands for a blank."""

import datetime
from collections.abc import Sequence
from typing import NamedTuple

from journal.models import Game, Label
from journal.stats.games.details import turns_in
from journal.stats.history.results import Contest, PlayResult, SideResult

Ids = frozenset[int | None]
IdPairs = frozenset[tuple[int, int]]
_Moment = tuple[datetime.date, int]  # It is a date, and a position in that night.


class TagHolders(NamedTuple):
    """The ids of whatever has a tag."""

    plays: frozenset[int]
    games: frozenset[int]
    places: frozenset[int]
    people: frozenset[int]
    finds_the_rest: bool = False  # If so, the plays that none of these touch are wanted.


def has_tag(play: PlayResult, tags: frozenset[TagHolders]) -> bool:
    """A play has its own tags, and those of its game, its place and its people."""
    for holders in tags:
        has_it = (
            play.id in holders.plays
            or play.game.id in holders.games
            or _id_of(play.facts.place) in holders.places
            or not holders.people.isdisjoint(play.seated_ids)
        )
        if has_it != holders.finds_the_rest:
            return True
    return False


def is_at_place(play: PlayResult, places: Ids) -> bool:
    return _id_of(play.facts.place) in places


def has_scenario(play: PlayResult, scenarios: Ids) -> bool:
    return _any_among(play.facts.scenarios, scenarios)


def is_in_campaign(play: PlayResult, campaigns: Ids) -> bool:
    return _id_of(play.facts.campaign) in campaigns


def has_expansion(play: PlayResult, expansions: Ids) -> bool:
    return _any_among(play.facts.expansions, expansions)


def has_role(play: PlayResult, roles: Ids) -> bool:
    taken = [role for side in play.sides for seat in side.seats for role in seat.roles]
    return _any_among(taken, roles)


def has_role_of(play: PlayResult, pairs: IdPairs) -> bool:
    """Each pair is a role and a person, and any one of them will do."""
    return any(
        (role.id, seat.player.id) in pairs
        for side in play.sides
        for seat in side.seats
        if seat.player
        for role in seat.roles
    )


def has_turns(play: PlayResult, turns: frozenset[int]) -> bool:
    return turns.issubset(turns_in(play))


def is_between(play: PlayResult, stretches: frozenset[tuple[_Moment, _Moment]]) -> bool:
    return all(first <= (play.date, play.position) <= last for first, last in stretches)


def is_scored_by(play: PlayResult, win_rules: frozenset[str]) -> bool:
    """Only a score that counts for records and averages will do."""
    return play.way.win_rule in win_rules and any(side.score is not None for side in play.sides)


def has_points(play: PlayResult, answer: bool) -> bool:
    return play.is_scored == answer


def has_points_in(play: PlayResult, row_keys: frozenset[str]) -> bool:
    return any(row.value and row.key in row_keys for side in play.sides for row in side.breakdown)


def has_all(play: PlayResult, players: Ids) -> bool:
    return players <= play.seated_ids


def has_none_of(play: PlayResult, players: Ids) -> bool:
    return players.isdisjoint(play.seated_ids)


def has_nobody_but(play: PlayResult, players: Ids) -> bool:
    """A guest is somebody else, but a bot is not."""
    return play.player_ids <= players and play.head_count == len(play.player_ids)


def was_won_by(play: PlayResult, players: Ids) -> bool:
    return players <= play.winner_ids


def has_head_count(play: PlayResult, counts: frozenset[int]) -> bool:
    return play.head_count in counts


def is_in_month(play: PlayResult, months: frozenset[int]) -> bool:
    return play.date.month in months


def is_on_weekday(play: PlayResult, weekdays: frozenset[int]) -> bool:
    return play.date.isoweekday() in weekdays


def is_contest(play: PlayResult, contests: frozenset[Contest]) -> bool:
    """A co-op game that one person played is both co-op and solo."""
    return play.way.contest in contests or (Contest.SOLO in contests and play.head_count == 1)


def counts_in_stats(play: PlayResult, answers: frozenset[bool]) -> bool:
    return play.in_stats in answers


def lacks_expansions(play: PlayResult, expansions: Ids) -> bool:
    return not has_expansion(play, expansions)


def is_of_no_game(play: PlayResult, games: Ids) -> bool:
    return play.game.id not in games


def is_none_of(play: PlayResult, plays: Ids) -> bool:
    return play.id not in plays


def is_timed(play: PlayResult, answers: frozenset[bool]) -> bool:
    return bool(play.minutes) in answers


def is_counted_as(play: PlayResult, contests: frozenset[Contest]) -> bool:
    """Each play has one kind here, except that a play of bots alone has none."""
    return play.way.contest in contests and bool(play.sides)


def has_results(play: PlayResult, results: frozenset[str]) -> bool:
    has = {"any": play.is_decided, "won": play.winner_count > 0, "shared": play.is_a_shared_win}
    return all(has[result] for result in results)


def was_contested_by(play: PlayResult, players: frozenset[int]) -> bool:
    return play.is_competitive and all(_side_taken(play, player) for player in players)


def finished_ahead(play: PlayResult, pairs: IdPairs) -> bool:
    return all(_lead(play, *pair) == 1 for pair in pairs)


def finished_level(play: PlayResult, pairs: IdPairs) -> bool:
    return all(_lead(play, *pair) == 0 for pair in pairs)


def has_partners(play: PlayResult, pairs: IdPairs) -> bool:
    """Each pair was on one side, and that side has a result."""
    for one, other in pairs:
        side = _side_taken(play, one)
        if not side or side.won is None or side is not _side_taken(play, other):
            return False
    return True


def _lead(play: PlayResult, one: int, other: int) -> int | None:
    """1 if `one` finished ahead, -1 if behind, 0 if neither, and None if they were no opponents."""
    own, rival = _side_taken(play, one), _side_taken(play, other)
    if not (play.is_competitive and own and rival) or own is rival:
        return None
    outcome = own.against(rival)
    return (outcome == 1) - (outcome == 0)


def _side_taken(play: PlayResult, player: int) -> SideResult | None:
    """The person's side, unless they were not there or sat the play out."""
    if player not in play.player_ids:
        return None
    side = play.side_of(player)
    return None if side.is_blank else side


def _id_of(label: Label | None) -> int | None:
    return label.pk if label else None


def _any_among(records: Sequence[Game | Label], wanted: Ids) -> bool:
    return any(record.pk in wanted for record in records) if records else None in wanted

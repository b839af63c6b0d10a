"""How much each game has been played, by whom, and for how long."""

import datetime
from collections import Counter
from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import NamedTuple

from journal.language.folding import match_key
from journal.language.rounding import whole
from journal.language.sentences import Sentence
from journal.models import Game, Group, Seat
from journal.stats.history.cache import History
from journal.stats.history.results import PlayResult, by_game
from journal.stats.tallies.distributions import median_of


class Use(NamedTuple):
    """How one game has been played."""

    plays: int = 0
    last_played: datetime.date | None = None  # Use as an expansion counts.
    player_ids: frozenset[int] = frozenset()
    # It counts the timed plays by their number of people and their minutes.
    lengths: Mapping[tuple[int, int], int] = {}
    # It counts the plays in which this was an expansion, by the id of their game.
    bases: Mapping[int, int] = {}
    guests: frozenset[str] = frozenset()  # Each guest who gave a name is here by its `match_key`.
    uncounted: int = 0  # These plays are kept out of the stats.

    @property
    def times_on_the_table(self) -> int:
        """Its own plays, and those in which it was an expansion."""
        return self.plays + sum(self.bases.values())

    @property
    def timed(self) -> int:
        return sum(self.lengths.values())

    def is_known_to(self, seat: Seat) -> bool:
        if seat.player:
            return seat.player.pk in self.player_ids
        return match_key(seat.guest_name) in self.guests

    def is_only_an_expansion(self, game: Game) -> bool:
        """Whether it is an expansion that has never been played as a game of its own."""
        return not self.plays and bool(game.is_expansion or game.base_id or self.bases)

    def typical_minutes(self, head_count: int | None = None) -> int | None:
        """The median of the timed plays, or of those with that many people."""
        minutes: Counter[Decimal] = Counter()
        for (people, length), plays in self.lengths.items():
            if head_count in (None, people):
                minutes[Decimal(length)] += plays
        return whole(median) if (median := median_of(minutes)) else None


UNUSED = Use()


class UsageTally:
    def __init__(self) -> None:
        self._uses: dict[int, Use] = {}

    def add(self, results: Sequence[PlayResult]) -> None:
        for pk, plays in by_game(results).items():
            self._count(pk, plays, plays=len(plays))
        expanded: dict[int, list[PlayResult]] = {}
        for result in results:
            for expansion in result.facts.expansions:
                expanded.setdefault(expansion.id, []).append(result)
        for pk, plays in expanded.items():
            self._count(pk, plays, bases=Counter(result.game.id for result in plays))

    def summary(self) -> dict[int, Use]:
        """Each game's use, by the game's id."""
        return dict(self._uses)

    def _count(
        self, pk: int, own: list[PlayResult], plays: int = 0, bases: Counter[int] | None = None
    ) -> None:
        before = self._uses.get(pk, UNUSED)
        lengths = Counter((result.head_count, result.minutes) for result in own if result.minutes)
        self._uses[pk] = Use(
            plays=before.plays + plays,
            last_played=max(own[-1].date, before.last_played or own[-1].date),
            player_ids=before.player_ids.union(*{result.player_ids for result in own}),
            guests=before.guests | _named_guests(own),
            lengths=lengths + Counter(before.lengths),
            bases=(bases or Counter()) + Counter(before.bases),
        )


def uses_of(group: Group, history: History) -> dict[int, Use]:
    """Each game's use, by its id.

    Plays kept out of the stats say when and by whom it was played.
    """
    uses = dict(history.summarise(UsageTally))
    seats = group.plays.uncounted().finished().order_by()
    columns = ("pk", "game", "night__date", "sides__seats__player", "sides__seats__guest_name")
    seen = set()  # A play has a row for each seat.
    for play_id, game_id, date, player_id, guest_name in seats.values_list(*columns):
        use = uses.get(game_id, UNUSED)
        uses[game_id] = use._replace(
            last_played=max(date, use.last_played or date),
            player_ids=use.player_ids | {player_id} if player_id else use.player_ids,
            guests=use.guests | {match_key(guest_name)} if guest_name else use.guests,
            uncounted=use.uncounted + (play_id not in seen),
        )
        seen.add(play_id)
    return uses


def _named_guests(results: Sequence[PlayResult]) -> set[str]:
    with_guests = [result for result in results if result.head_count > len(result.player_ids)]
    guests = (guest for result in with_guests for side in result.sides for guest in side.guests)
    return {match_key(guest) for guest in guests if not isinstance(guest, Sentence)}

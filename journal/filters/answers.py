"""What a filter's plays come to, in a sentence or a few."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from journal.filters.filter import ALL_OF, Filter
from journal.filters.names import READERS
from journal.language.wording import join_names
from journal.models import Game, Player
from journal.stats.history.results import Contest, PlayResult, by_game

_GAMES_NAMED = 3


@dataclass(frozen=True)
class Line:
    """A sentence, with the number of plays that it counted and the filter that lists them."""

    words: str
    plays: int
    among: Filter

    def __str__(self) -> str:
        return self.words


class Answer(NamedTuple):
    headline: Line
    lines: list[Line]
    most_played: list[tuple[Game, int]]  # It is empty if no game stands out.


def answer_to(chosen: Filter, you: Player | None) -> Answer:
    """Wins come from the plays that count. Each kind of contest has a sentence of its own."""
    games = Counter({plays[0].game: len(plays) for plays in by_game(chosen.plays).values()})
    size = Line(_size(len(chosen.plays), list(games)), len(chosen.plays), chosen)
    records = records_in(chosen, you)
    is_one_record = len(records) == 1 and len(games) == 1
    headline, *lines = [*records, size] if is_one_record else [size, *records]
    if count := chosen.kept_out:
        words = ngettext(
            "%(count)s play here is kept out of the stats.",
            "%(count)s plays here are kept out of the stats.",
            count,
        )
        lines.append(Line(words % {"count": count}, count, _narrowed(chosen, stats="out")))
    stands_out = 1 < len(games) < len(chosen.plays)
    return Answer(headline, lines, games.most_common(_GAMES_NAMED) if stands_out else [])


def _size(plays: int, games: list[Game]) -> str:
    if len(games) == 1:
        words = ngettext("%(plays)s play of %(game)s.", "%(plays)s plays of %(game)s.", plays)
        return words % {"plays": plays, "game": games[0]}
    return _("%(plays)s plays of %(games)s games.") % {"plays": plays, "games": len(games)}


def records_in(chosen: Filter, you: Player | None) -> list[Line]:
    """Who won how often. A filter that names the winner has said that already."""
    if chosen.has("winner"):
        return []
    decided: dict[Contest, list[PlayResult]] = {contest: [] for contest in Contest}
    for play in chosen.plays:
        if play.in_stats and play.is_decided:
            decided[play.way.contest].append(play)
    asked_about = chosen.values("player") | chosen.values("contestant")
    named = list(chosen.group.players.filter(pk__in=asked_about, is_bot=False))
    named.sort(key=lambda player: player.pk)

    counted = _narrowed(chosen, stats="in") if chosen.kept_out else chosen
    lines = []
    if plays := decided[Contest.VERSUS]:
        if you and you not in named:
            yours = [play for play in plays if you.pk in play.player_ids]
            lines.append(_against_others(counted, you, True, yours))
        lines += [_against_others(counted, each, each == you, plays) for each in named]
    if plays := decided[Contest.COOP]:
        among = _narrowed(counted, counted_as="coop", result="any")
        people = named
        if you and you not in named:
            yours = [play for play in plays if you.pk in play.player_ids]
            if len(yours) == len(plays):
                people = [you, *named]
            elif named:
                words = _together([you, *named], you, yours)
                lines.append(Line(words, len(yours), among.about("player", you)))
        lines.append(Line(_together(people, you, plays), len(plays), among))
    if plays := decided[Contest.SOLO]:
        words = _("Solo, %(wins)s of %(plays)s were won.") % _shared_record(plays)
        lines.append(Line(words, len(plays), _narrowed(counted, counted_as="solo", result="any")))
    return [line for line in lines if line.plays]


def _narrowed(chosen: Filter, **pairs: str) -> Filter:
    """A second value would widen most names, so it takes the place of the first."""
    conditions = [READERS[name].read(chosen.group, name, text) for name, text in pairs.items()]
    return chosen.without(*pairs.keys() - ALL_OF).plus(*conditions)


def _against_others(chosen: Filter, player: Player, is_you: bool, plays: list[PlayResult]) -> Line:
    pk = player.pk
    # Most plays have no blank column, and then the player's side need not be found.
    contests = sum(
        play.contenders == play.head_count or not play.side_of(pk).is_blank for play in plays
    )
    wins = sum(pk in play.winner_ids for play in plays)
    record = {"name": player, "wins": wins, "plays": contests}
    if is_you:
        words = _("Against others, you won %(wins)s of %(plays)s.")
    else:
        words = _("Against others, %(name)s won %(wins)s of %(plays)s.")
    return Line(words % record, contests, chosen.about("contestant", player))


def _together(people: list[Player], you: Player | None, plays: list[PlayResult]) -> str:
    others = [player.name for player in people if player != you]
    record = {**_shared_record(plays), "names": join_names(others)}
    if not people:
        return _("In co-op, the table won %(wins)s of %(plays)s.") % record
    if not others:
        return _("In co-op, you won %(wins)s of %(plays)s.") % record
    if you in people:
        return _("Together with %(names)s, you won %(wins)s of %(plays)s.") % record
    words = ngettext(
        "In co-op, %(names)s won %(wins)s of %(plays)s.",
        "In co-op, %(names)s won %(wins)s of %(plays)s.",
        len(others),
    )
    return words % record


def _shared_record(plays: list[PlayResult]) -> dict[str, int]:
    return {"wins": sum(play.winner_count > 0 for play in plays), "plays": len(plays)}

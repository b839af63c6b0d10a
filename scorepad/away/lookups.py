"""What can be looked up away. The phone only draws it, so every figure is the journal's own."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from journal.batches import batches
from journal.language.isolation import isolated
from journal.language.wording import stored_points
from journal.models import Copy, Group, Play
from journal.plays.lines import PlayLine, Run, lines_of, runs_in
from journal.stats.games.reminders import Reminder, ReminderTally
from journal.stats.games.wins import Wins, WinsTally
from journal.stats.history.cache import History
from journal.stats.history.results import PlayResult, by_game

_NIGHTS = 20
_LAST_PLAYS = 3


def recent_nights(group: Group) -> list[dict[str, Any]]:
    nights = list(group.nights.kept().worth_listing().begun_by(group.night_date())[:_NIGHTS])
    by_night = defaultdict(list)
    for line in lines_of(Play.objects.kept().filter(night__in=nights)).values():
        by_night[line.night_id].append(line)
    played = {line.game_id for lines in by_night.values() for line in lines}
    uids = dict(group.games.filter(pk__in=played).values_list("pk", "uid"))
    return [
        {
            "title": str(night),
            "date": night.date,
            "places": [*dict.fromkeys(line.place for line in by_night[night.pk] if line.place)],
            "runs": [
                {
                    "id": uids.get(run.lines[0].game_id),
                    "game": run.game,
                    "times": len(run.lines),
                    "headline": run.headline,
                }
                for run in runs_in(by_night[night.pk])
            ],
        }
        for night in nights
        if by_night[night.pk]
    ]


def shelves(group: Group) -> list[dict[str, Any]]:
    """Each owner with their games. The largest shelf comes first."""
    copies = Copy.objects.filter(
        group=group, status=Copy.Status.OWNED, deleted_at=None, game__deleted_at=None
    )
    games = defaultdict(list)
    rows = copies.order_by("pk").values_list("player__uid", "player__name", "game__uid")
    for owner, name, game in rows:
        games[owner, name].append(game)
    owners = sorted(games, key=lambda owner: -len(games[owner]))
    return [{"id": uid, "name": name, "games": games[uid, name]} for uid, name in owners]


def figures(history: History) -> dict[str, dict[str, Any]]:
    """By the uid of each game that has been played."""
    reminders, wins = history.summarise(ReminderTally), history.summarise(WinsTally)
    plays, counted = by_game(history.finished), by_game(history.results)
    lines: dict[int, PlayLine] = {}
    for ids in batches(play.id for own in plays.values() for play in own[-_LAST_PLAYS:]):
        lines |= lines_of(Play.objects.filter(pk__in=ids))
    return {
        own[0].game.uid: {
            "plays": len(counted.get(game, ())),
            **_reminder(reminders.get(game)),
            **_wins(wins.get(game)),
            "lastPlays": _last_plays(own, lines),
        }
        for game, own in plays.items()
    }


def _reminder(reminder: Reminder | None) -> dict[str, Any]:
    record, last = reminder or (None, None)
    return {
        "record": record and {"score": stored_points(record.score), "names": record.holders},
        "lastWon": last and {"date": last.date, "names": [s.name for s in last.sides if s.won]},
    }


def _wins(wins: Wins | None) -> dict[str, Any]:
    if not wins:
        return {}
    return {
        "wins": [
            {
                "name": standing.player.name,
                "colour": standing.player.colour,
                "wins": standing.wins,
                "plays": standing.contests,
            }
            for standing in wins.table
            if standing.contests
        ],
        "coop": wins.coop._asdict(),
        "solo": wins.solo._asdict(),
    }


def _last_plays(results: Sequence[PlayResult], lines: dict[int, PlayLine]) -> list[dict[str, Any]]:
    return [
        {
            "date": result.date,
            "headline": Run([lines[result.id]]).headline,
            "facts": [isolated(label.name) for label in result.facts.scenarios],
            "sides": [
                {
                    "name": side.name,
                    "score": "" if side.points is None else stored_points(side.points),
                }
                for side in sorted(result.sides, key=lambda side: side.rank or len(result.sides))
            ],
        }
        for result in reversed(results[-_LAST_PLAYS:])
    ]

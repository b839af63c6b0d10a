"""The copies, ratings and challenges in a BG Stats export."""

import datetime
from collections.abc import Mapping
from typing import Any

from journal.language.sentences import Sentence
from journal.models import Challenge
from journal.models.goals import MOST_GAMES, MOST_PLAYS
from journal.models.nights import EARLIEST_DATE
from scorepad.transfer.builders.shelves import ShelfBuilder, statuses
from scorepad.transfer.builders.values import tidy, whole_number
from scorepad.transfer.formats.filters import filter_for
from scorepad.transfer.formats.reading import UnusablePlayError
from scorepad.transfer.formats.records import ChallengeRecord
from scorepad.transfer.readers.loose_json import Fields, as_fields, flag, records_in

_GAMES_BY_PLAYS, _A_LIST, _PLAYS = "0", "1", "2"
_Kind = Challenge.Kind


def add_copies(shelf: ShelfBuilder, game_id: str, game: Fields) -> None:
    for copy in records_in(game.get("copies")):
        facts = as_fields(copy.get("metaData"))
        shelf.rate(game_id, facts.get("Rating"))
        for status in statuses(
            owned=flag(copy.get("statusOwned")),
            wished=flag(copy.get("statusWishlist")),
            had=flag(copy.get("statusPrevOwned")),
        ):
            shelf.copy(
                game_id,
                status,
                price=facts.get("PricePaid"),
                currency=facts.get("PricePaidCurrency"),
                acquired=facts.get("AcquisitionDate"),
            )


def challenge(fields: Fields, game_ids: Mapping[str, str], owner_id: str) -> ChallengeRecord:
    """`game_ids` is keyed by the file's own numbers. Raises UnusablePlayError."""
    # A challenge that fills itself in lists only the games that it has counted so far.
    listed = [] if flag(fields.get("autoFill")) else records_in(fields.get("games"))
    included = [entry for entry in listed if not flag(entry.get("dontInclude"))]
    found = (game_ids.get(tidy(entry.get("gameRefId"))) for entry in included)
    games = tuple(dict.fromkeys(filter(None, found)))
    rule = _rule(fields, bool(games))
    name = tidy(fields.get("name"))[:200].rstrip() or "Challenge"
    start, end = _day(fields.get("startDate")), _day(fields.get("endDate"))
    key = tidy(fields.get("uuid")).lower()[:100] or f"{name}:{start}:{end}"
    return ChallengeRecord(
        id=f"bgstats:{key}",
        name=name,
        starts_on=start,
        ends_on=end,
        filter=filter_for(owner_id, games),
        **rule,
    )


def _rule(fields: Fields, has_a_list: bool) -> dict[str, Any]:
    kind = tidy(fields.get("type")).removesuffix(".0")
    count, plays = (
        whole_number(fields.get("value1"), MOST_PLAYS),
        whole_number(fields.get("value2"), MOST_PLAYS),
    )
    if kind not in (_GAMES_BY_PLAYS, _A_LIST, _PLAYS):
        raise UnusablePlayError(Sentence("Tallynight has no challenge of its kind"))
    if kind == _PLAYS and (count or plays):
        return {"kind": _Kind.PLAYS, "play_count": max(count or 0, plays or 0)}
    if kind == _A_LIST and has_a_list:
        count = None
    elif kind == _PLAYS or not count or count > MOST_GAMES:
        raise UnusablePlayError(Sentence("its numbers are missing or too large"))
    is_new = flag(as_fields(fields.get("metaData")).get("NewToMeOnly"))
    return {
        "kind": _Kind.NEW if is_new else _Kind.GAMES,
        "game_count": count,
        "play_count": plays or 1,
    }


def _day(value: object) -> datetime.date:
    try:
        date = datetime.date.fromisoformat(tidy(value)[:10])
    except ValueError:
        date = datetime.date.min
    if not EARLIEST_DATE < date < datetime.date(3000, 1, 1):
        raise UnusablePlayError(Sentence("it has no first or last day"))
    return date

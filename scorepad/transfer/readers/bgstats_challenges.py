"""The challenges in a BG Stats export. One that would count otherwise here is left out."""

import datetime
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

from django.utils import timezone

from journal.language.sentences import Sentence
from journal.models import Challenge
from journal.models.goals import MOST_GAMES, MOST_PLAYS
from journal.models.nights import EARLIEST_DATE
from scorepad.transfer.builders.values import tidy, whole_number
from scorepad.transfer.formats.bgstats import PREFIX, id_from
from scorepad.transfer.formats.reading import UnusablePlayError
from scorepad.transfer.formats.records import ChallengeRecord, ConditionRecord, Log
from scorepad.transfer.readers.loose_json import Fields, as_fields, flag, records_in

_GAMES_BY_PLAYS, _A_LIST, _PLAYS = "0", "1", "2"
_Kind = Challenge.Kind
_BAD_NUMBERS = Sentence("its numbers are missing or too large")
_NEW_OTHERWISE = Sentence("Tallynight would count its new games differently")


@dataclass(frozen=True, kw_only=True)
class ChallengeReader:
    log: Log  # It has the file's plays already.
    game_ids: Mapping[str, str]  # They are keyed by the file's own numbers.
    player_ids: frozenset[str | None]
    owner_id: str

    def add(self, fields: Fields) -> None:
        """Raises UnusablePlayError for one that is left out."""
        name = tidy(fields.get("name"))[:200].rstrip() or "Challenge"
        start, end = _day(fields.get("startDate")), _day(fields.get("endDate"))
        key = tidy(fields.get("uuid")).lower()[:100] or f"{name}:{start}:{end}"
        record = ChallengeRecord(
            id=PREFIX + key, name=name, starts_on=start, ends_on=end, kind=_Kind.GAMES
        )
        try:
            self.log.challenges.append(self._with_rule(record, fields))
        except UnusablePlayError:
            # An earlier import may have brought it with another meaning, and this withdraws that.
            self.log.challenges.append(replace(record, deleted_at=timezone.now()))
            raise

    def _with_rule(self, record: ChallengeRecord, fields: Fields) -> ChallengeRecord:
        kind = tidy(fields.get("type")).removesuffix(".0")
        if kind not in (_GAMES_BY_PLAYS, _A_LIST, _PLAYS):
            raise UnusablePlayError(Sentence("Tallynight has no challenge of its kind"))
        count = _number(fields.get("value1"), MOST_PLAYS if kind == _PLAYS else MOST_GAMES)
        plays = _number(fields.get("value2"), MOST_PLAYS)
        is_new = flag(as_fields(fields.get("metaData")).get("NewToMeOnly"))
        # One that fills itself in lists only the games that it has counted so far.
        has_own_list = kind == _A_LIST or not flag(fields.get("autoFill"))
        games = self._games(fields, are_excluded=False) if has_own_list else []
        people = self._people(record, fields, is_new)
        conditions = [ConditionRecord(name="player", player=each) for each in people]
        conditions += [ConditionRecord(name="game", game=each) for each in games]
        conditions += self._exclusions(fields, has_a_list=bool(games))
        if is_new and (kind == _PLAYS or people != [self.owner_id] or self._knew(games, record)):
            raise UnusablePlayError(_NEW_OTHERWISE)
        if kind == _PLAYS:
            if not (total := plays or count):
                raise UnusablePlayError(_BAD_NUMBERS)
            return replace(record, kind=_Kind.PLAYS, play_count=total, filter=conditions)
        # Here, a short list would lower the target.
        if (games or kind == _A_LIST) and len(games) < (count or 1):
            raise UnusablePlayError(Sentence("it lists fewer games than it asks for"))
        if not (count or games):
            conditions.append(ConditionRecord(name="owner", player=self.owner_id))
        return replace(
            record,
            kind=_Kind.NEW if is_new else _Kind.GAMES,
            game_count=count,
            play_count=plays or 1,
            filter=conditions,
        )

    def _games(self, fields: Fields, *, are_excluded: bool) -> list[str]:
        found = (
            self.game_ids.get(tidy(entry.get("gameRefId")))
            for entry in records_in(fields.get("games"))
            if flag(entry.get("dontInclude")) == are_excluded
        )
        return [*dict.fromkeys(filter(None, found))]

    def _people(self, record: ChallengeRecord, fields: Fields, is_new: bool) -> list[str]:
        if people := _ids_in(fields.get("playerUuids")):
            if not self.player_ids.issuperset(people):
                raise UnusablePlayError(Sentence("it names someone who is no player in the file"))
            return people
        # Naming an owner who is in every play loses none, and keeps other people's logs out of it.
        is_always_there = all(
            self.owner_id in play.player_ids
            for play in self.log.plays
            if record.starts_on <= play.date <= record.ends_on
        )
        return [self.owner_id] if is_new or is_always_there else []

    def _exclusions(self, fields: Fields, *, has_a_list: bool) -> list[ConditionRecord]:
        games = [] if has_a_list else self._games(fields, are_excluded=True)
        plays = set(_ids_in(fields.get("excludedPlayUuids")))
        return [ConditionRecord(name="without_game", game=game) for game in games] + [
            ConditionRecord(name="without_play", text=play.id)
            for play in self.log.plays
            if play.id in plays
        ]

    def _knew(self, games: list[str], record: ChallengeRecord) -> bool:
        """Whether the owner had played one of the games before, which would shorten the list."""
        return any(
            play.date < record.starts_on and play.game in games and self.owner_id in play.player_ids
            for play in self.log.plays
        )


def _ids_in(value: object) -> list[str]:
    uuids = value if isinstance(value, list) else tidy(value).split(",")
    return [*dict.fromkeys(filter(None, (id_from(tidy(uuid)) for uuid in uuids)))]


def _number(value: object, most: int) -> int | None:
    """Only a blank or 0 is no number, since that has a meaning of its own."""
    number = whole_number(value, most)
    if not number and not re.fullmatch(r"0?(\.0)?", tidy(value)):
        raise UnusablePlayError(_BAD_NUMBERS)
    return number


def _day(value: object) -> datetime.date:
    try:
        date = datetime.date.fromisoformat(tidy(value)[:10])
    except ValueError:
        date = datetime.date.min
    if not EARLIEST_DATE < date < datetime.date(3000, 1, 1):
        raise UnusablePlayError(Sentence("it has no first or last day"))
    return date

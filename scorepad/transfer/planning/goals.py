"""Compares the challenges, seasons and kept views in an import's files with the journal's."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from typing import Any

from journal.language.folding import match_key
from journal.language.sentences import Sentence
from journal.models import KeptView
from scorepad.models import Origin
from scorepad.transfer.formats.bgstats import PREFIX
from scorepad.transfer.formats.fields import SharedFields
from scorepad.transfer.formats.records import (
    ConditionRecord,
    Log,
    ViewRecord,
)
from scorepad.transfer.planning.challenges import has_filter, is_as_imported
from scorepad.transfer.planning.entries import (
    SHELF_MODELS,
    Comparison,
    ShelfEntry,
    Values,
    as_json_value,
)

_Kind = Origin.Kind


class GoalChanges:
    def __init__(
        self, comparison: Comparison, logs: Sequence[Log], play_uids: Mapping[str, str]
    ) -> None:
        self._comparison = comparison
        self._players, self._games = comparison.players, comparison.games
        self._play_uids = play_uids
        self._naming_guests = 0
        challenges = [challenge for log in logs for challenge in log.challenges]
        seasons = [season for log in logs for season in log.seasons]
        self.entries = [*self._filtered(_Kind.CHALLENGE, challenges)]
        self.entries += self._filtered(_Kind.SEASON, seasons)
        self.entries += self._filtered(_Kind.VIEW, [view for log in logs for view in log.views])

    def remarks(self) -> Iterator[str]:
        corrections = [entry for entry in self.entries if entry.is_correction]
        withdrawn = sum("deleted_at" in entry.changes for entry in corrections)
        if count := len(corrections) - withdrawn:
            yield Sentence(
                "%(count)s challenge from an earlier import is corrected.",
                "%(count)s challenges from an earlier import are corrected.",
                count=count,
            )
        if withdrawn:
            yield Sentence(
                "%(count)s challenge from an earlier import counted wrongly, and goes to Deleted.",
                "%(count)s challenges from an earlier import counted wrongly, and go to Deleted.",
                count=withdrawn,
            )
        if self._naming_guests:
            yield Sentence(
                "%(count)s challenge, season or view is left out, "
                "because it names someone who is to be a guest.",
                "%(count)s challenges, seasons or views are left out, "
                "because they name someone who is to be a guest.",
                count=self._naming_guests,
            )

    def _filtered(self, kind: str, records: Sequence[Any]) -> Iterator[ShelfEntry]:
        """One that is here already stays as it is, unless BG Stats corrects it."""
        rows = list(SHELF_MODELS[kind].objects.filter(group=self._comparison.group))
        by_uid = {row.uid: row for row in rows}
        by_name = {_identity(row): row for row in rows if not row.deleted_at}
        for key, record in {record.id: record for record in records}.items():
            if twin := by_uid.get(self._comparison.uid_of(key)) or by_name.get(_identity(record)):
                yield self._correction(record, twin) or ShelfEntry(kind, key, twin, {})
            elif record.deleted_at and key.startswith(PREFIX):
                continue  # The reader has left it out, and said why.
            elif any(map(self._names_a_guest, record.filter)):
                self._naming_guests += 1  # Without that condition, it would choose more plays.
            else:
                entry = self._comparison.entry_for(kind, key, record, None)
                entry.conditions = [self._condition(each) for each in record.filter]
                for listing in SharedFields(type(record), SHELF_MODELS[kind]).lists:
                    ids = getattr(record, listing.name)
                    entry.lists[listing.name] = [self._games[game].target for game in ids]
                yield entry

    def _correction(self, record: Any, row: Any) -> ShelfEntry | None:
        noted = self._comparison.last_written.get((record.id, row.uid))
        if not (noted and record.id.startswith(PREFIX) and is_as_imported(row, noted)):
            return None
        if row.deleted_at or any(map(self._names_a_guest, record.filter)):
            return None
        entry = ShelfEntry(_Kind.CHALLENGE, record.id, row, dict(noted["said"]), is_correction=True)
        names = ["deleted_at"] if record.deleted_at else noted["said"]
        for name in names:
            value = getattr(record, name)
            if as_json_value(value) != entry.said.get(name):
                entry.changes[name], entry.said[name] = value, as_json_value(value)
        entry.conditions = [self._condition(each) for each in record.filter]
        if "conditions" not in noted and not record.deleted_at:
            # An older import noted only how long the list was, so a swapped game shows only here.
            named = {each["game"].pk for each in entry.conditions if "game" in each}
            if named and any(game.pk not in named for game in row.listed_games()):
                return None
        return entry if entry.changes or not has_filter(row, entry.conditions) else None

    def _names_a_guest(self, condition: ConditionRecord) -> bool:
        people = filter(None, (condition.player, condition.other_player))
        return not all(self._players[key].target for key in people)

    def _condition(self, record: ConditionRecord) -> Values:
        values = {name: value for name, value in asdict(record).items() if value}
        for name in values.keys() & {"game", "player", "other_player"}:
            matches = self._games if name == "game" else self._players
            values[name] = matches[values[name]].target
        if record.name == "without_play":
            values["text"] = self._play_uids.get(record.text, record.text)
        return values


def _identity(goal: Any) -> tuple[object, ...]:
    if isinstance(goal, KeptView | ViewRecord):
        return (match_key(goal.name),)
    name = match_key(goal.name) or (goal.kind, goal.game_count, goal.play_count)
    return name, goal.starts_on, goal.ends_on

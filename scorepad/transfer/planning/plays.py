"""Sorts the plays of an import into new ones, known ones, corrections and second logs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from journal.language.sentences import Sentence
from journal.models import Group
from scorepad.transfer.formats.format_1 import old_note_lines
from scorepad.transfer.formats.phrases import with_commas
from scorepad.transfer.formats.reading import Reading
from scorepad.transfer.formats.records import PlayRecord
from scorepad.transfer.planning.filling import (
    Filling,
    filling_for,
    has_facts,
    without_cleared_facts,
)
from scorepad.transfer.planning.known_plays.comparing import Comparison
from scorepad.transfer.planning.known_plays.differences import Difference
from scorepad.transfer.planning.known_plays.other_logs import with_other_logs
from scorepad.transfer.planning.known_plays.same_play import SamePlayRule, already_a_uid, summary_of
from scorepad.transfer.planning.matching import Matches
from scorepad.transfer.planning.second_logs import seated_like, with_scores_of

_WHY_LEFT_OUT = {
    "correction": Sentence("it has changed since it was imported, and the journal’s copy stays"),
    "duplicate": Sentence("the same play is here from another log, and was not added again"),
    "lookalike": Sentence("the same play is here from another log, and was not added again"),
    "repeat": Sentence("it is listed twice, and was taken once"),
}
_MOST_NAMED = 20


@dataclass(frozen=True, kw_only=True)
class PlannedPlays:
    new: list[PlayRecord]
    known: dict[str, str]  # The uids of the journal's plays, by any id that a file uses.
    revived: dict[str, str]  # The uids of plays that an undone import left in Deleted, by id.
    already_here: int
    differences: list[Difference]
    fillings: list[Filling]
    new_scores: list[Difference]  # Each one's record is seated like its twin.
    gone: list[PlayRecord]  # The journal's plays whose rows their spreadsheet no longer has.
    left_out: list[tuple[str, str]]  # Which play, and why.
    remarks: list[str]

    @property
    def corrections(self) -> list[Difference]:
        return [difference for difference in self.differences if difference.choice == "take"]

    @property
    def incoming(self) -> list[PlayRecord]:
        """The records that will be written whole, as new plays or over old ones."""
        return [*self.new, *(correction.record for correction in self.corrections)]

    def count_filled(self) -> int:
        """Counts the plays that were in the journal before, and gain facts or scores."""
        filled = {filling.uid for filling in self.fillings}
        filled |= {difference.twin.id for difference in self.new_scores}
        return len(filled - {play.id for play in self.new})


class _SortedById(NamedTuple):
    known: list[list[PlayRecord]]  # There is one list for each file.
    unknown: list[list[PlayRecord]]  # There is one list for each file.
    repeated: list[PlayRecord]
    revived: dict[str, str]


class _ChangesToKnown(NamedTuple):
    corrections: list[Difference]
    fillings: list[Filling]
    already_here: int


class _Twins(NamedTuple):
    differences: list[Difference]
    respelt: dict[str, str]  # The uids of plays whose rows only spell a name otherwise, by id.
    gone: list[PlayRecord]


def plan_plays(
    group: Group, readings: Sequence[Reading], matches: Matches, choices: Mapping[str, str]
) -> PlannedPlays:
    """Looks for each play by its id, then by its result, and applies `choices`."""
    rule = SamePlayRule(group, matches.uids_and_names())
    comparison = Comparison(group, matches.summary_of, rule)
    by_id = _sort_by_id(readings, comparison)
    changes = _changes_to_known(readings, by_id.known, comparison, matches)
    twins = _find_twins(readings, by_id.unknown, comparison, matches)

    known = comparison.known | twins.respelt
    differences = [*changes.corrections, *twins.differences]
    for difference in differences:
        difference.choose(choices, may_add=difference.record.id not in known)
    fillings, new_scores = _gains_from_second_logs(differences, rule, matches)

    not_new = known.keys() | {each.record.id for each in differences if each.choice != "add"}
    paired = {difference.twin.id for difference in differences}
    left_out = [(play, "repeat") for play in by_id.repeated]
    left_out += [(each.record, each.kind) for each in differences if each.choice == "keep"]
    return PlannedPlays(
        new=[play for plays in by_id.unknown for play in plays if play.id not in not_new],
        known=known,
        revived=by_id.revived,
        already_here=changes.already_here + len(twins.respelt),
        differences=differences,
        fillings=[*changes.fillings, *fillings],
        new_scores=new_scores,
        gone=[play for play in twins.gone if play.id not in paired],
        left_out=[
            (f"{matches.games[play.game].record.name}, {play.date}", _WHY_LEFT_OUT[reason])
            for play, reason in left_out
        ],
        remarks=_remarks_on_lookalikes(differences, matches),
    )


def _sort_by_id(readings: Sequence[Reading], comparison: Comparison) -> _SortedById:
    found = _SortedById(known=[], unknown=[], repeated=[], revived={})
    seen = set()
    for reading in readings:
        known, unknown = [], []
        for play in reading.log.plays:
            if play.id in seen:
                found.repeated.append(play)
                continue
            seen.add(play.id)
            uid = comparison.recognise(play)
            if not uid:
                unknown.append(play)
            elif uid in comparison.deleted_by_undo:
                found.revived[play.id] = uid
            else:
                known.append(play)
        found.known.append(known)
        found.unknown.append(unknown)
    return found


def _changes_to_known(
    readings: Sequence[Reading],
    known: Sequence[list[PlayRecord]],
    comparison: Comparison,
    matches: Matches,
) -> _ChangesToKnown:
    """Any file can fill in a known play's facts. Only an archive or a spreadsheet corrects it."""
    corrections: list[Difference] = []
    fillings: list[Filling] = []
    for reading, plays in zip(readings, known, strict=True):
        is_archive = bool(reading.photo_files)
        changed = []
        if is_archive or reading.columns:
            changed = list(comparison.corrections(plays, is_archive))
        corrected = {difference.record.id for difference in changed}
        unchanged = [play for play in plays if play.id not in corrected]
        corrections += changed
        fillings += _fillings(reading, unchanged, comparison, matches)
    return _ChangesToKnown(corrections, fillings, sum(map(len, known)) - len(corrections))


def _fillings(
    reading: Reading, plays: Sequence[PlayRecord], comparison: Comparison, matches: Matches
) -> list[Filling]:
    by_uid = {comparison.known[play.id]: play for play in plays if has_facts(play)}
    places = {night.date: night.place for night in reading.log.nights}
    fillings = []
    for twin in comparison.journal_plays(by_uid):
        play = without_cleared_facts(by_uid[twin.id], twin)
        lines = old_note_lines(play, places.get(play.date, ""), reading)
        uids = map(matches.game_uid, play.expansions)
        with_uids = replace(play, expansions=tuple(uid for uid in uids if uid != twin.game))
        if filling := filling_for(with_uids, twin, matches.player_uid, lines):
            fillings.append(filling._replace(record=play))
    return fillings


def _find_twins(
    readings: Sequence[Reading],
    unknown: Sequence[list[PlayRecord]],
    comparison: Comparison,
    matches: Matches,
) -> _Twins:
    """Pairs plays whose ids are new with earlier rows of their spreadsheet, or other logs."""
    every_play = [play for reading in readings for play in reading.log.plays]
    claimed = {comparison.known[play.id] for play in every_play if play.id in comparison.known}
    edits, gone = comparison.with_earlier_rows(every_play, claimed)
    differences, respelt = [], {}
    for edit in edits:
        if matches.summary_of(edit.record) == summary_of(edit.twin):
            respelt[edit.record.id] = edit.twin.id
        else:
            differences.append(edit)
    edited = {edit.record.id for edit in edits}
    claimed |= {edit.twin.id for edit in edits}
    unpaired = [[play for play in plays if play.id not in edited] for plays in unknown]
    return _Twins([*differences, *with_other_logs(comparison, unpaired, claimed)], respelt, gone)


def _gains_from_second_logs(
    differences: Sequence[Difference], rule: SamePlayRule, matches: Matches
) -> tuple[list[Filling], list[Difference]]:
    """Returns the second logs that only add facts or notes, and those that also add scores."""
    fillings, new_scores = [], []
    for difference in differences:
        if not difference.is_second_log:
            continue
        twin = difference.twin
        uid_in_twin = already_a_uid if difference.is_twin_here else matches.player_uid
        record = seated_like(twin, difference.record, rule, uid_in_twin, matches.player_uid)
        record = without_cleared_facts(record, twin)
        notes = "" if record.notes in twin.notes else record.notes
        if with_scores_of(twin, record):
            new_scores.append(replace(difference, record=record))
        elif notes or filling_for(record, twin, already_a_uid, {}):
            fillings.append(Filling(twin.id, record, (), notes))
    return fillings, new_scores


def _remarks_on_lookalikes(differences: Sequence[Difference], matches: Matches) -> list[str]:
    added = [
        each.record for each in differences if each.kind == "lookalike" and each.choice == "add"
    ]
    if not added:
        return []
    plays = with_commas(
        [f"{matches.games[play.game].record.name} ({play.date})" for play in added[:_MOST_NAMED]]
    )
    if len(added) > _MOST_NAMED:
        plays = Sentence("%(examples)s and more", examples=plays)
    remark = Sentence(
        "%(count)s play may be the same as another, and both are kept: %(plays)s.",
        "%(count)s plays may be the same as others, and all are kept: %(plays)s.",
        count=len(added),
        plays=plays,
    )
    return [remark]

"""Finds the plays of a file that another log has brought under another id."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterator, Sequence
from typing import NamedTuple

from scorepad.transfer.formats.records import PlayRecord
from scorepad.transfer.planning.known_plays.comparing import SPREADSHEET, Comparison, program_of
from scorepad.transfer.planning.known_plays.differences import Difference, Kind
from scorepad.transfer.planning.known_plays.same_play import (
    NEAR_DAYS,
    CandidateIndex,
    Summary,
    summary_of,
)


class _Candidate(NamedTuple):
    """A play that may be the twin of another, and the logs that have it already."""

    play: PlayRecord
    summary: Summary
    logs: set[str]
    is_here: bool


def with_other_logs(
    comparison: Comparison, files: Sequence[Sequence[PlayRecord]], claimed: Collection[str]
) -> list[Difference]:
    """Pairs plays with those of other logs. Within one log, lookalikes are two plays."""
    others = _candidates_near(comparison, files, claimed)
    differences: list[Difference] = []
    for number, plays in enumerate(files, 1):
        if not plays:
            continue
        log = _app_of(plays[0].id) or f"file {number}"
        found = [*_pair(comparison, plays, [each for each in others if log not in each.logs], log)]
        differences += found
        paired = {difference.record.id for difference in found}
        if any(_app_of(later[0].id) != log for later in files[number:] if later):
            others += [
                _Candidate(play, comparison.summarise(play), {log}, is_here=False)
                for play in plays
                if play.finished_at and not play.deleted_at and play.id not in paired
            ]
    return differences


def _candidates_near(
    comparison: Comparison, files: Sequence[Sequence[PlayRecord]], claimed: Collection[str]
) -> list[_Candidate]:
    """Returns the plays of about the files' dates, unless the files' apps have logged them."""
    dates = {play.date for plays in files for play in plays}
    dates = {date + shift for date in dates for shift in NEAR_DAYS}
    apps = {_app_of(plays[0].id) or "file" for plays in files if plays}
    uids = [
        uid
        for uid, date in comparison.group.plays.finished().values_list("uid", "night__date")
        if date in dates and uid not in claimed and apps - comparison.programs.get(uid, set())
    ]
    return [
        _Candidate(twin, summary_of(twin), {*comparison.programs.get(twin.id, {""})}, is_here=True)
        for twin in comparison.journal_plays(uids)
    ]


def _pair(
    comparison: Comparison, plays: Sequence[PlayRecord], others: Sequence[_Candidate], log: str
) -> Iterator[Difference]:
    """Each of `others` is the twin of one play at most: the one that is most like it."""
    if not others:
        return
    by_outcome: dict[Hashable, list[_Candidate]] = defaultdict(list)
    for other in reversed(others):
        by_outcome[other.summary.outcome()].append(other)
    rest = []
    for play in (play for play in plays if not play.deleted_at):
        summary = comparison.summarise(play)
        if not (alike := by_outcome.get(summary.outcome())):
            rest.append((play, summary))
            continue
        other = alike.pop()
        # Tallynight gave the two different ids, and a rematch can end the same way.
        are_both_ours = not program_of(play.id) and (
            "" in other.logs if other.is_here else not program_of(other.play.id)
        )
        other.logs.add(log)
        kind: Kind = "lookalike" if are_both_ours else "duplicate"
        yield comparison.difference(kind, play, other.play, other.is_here)
    yield from _lookalikes(comparison, rest, [each for each in others if log not in each.logs], log)


def _lookalikes(
    comparison: Comparison,
    plays: Sequence[tuple[PlayRecord, Summary]],
    others: Sequence[_Candidate],
    log: str,
) -> Iterator[Difference]:
    by_id = {other.play.id: other for other in others}
    index = CandidateIndex()
    for key, other in by_id.items():
        index.add(key, other.summary.index_keys())
    candidates = []
    for play, summary in plays:
        near_keys = [key for shift in NEAR_DAYS for key in summary.index_keys(shift)]
        for key in index.sharing(near_keys):
            resemblance = comparison.rule.compare(summary, by_id[key].summary)
            if resemblance.likeness:
                candidates.append((resemblance, play, by_id[key]))
    paired = set()
    for _, play, other in sorted(candidates, key=lambda each: each[0], reverse=True):
        if play.id not in paired and log not in other.logs:
            paired.add(play.id)
            other.logs.add(log)
            yield comparison.difference("lookalike", play, other.play, other.is_here)


def _app_of(play_id: str) -> str:
    """All files of one app are one log. A spreadsheet, or a file of ours, is a log by itself."""
    program = program_of(play_id)
    return "" if program == SPREADSHEET else program

"""Whether a spreadsheet is a later version of one imported before, and which rows were edited.

A row has no id but its contents, so an edited row looks like one row gone and one new. So does
next month's sheet, where a result can repeat by chance. Only the rest of the file tells which.
"""

import datetime
from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import NamedTuple

from scorepad.transfer.planning.known_plays.same_play import (
    CandidateIndex,
    Likeness,
    Resemblance,
    SamePlayRule,
    Summary,
    are_distinctive,
)

_FEWEST_REDATED = 3


class NewRow(NamedTuple):
    id: str
    summary: Summary
    follows: str  # The uid of the nearest row above it that the journal has.


class Edit(NamedTuple):
    row: str  # The new row's id.
    uid: str  # The play that it seems to be.
    is_sure: bool


class _Pair(NamedTuple):
    resemblance: Resemblance
    is_in_place: bool
    row: NewRow
    uid: str


class EditedRows:
    """Pairs new rows with missing ones in `edits`, and lists the uids with no pair in `gone`."""

    def __init__(
        self,
        rule: SamePlayRule,
        new_rows: Sequence[NewRow],
        sources: Mapping[str, int],
        missing: Mapping[str, Summary],
        unchanged: set[str],
        top_ups: set[int],
    ) -> None:
        """`sources` has the import of every earlier row, by its play's uid and in their order.

        `missing` holds those that the file lacks, and `unchanged` those that it still has.
        `top_ups` holds the imports whose files also had rows that the journal knew already.
        """
        self._rule, self._new_rows = rule, new_rows
        self._missing, self._unchanged = missing, unchanged
        self._follows = _nearest_unchanged([*sources], unchanged)
        self._precedes = _nearest_unchanged([*sources][::-1], unchanged)
        self.edits: list[Edit] = []
        self.gone: list[str] = []
        pairs = self._pairs()
        sheets = defaultdict(list)
        for uid, source in sources.items():
            sheets[source].append(uid)
        others = []
        for source, sheet in sheets.items():
            paired = [pairs[uid] for uid in sheet if uid in pairs]
            if self._is_later_version(sheet, paired, source in top_ups):
                self.edits += filter(None, map(self._edit, paired))
                self.gone += [uid for uid in sheet if uid in missing]
            else:
                others.append(sheet)
        if not self.edits:
            self.edits = next(filter(None, map(self._redated, reversed(others))), [])
        edited = {edit.uid for edit in self.edits}
        self.gone = [uid for uid in self.gone if uid not in edited]

    def _is_later_version(self, sheet: list[str], pairs: list[_Pair], is_top_up: bool) -> bool:
        """Says whether the file has half of one import's rows, unchanged or nearly so."""
        unchanged = sum(uid in self._unchanged for uid in sheet)
        close = sum(pair.resemblance.likeness >= Likeness.CLOSE for pair in pairs)
        if 2 * (unchanged + close) >= len(sheet) and (self._unchanged or close > 1):
            return True
        # That import may have brought only the rows which had been added to this same sheet.
        in_place = sum(pair.is_in_place for pair in pairs)
        return is_top_up and bool(self._unchanged) and in_place == len(sheet)

    def _edit(self, pair: _Pair) -> Edit | None:
        summary, before = pair.row.summary, self._missing[pair.uid]
        is_close = pair.resemblance.likeness >= Likeness.CLOSE
        if is_close or summary.date == before.date or (pair.is_in_place and self._unchanged):
            return Edit(pair.row.id, pair.uid, is_sure=True)
        if not _is_distinctive(summary):
            return None
        # Sorting moves a row whose date was mended. But old rows also drop off a sheet's ends.
        was_inside = bool(self._follows[pair.uid] and self._precedes[pair.uid])
        return Edit(pair.row.id, pair.uid, is_sure=was_inside)

    def _redated(self, sheet: list[str]) -> list[Edit]:
        """Pairs the rows if the file starts with all of them, in order, but on other dates."""
        pairs = [*zip(self._new_rows, sheet, strict=False)]
        is_alike = len(pairs) == len(sheet) and all(
            uid in self._missing and _differences(row.summary, self._missing[uid]) == {"date"}
            for row, uid in pairs
        )
        if is_alike and (len(pairs) >= _FEWEST_REDATED or _is_distinctive(pairs[0][0].summary)):
            return [Edit(row.id, uid, is_sure=False) for row, uid in pairs]
        return []

    def _pairs(self) -> dict[str, _Pair]:
        """Returns pairs by uid. The most alike win, then those that kept their place."""
        found = sorted(
            self._candidates(), key=lambda pair: (pair.resemblance, pair.is_in_place), reverse=True
        )
        pairs, used = {}, set()
        for pair in found:
            if pair.uid not in pairs and pair.row.id not in used:
                pairs[pair.uid] = pair
                used.add(pair.row.id)
        return pairs

    def _candidates(self) -> Iterator[_Pair]:
        index = CandidateIndex()
        for uid, summary in self._missing.items():
            index.add(uid, _index_keys(summary))
        for row in self._new_rows:
            for uid in index.sharing(_index_keys(row.summary)):
                if resemblance := self._as_an_edit(row.summary, self._missing[uid]):
                    yield _Pair(resemblance, self._follows[uid] == row.follows, row, uid)

    def _as_an_edit(self, summary: Summary, before: Summary) -> Resemblance | None:
        """Returns None unless it is close, or differs in only its date, its game or its lines."""
        resemblance, changed = self._rule.compare(summary, before), _differences(summary, before)
        if changed == {"date"} and _is_a_mended_date(summary.date, before.date):
            return Resemblance(Likeness.CLOSE)
        if changed == {"lines"} and _is_read_another_way(summary, before):
            return resemblance._replace(likeness=max(resemblance.likeness, Likeness.CLOSE))
        if resemblance.likeness >= Likeness.CLOSE:
            return resemblance
        if len(changed) > 1 or self._rule.are_sequels(summary.game, before.game):
            return None
        has_a_link = resemblance.likeness or resemblance.shared_people or resemblance.equal_scores
        return resemblance if has_a_link or changed != {"lines"} else None


def _nearest_unchanged(uids: list[str], unchanged: set[str]) -> dict[str, str]:
    """Returns, for each row, the nearest one before it that the file still has."""
    found, nearest = {}, ""
    for uid in uids:
        found[uid] = nearest
        if uid in unchanged:
            nearest = uid
    return found


def _index_keys(summary: Summary) -> list[Hashable]:
    day_and_month = frozenset((summary.date.day, summary.date.month))
    return [
        *summary.index_keys(),
        (summary.game, summary.lines, day_and_month),
        (summary.game, summary.lines),
    ]


def _differences(one: Summary, other: Summary) -> set[str]:
    parts = ("date", "game", "lines")
    return {part for part in parts if getattr(one, part) != getattr(other, part)}


def _is_a_mended_date(one: datetime.date, other: datetime.date) -> bool:
    """The year was wrong, or the day was read as the month."""
    return {one.day, one.month} == {other.day, other.month}


def _is_read_another_way(one: Summary, other: Summary) -> bool:
    """The same people's cells were taken once for scores, and once for places or wins."""
    people, others = ([line.person for line in summary.lines] for summary in (one, other))
    return people == others and one.is_scored() != other.is_scored()


def _is_distinctive(summary: Summary) -> bool:
    return are_distinctive(line.score for line in summary.lines)

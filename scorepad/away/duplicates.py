"""Finds another log of a phone's play in the journal, and fills in its blanks."""

from collections.abc import Collection

from journal.models import Game, Group, Play, Player
from scorepad.away.names import Names
from scorepad.transfer.exporting.gathering import gather_plays
from scorepad.transfer.formats.away_plays import AwayPlay, as_record
from scorepad.transfer.formats.records import PlayRecord
from scorepad.transfer.planning.filling import without_cleared_facts
from scorepad.transfer.planning.known_plays.same_play import (
    NEAR_DAYS,
    SamePlayRule,
    lines_of,
    summary_of,
)
from scorepad.transfer.planning.second_logs import seated_like
from scorepad.transfer.writing.correcting import fill_blanks


class Twins:
    """Compares one play of a phone with the journal's plays of about its date."""

    def __init__(self, group: Group, away: AwayPlay, names: Names) -> None:
        self._group, self._away, self._names = group, away, names
        self._game = names.game(away.game)
        self._uids = {}
        for person in away.people:
            known = names.known(Player, person)
            self._uids[person.id] = known.uid if known else person.id
        new_names = [(person.id, person.name) for person in away.people]
        self._rule = SamePlayRule(group, [(self._game.uid, self._game.name), *new_names])
        self._record = as_record(away)

    def likeliest(self, brought: Collection[str]) -> Play | None:
        """The plays that this phone has brought are one log, so none of them is this play."""
        dates = [self._away.date + shift for shift in NEAR_DAYS]
        near = self._group.plays.finished().filter(night__date__in=dates)
        summary = summary_of(self._record, self._game.uid, self._uids.__getitem__)
        found = {
            twin.id: self._rule.compare(summary, summary_of(twin))
            for twin in gather_plays(near, with_pads=False)
            if twin.id not in brought
        }
        best = max(found, key=found.__getitem__, default=None)
        return near.with_results().get(uid=best) if best and found[best].likeness else None

    def implied_answers(self, same: Play) -> dict[str, str]:
        """If it is that play, then the phone's new game and people are that play's."""
        away, twin = self._away, _record_of(same)
        answers = {}
        if not self._game.pk and not self._names.known(Game, away.game):
            answers[away.game.id] = same.game.uid

        lines = lines_of(self._record, self._uids.__getitem__)
        for pair in self._rule.pair_people(lines, lines_of(twin)):
            person = away.seats[pair.own].player
            uid = twin.seats[pair.other].player
            is_new = person and not self._names.known(Player, person)
            if person and uid and is_new and pair.by != "elimination":
                answers[person.id] = uid
        return answers

    def fill_blanks(self, same: Play, copy: Play) -> None:
        """`copy` is the phone's play as it was written, with today's labels and expansions."""
        twin = _record_of(same)
        record = without_cleared_facts(seated_like(twin, _record_of(copy), self._rule), twin)
        self._group.revise(same)
        fill_blanks(same, record, dict(copy.expansions.values_list("uid", "pk")))


def _record_of(play: Play) -> PlayRecord:
    return next(gather_plays(Play.objects.filter(pk=play.pk), with_pads=True))

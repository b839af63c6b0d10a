"""What a second log of a play adds to the journal's: only what the journal leaves blank."""

from collections.abc import Callable
from dataclasses import replace

from journal.models import WinRule
from scorepad.rules.cells import ABANDONED, DRAW
from scorepad.transfer.formats.records import PlayRecord, SideRecord
from scorepad.transfer.planning.inferring import infer_result
from scorepad.transfer.planning.known_plays.same_play import SamePlayRule, already_a_uid, lines_of


def seated_like(
    twin: PlayRecord,
    record: PlayRecord,
    rule: SamePlayRule,
    uid_in_twin: Callable[[str], str] = already_a_uid,
    uid_in_record: Callable[[str], str] = already_a_uid,
) -> PlayRecord:
    """Returns `record` with the twin's sides and people, so that the two line up.

    The two functions turn the players' ids in each play into uids.
    """
    pairs = rule.pair_people(lines_of(twin, uid_in_twin), lines_of(record, uid_in_record))
    seats = [(side, seat) for side in record.sides for seat in side.seats]
    partners = {pair.own: seats[pair.other] for pair in pairs}
    sides, index = [], 0
    for own in twin.sides:
        theirs, seated = SideRecord(), []
        for seat in own.seats:
            theirs, partner = partners.get(index, (theirs, seat))
            seated.append(replace(partner, player=seat.player, guest_name=seat.guest_name))
            index += 1
        sides.append(replace(theirs, key=own.key, seats=seated))
    return replace(record, sides=sides)


def with_scores_of(twin: PlayRecord, record: PlayRecord) -> PlayRecord | None:
    """Returns the twin with the scores and result that it lacks, or None if it lacks none.

    `record` must be seated like the twin. A winner whom the twin names stays the winner.
    """
    if not twin.finished_at:
        return _finished_like(twin, record)
    is_decided = twin.decided_by in (DRAW, ABANDONED) or _has_result(twin)
    has_rows = any(side.breakdown for side in twin.sides)
    sides, totals = [], {}
    for own, theirs in zip(twin.sides, record.sides, strict=True):
        side = replace(own)
        if own.score is None and not own.score_text and theirs.score is not None:
            side.score, side.score_text = theirs.score, theirs.score_text
            side.breakdown = [] if has_rows else theirs.breakdown
            totals[f"{own.key}:total"] = f"{theirs.score.normalize():f}"
        if not is_decided:
            side.won, side.rank = theirs.won, theirs.rank
        sides.append(side)
    if sides == twin.sides:
        return None
    decider = twin if is_decided else record
    play = replace(twin, sides=sides, decided_by=decider.decided_by, reason=decider.reason)
    if totals and twin.win_rule == WinRule.NO_POINTS:
        play.win_rule = record.win_rule
    if is_decided and not play.is_coop and len(sides) > 1 and any(side.won for side in sides):
        _place_the_others(play)
    # A play with no pad gets one from its result. Typed rows and cards are worth keeping, though.
    play.pad = None
    if twin.pad and has_rows:
        play.pad = replace(twin.pad, cells=twin.pad.cells | totals)
    return play


def _finished_like(twin: PlayRecord, record: PlayRecord) -> PlayRecord | None:
    """A game that was saved while under way ends as the record does, if that has all its cells."""
    if not (twin.pad and record.pad and twin.pad.cells.items() <= record.pad.cells.items()):
        return None
    columns = {key.partition(":")[0] for key in record.pad.cells}
    if not columns <= {"pad", *(side.key for side in twin.sides)}:
        return None  # Its line-up has changed since.
    sides = [
        replace(theirs, seats=own.seats)
        for own, theirs in zip(twin.sides, record.sides, strict=True)
    ]
    return replace(
        twin,
        sides=sides,
        finished_at=record.finished_at,
        decided_by=record.decided_by,
        reason=record.reason,
        pad=record.pad,
    )


def _place_the_others(play: PlayRecord) -> None:
    """Works out the places again from the new scores, under the winners that it had."""
    decided_by = play.decided_by
    for side in play.sides:
        side.rank = None
    infer_result(play)
    if play.decided_by == "imported":  # The scores do not show the winner.
        play.decided_by = "hand" if decided_by == "score" else decided_by


def _has_result(play: PlayRecord) -> bool:
    return any(side.won is not None for side in play.sides)

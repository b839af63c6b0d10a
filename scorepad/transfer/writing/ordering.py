"""Finds the new plays whose times may belong elsewhere in their night than at its end."""

import datetime
from collections import defaultdict
from collections.abc import Collection, Mapping

from scorepad.transfer.planning.plan import Plan
from scorepad.transfer.writing.night_rows import NightIds


def out_of_order(
    plan: Plan, night_ids: NightIds, play_uids: Mapping[str, str], played_on: Collection[int]
) -> dict[int, list[str]]:
    """Returns their uids by night. `played_on` has the nights that had plays before."""
    starts: dict[int, dict[str, datetime.datetime]] = defaultdict(dict)
    for play in plan.plays:
        night = night_ids[play.deleted_night or play.date]
        if play.started_at and (night in played_on or play.id in plan.ordered_by_time):
            starts[night][play_uids[play.id]] = play.started_at
    return {
        night: list(by_uid)
        for night, by_uid in starts.items()
        if night in played_on or list(by_uid.values()) != sorted(by_uid.values())
    }

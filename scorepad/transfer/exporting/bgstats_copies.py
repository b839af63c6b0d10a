"""One person's copies and ratings, as a BG Stats file lists them under each game."""

import json
from collections import defaultdict
from typing import Any

from journal.models import Copy, Player
from scorepad.transfer.formats.bgstats import NOTE, uuid_for, without_none

_Fields = dict[str, Any]


def copies_by_game(owner: Player) -> dict[str, list[_Fields]]:
    """The keys are games' uids. The app keeps a rating on a copy, which needs no status."""
    given = owner.ratings.filter(game__deleted_at=None).select_related("game")
    latest = {rating.game.uid: rating for rating in given}
    values = {
        game: f"{rating.value.normalize():f}" for game, rating in latest.items() if rating.value
    }
    found = defaultdict(list)
    for copy in owner.copies.filter(deleted_at=None).select_related("game"):
        found[copy.game.uid].append(_copy(copy, values.get(copy.game.uid)))
    for game, value in values.items():
        only_rated = {"uuid": uuid_for(latest[game].uid), "metaData": json.dumps({"Rating": value})}
        found.setdefault(game, [only_rated])
    return found


def _copy(copy: Copy, rating: str | None) -> _Fields:
    facts = without_none(
        Rating=rating,
        PricePaid=None if copy.price is None else str(copy.price),
        PricePaidCurrency=copy.currency or None,
        AcquisitionDate=copy.acquired_on and copy.acquired_on.isoformat(),
        # The app can post a public comment to BoardGameGeek, and a note was not written for that.
        PrivateComment=copy.note or None,
        **{NOTE: copy.note or None},
    )
    is_wish = copy.status == Copy.Status.WISHED
    return without_none(
        uuid=uuid_for(copy.uid),
        statusOwned=copy.status == Copy.Status.OWNED,
        statusWishlist=is_wish,
        statusWantToBuy=is_wish and copy.wants_to_buy,
        statusPrevOwned=copy.status == Copy.Status.HAD,
        versionName=copy.edition or None,
        metaData=json.dumps(facts, ensure_ascii=False),
    )

"""The copies and ratings in a BG Stats export."""

from scorepad.transfer.builders.shelves import ShelfBuilder, Ticks
from scorepad.transfer.formats.bgstats import NOTE
from scorepad.transfer.readers.loose_json import Fields, as_fields, flag, records_in


def add_copies(shelf: ShelfBuilder, game_id: str, game: Fields) -> None:
    for copy in records_in(game.get("copies")):
        facts = as_fields(copy.get("metaData"))
        shelf.rate(game_id, facts.get("Rating"))
        ticks = Ticks(
            owned=flag(copy.get("statusOwned")),
            wished=flag(copy.get("statusWishlist")),
            wants_to_buy=flag(copy.get("statusWantToBuy")),
            had=flag(copy.get("statusPrevOwned")),
        )
        shelf.ticked_copies(
            game_id,
            ticks,
            edition=copy.get("versionName"),
            comments=[facts.get(key) for key in (NOTE, "PublicComment", "WishlistComment")],
            private_comment=facts.get("PrivateComment"),
            price=facts.get("PricePaid"),
            currency=facts.get("PricePaidCurrency"),
            acquired=facts.get("AcquisitionDate"),
        )

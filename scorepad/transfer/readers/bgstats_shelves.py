"""The copies and ratings in a BG Stats export."""

from scorepad.transfer.builders.shelves import ShelfBuilder, statuses
from scorepad.transfer.readers.loose_json import Fields, as_fields, flag, records_in


def add_copies(shelf: ShelfBuilder, game_id: str, game: Fields) -> None:
    for copy in records_in(game.get("copies")):
        facts = as_fields(copy.get("metaData"))
        shelf.rate(game_id, facts.get("Rating"))
        for status in statuses(
            owned=flag(copy.get("statusOwned")),
            wished=flag(copy.get("statusWishlist")),
            had=flag(copy.get("statusPrevOwned")),
        ):
            shelf.copy(
                game_id,
                status,
                price=facts.get("PricePaid"),
                currency=facts.get("PricePaidCurrency"),
                acquired=facts.get("AcquisitionDate"),
            )

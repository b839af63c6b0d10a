"""The card in a winner's hand without which someone else would have won."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from scorepad.rules.arboretum.cards import Card, Names
from scorepad.rules.arboretum.scoring import Holding, Table, score_table
from scorepad.rules.arboretum.sentences import say_count


class DecidingCard(NamedTuple):
    card: Card
    holder: Holding
    earned: int  # Its holder would have had this many points fewer without it.
    rival: Holding  # This player would then have won.
    cost: int  # The rival would have had this many points more.

    def worded(self, names: Names) -> str:
        values = {
            "name": self.holder.name,
            "card": self.card.named(names),
            "rival": self.rival.name,
        }
        if not self.cost:
            return say_count("card-earned", self.earned, **values)
        sentence = "card-did-both" if self.earned else "card-cost"
        return say_count(sentence, self.cost, own=self.earned, **values)


def deciding_card(table: Table) -> DecidingCard | None:
    """Of several, it is the one that moved the most points, and then the lowest."""
    if not all(holding.grid and holding.hand for holding in table.holdings):
        return None
    return min(
        _deciding_cards(table),
        key=lambda each: (-each.earned - each.cost, each.card.value, each.card.species),
        default=None,
    )


def _deciding_cards(table: Table) -> Iterator[DecidingCard]:
    winners = _winning_seats(table)
    for seat in winners:
        holder = table.holdings[seat]
        for card in holder.hand or ():
            holdings = table.holdings
            holdings[seat] = replace(holder, hand=[c for c in holder.hand or () if c != card])
            without = score_table(holdings)
            rivals = _winning_seats(without)
            if set(rivals).isdisjoint(winners):
                pairs = zip(table.scores, without.scores, strict=True)
                gains = [after.total - before.total for before, after in pairs]
                rival = max(rivals, key=gains.__getitem__)
                yield DecidingCard(card, holder, -gains[seat], holdings[rival], gains[rival])


def _winning_seats(table: Table) -> list[int]:
    return [table.scores.index(score) for score in table.winners]

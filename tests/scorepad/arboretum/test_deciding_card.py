from dataclasses import replace
from random import Random

from scorepad.rules.arboretum.cards import read_grid, read_hand, species_names
from scorepad.rules.arboretum.deciding_card import deciding_card
from scorepad.rules.arboretum.scoring import Holding, score_table
from tests.helpers.arboretum_deals import deal, exhaustive_scores


def rescored(holdings, without=None):
    """The totals and the winners' names, by exhaustive search."""
    holdings = [replace(h, hand=[card for card in h.hand if card != without]) for h in holdings]
    scores = zip(holdings, exhaustive_scores(holdings), strict=True)
    merits = {h.name: (sum(s.values()), len({c.species for c in h.planted})) for h, s in scores}
    winners = {name for name, merit in merits.items() if merit == max(merits.values())}
    return {name: total for name, (total, _) in merits.items()}, winners


def test_it_is_found_exactly_where_rescoring_finds_one():
    random, found = Random(30), 0
    for holdings in (deal(random, random.randint(2, 4)) for _ in range(300)):
        totals, winners = rescored(holdings)
        held = [card for h in holdings if h.name in winners for card in h.hand]
        deciding = [card for card in held if rescored(holdings, card)[1].isdisjoint(winners)]
        told = deciding_card(score_table(holdings))
        assert bool(told) == bool(deciding)
        if told:
            found += 1
            after, rivals = rescored(holdings, told.card)
            holder, rival = told.holder.name, told.rival.name
            assert told.card in deciding
            assert told.card in told.holder.hand
            assert rival in rivals
            assert told.earned == totals[holder] - after[holder]
            assert told.cost == after[rival] - totals[rival]
    assert 50 < found < 250


def test_a_one_that_cancels_an_eight():
    dev = Holding("Dev", read_grid("OA2 OA3 OA4"), read_hand("JA1 OA6 OA7 MA7 MA8 WI7 WI8"))
    mara = Holding("Mara", read_grid("JA2 MA3 MA4 WI5 WI6 JA7"), read_hand("JA8 OA1"))
    told = deciding_card(score_table([dev, mara]))
    assert told.worded(species_names()) == "Dev’s Jacaranda 1 cost Mara 6 points, and the game."
    assert deciding_card(score_table([dev, replace(mara, grid=None)])) is None

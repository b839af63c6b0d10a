from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorepad.rules.arboretum.cards import CardError, read_grid, species_names, write_grid
from scorepad.rules.arboretum.explanation import explain
from scorepad.rules.arboretum.files import score_data, summarise, worked_example
from scorepad.rules.arboretum.paths import best_paths
from scorepad.rules.arboretum.scoring import score_table
from scorepad.rules.arboretum.warnings import find_oddities
from tests.helpers.arboretum_deals import beside, deal, exhaustive_scores, worth
from tests.helpers.cases.grids import GRIDS

deals = st.builds(deal, st.integers().map(Random), st.integers(2, 4))


def scored(*players):
    names = ["Dev", "Mara", "Kit", "Noor"]
    seats = zip(names, players, strict=False)
    return score_data({"players": [{"name": n, "grid": g, "hand": h} for n, (g, h) in seats]})


def totals(*players):
    return [score.total for score in scored(*players).scores]


def test_the_worked_example():
    assert [list(player.values()) for player in summarise(worked_example())["players"]] == [
        ["Dev", 17, 3, False, {"DO": 5, "OA": 8, "WI": 4}],
        ["Mara", 17, 5, True, {"MA": 13, "WI": 4}],
        ["You", 9, 6, False, {"CA": 9}],
    ]


def test_the_highest_sum_has_the_right_not_the_highest_card():
    assert totals(("OA2 OA4", "OA3 OA5"), ("OA6 OA8", "OA7")) == [2, 0]


def test_an_opponents_one_cancels_an_eight_but_your_own_does_not():
    assert totals(("OA2 OA3", "OA8"), ("OA4 OA5", "OA1")) == [0, 2]
    assert totals(("OA2 OA3", "OA1 OA8"), ("OA4 OA5", "OA7")) == [2, 0]


def test_a_planted_one_cancels_nothing():
    assert totals(("OA2 OA3", "OA8"), ("OA1 OA5", "OA7")) == [2, 0]


def test_everyone_scores_a_species_that_nobody_holds():
    assert totals(("OA2 OA3", "WI1"), ("OA4 OA5", "WI2")) == [2, 2]


def test_the_right_with_no_path_still_shuts_the_others_out():
    table = scored(("OA1 OA2 OA3 OA8", "OA4"), ("WI1", "OA5"))
    assert [score.total for score in table.scores] == [0, 0]
    assert table.scores[0].forgone["OA"].points == 11


def test_most_species_breaks_a_tie_and_equal_species_share_it():
    assert [s.holding.name for s in scored(("OA2 OA3", ""), ("WI2 WI3 CA1", "")).winners] == [
        "Mara"
    ]
    assert len(scored(("OA2 OA3", ""), ("WI2 WI3", "")).winners) == 2


@pytest.mark.parametrize(
    ("grid", "points"),
    [
        pytest.param("OA2 OA3 OA4", 3, id="a short path is not doubled"),
        pytest.param("OA2 OA3 WI4 OA5 OA6", 5, id="a mixed path is not doubled"),
        pytest.param("OA2 OA3 OA4 OA5", 8, id="four of a species are"),
        pytest.param("OA2 OA3 WI1 OA5 OA6 OA7", 3, id="only one of two paths scores"),
        pytest.param("OA1 OA2 OA3 OA4 WI5 WI6 OA7", 9, id="the best is not the longest"),
        pytest.param("OA1 WI2 OA3 OA4 OA5 OA6", 8, id="a pure stretch inside a mixed path"),
        pytest.param("OA1 OA2 OA3 OA4 / OA8 OA7 OA6 OA5", 19, id="the most there is"),
        pytest.param("OA2 WI2 OA3", None, id="values must rise"),
        pytest.param("OA2 . / . OA3", None, id="no diagonals"),
        pytest.param("OA1 WI8", None, id="one card is no path"),
    ],
)
def test_the_points_of_a_path(grid, points):
    path = best_paths(read_grid(grid)).get("OA")
    assert (path and path.points) == points


@settings(max_examples=300)
@given(deals)
def test_scores_match_an_exhaustive_search_and_each_path_is_what_it_claims(holdings):
    table = score_table(holdings)
    assert [p["species"] for p in summarise(table)["players"]] == exhaustive_scores(holdings)
    for account in explain(table, species_names()):
        for shown in account.paths:
            assert all(b in beside(a) for a, b in pairwise(shown.path.places))
            assert all(a.value < b.value for a, b in pairwise(shown.cards))
            assert shown.cards[0].species == shown.cards[-1].species == account.species
            assert sum(int(item.split()[0]) for item in shown.items) == worth(shown.cards)
            assert shown.path.points == worth(shown.cards)


@given(deals, st.integers(0, 3), st.booleans(), st.randoms())
def test_turning_mirroring_and_reordering_change_nothing(holdings, turns, mirrored, random):
    def moved(row, column):
        for _ in range(turns):
            row, column = column, -row
        return row, -column if mirrored else column

    def results(holdings):
        return {player["name"]: player for player in summarise(score_table(holdings))["players"]}

    others = [
        replace(h, grid=read_grid(write_grid({moved(*place): c for place, c in h.grid.items()})))
        for h in random.sample(holdings, len(holdings))
    ]
    assert results(others) == results(holdings)


@pytest.mark.parametrize("case", GRIDS, ids=lambda case: case["text"])
def test_notation_is_read_in_any_case_and_spacing(case):
    try:
        outcome = {"grid": write_grid(read_grid(case["text"]))}
    except CardError as error:
        outcome = {"problem": str(error)}
    assert {"text": case["text"], **outcome} == case


def test_the_explanation_gives_each_kind_of_reason():
    reasons = {a.species: a.reason for a in explain(worked_example(), species_names())}
    assert reasons["OA"] == "The right goes to Dev (6 + 8 = 14), ahead of Mara (3)."
    assert reasons["WI"] == "Dev (3 + 5 = 8) and Mara (8) tie in hand, so each has the right."
    assert reasons["JA"].startswith("The 8 held by You counts 0 against the 1 held by Dev.")
    assert reasons["JA"].endswith("With no path for Dev, nobody scores.")
    (unheld,) = explain(scored(("OA2 OA3", ""), ("", "")), species_names())
    assert unheld.reason == "Nobody holds it, so everyone has the right."


def test_oddities_name_the_player():
    assert find_oddities(worked_example().holdings, species_names()) == []
    table = scored(("OA1 . OA2 OA3 BS1", "CA1 CA2 DO1 DO2 JA1 JA2 BS2"), ("MA1 MA2", "WI4"))
    assert find_oddities(table.holdings, species_names()) == [
        "Dev: the grid is split; not all of its cards join edge to edge.",
        "Mara: the hand has 1 card, not 7.",
        "The grids are uneven (Mara 2, Dev 4). They should differ by one card at most.",
        "There are 7 species, but 2 players use 6. The rarest: Willow 4 (Mara).",
    ]

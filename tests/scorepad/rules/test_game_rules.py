"""The corners of the built-in games: blanks, signs, single holders and endings."""

import pytest

from scorepad.rules.sheets import Sheet, built_in_sheets
from tests.helpers.games.scoring import Game


def test_skull_kings_blank_tricks_are_none_though_a_trick_is_missing():
    game = Game("skull-king", "|bid=1 tricks=1", "|bid=0", "|bid=1", "|bid=1", "|bid=0")
    assert game.totals == [20, 20, -10, -10, 20]
    assert "The tricks add up to 1, in a round of 2." in game.warnings["a:row.2.points"]


def test_skull_king_for_two_questions_blank_tricks_that_the_ghost_may_not_have_taken():
    assert [*Game("skull-king", "|bid=2", "|bid=0 tricks=0").warnings] == ["a:row.2.points"]
    assert Game("skull-king", "|bid=2 tricks=1", "|bid=0 tricks=0").warnings == {}
    assert Game("skull-king", "|bid=2 tricks=2", "|bid=0").warnings == {}


def test_skull_kings_bids_score_nothing_until_a_trick_is_typed():
    game = Game("skull-king", "bid=1", "bid=0", "bid=0")
    assert (game.totals, game.warnings) == ([None] * 3, {})


def test_a_round_that_was_left_with_no_score_is_questioned():
    game = Game("skull-king", "bid=1|bid=1", "bid=0", "bid=0")
    assert [*sorted(game.warnings)] == ["a:row.1.bid", "b:row.1.bid", "c:row.1.bid"]
    assert Game("skull-king", "bid=1 tricks=0|bid=1", "bid=0", "bid=0").totals == [-10, 10, 10]


@pytest.mark.parametrize("wager", ["20", "-20"])
def test_skull_kings_wager_is_won_or_lost_with_the_bid(wager):
    assert Game("skull-king", f"bid=1 wager={wager}", "bid=1 tricks=1").totals == [-30, 20]
    assert Game("skull-king", f"bid=1 tricks=1 wager={wager}", "bid=0").totals == [40, 10]


@pytest.mark.parametrize("sign", ["", "-"])
def test_cartographers_fewest_monsters_win_however_they_are_typed(sign):
    game = Game("cartographers", f"first=27 lost={sign}7", f"first=22 lost={sign}2")
    assert (game.totals, game.verdict.winners, game.warnings) == ([20, 20], ["b"], {})
    assert game.verdict.reason == "won on points lost to monsters, 2 to 7"


def test_a_stored_pad_keeps_the_sign_in_its_tiebreak():
    sheet = Sheet.model_validate(built_in_sheets()["cartographers"].as_data() | {"format": 2})
    assert Game(sheet, "first=27 lost=-7", "first=22 lost=-2").verdict.winners == ["a"]


def test_a_penalty_typed_as_its_points_is_questioned():
    assert [*Game("qwixx", "penalties=-10", "penalties=-2").warnings] == ["a:row.penalties"]


def test_kingdomino_goes_on_to_crowns():
    counts = {"a:tiebreak.territory": "6", "b:tiebreak.territory": "6"}
    counts |= {"a:tiebreak.crowns": "7", "b:tiebreak.crowns": "9"}
    assert Game("kingdomino", "lake=30", "mine=30", **counts).verdict.winners == ["b"]


def test_scythes_factory_pays_as_three_territories():
    columns = ("popularity=10 territories=5 factory=1", "popularity=10 territories=5")
    assert Game("scythe", *columns).totals == [21, 15]


@pytest.mark.parametrize(
    ("key", "row", "points"),
    [
        ("catan", "road", 2),
        ("catan", "army", 2),
        ("patchwork", "square", 7),
        ("parks", "first", 1),
        ("great-western-trail", "market", 2),
    ],
)
def test_what_has_one_holder_never_scores_twice(key, row, points):
    both = Game(key, f"{row}=1", f"{row}=1", f"{row}=0")
    assert (both.totals, [*both.warnings]) == ([0, 0, 0], [f"a:row.{row}", f"b:row.{row}"])
    one = Game(key, f"{row}=0", f"{row}=1")
    assert (one.totals, one.warnings) == ([0, points], {})


def test_agricola_questions_people_that_were_passed_over():
    assert Game("agricola", "fields=2").warnings == {}
    assert [*Game("agricola", "fields=2 cards=4").warnings] == ["a:row.people"]


def test_a_score_track_beside_a_running_score_is_questioned():
    game = Game(
        "carcassonne", "track=16", "track=9", "fields=1", **{"a:add.1": "16", "c:add.1": "5"}
    )
    assert [*game.warnings] == ["a:row.track"]


def test_sushi_go_warns_until_the_puddings_are_in():
    rounds = "nigiri=3|nigiri=4|nigiri=5"
    assert "puddings are still" in Game("sushi-go", rounds, rounds).warnings["a:row.3.puddings"]
    assert Game("sushi-go", f"{rounds} puddings=2", rounds).warnings == {}

"""Each way of winning, from the pad to the pages that count it."""

from decimal import Decimal

import pytest

from scorepad.models import Pad
from tests.helpers.tables import column, fresh, side_key


def test_decimals_are_exact(table):
    assert column(table.play("Go", {"Dev": "61.5", "Mara": "61.25"}), "won") == [True, False]
    assert column(table.play("Go", {"Dev": "0.1+0.2", "Mara": "0.3"}), "rank") == [1, 1]
    assert column(table.play("Go", {"Dev": "61,5", "Mara": "99"}), "score")[0] == Decimal("61.5")


def test_the_largest_total_is_stored_exactly(table):
    play = table.start("Go", ["Dev"])
    for number in range(1, 100):
        table.type(play, 0, "999999999.9999", f"round.{number}")
    assert column(table.finish(play), "score") == [Decimal("98999999999.9901")]


def test_a_blank_never_wins_and_is_in_no_figure(table):
    play = table.play("Hearts", {"Dev": "", "Mara": "0", "You": "5"}, rule="lowest")
    assert column(play, "score") == [None, 0, 5]
    assert column(play, "rank") == [None, 1, 2]
    page = table.read(play.game)
    assert "0 record, Mara 0 typical win" in page
    assert "Dev 1 play You" in page


def test_the_lowest_score_wins_and_is_the_record_and_the_best(table):
    play = table.play("Skyjo", {"Dev": 12, "Mara": 30, "You": "−3"}, rule="lowest")
    table.play("Skyjo", {"Dev": 40, "You": 8}, rule="lowest")
    assert column(play, "rank") == [2, 3, 1]
    assert "−3 record, You" in table.read(play.game)
    assert "You 2 of 2 · best −3" in table.read(play.game)


def test_one_play_by_another_rule_does_not_take_the_record(table):
    table.play("Azul", {"Dev": 60, "Mara": 50})
    table.play("Azul", {"Dev": 70, "Mara": 40})
    variant = table.play("Azul", {"Dev": 2, "Mara": 90}, rule="lowest")
    assert "70 record, Dev" in table.read(variant.game)


def test_a_team_of_three_has_three_wins_and_no_tie(table):
    sides = {"Dev+Mara+Kit": "", "You+Noor": ""}
    play = table.play("Codenames", sides, winners=["Dev+Mara+Kit"], rule="no_points")
    assert "Dev, Mara & Kit win" in table.read(play)
    assert table.read(play.game).count("1 of 1") == 3
    assert table.read(play.game).count("0 of 1") == 2


def test_coop_results_stay_out_of_competitive_wins(table):
    lost = table.play("Pandemic", {"Dev+Mara": ""}, winners=[], coop=True)
    won = table.play("Pandemic", {"Dev+Mara": 12}, winners=["Dev+Mara"], coop=True)
    assert "Lost together" in table.read(lost)
    assert (column(won, "won"), column(won, "score")) == ([True], [12])
    assert "In co-op games: won 1 of 2" in table.read(won.game)
    assert "Dev 2 plays Mara 2 plays Add" in table.read("/players/")


def test_losing_to_a_bot_is_a_loss_and_the_bot_is_on_no_table(table):
    play = table.play("Wingspan", {"Dev": 70, "Bot": 75})
    assert column(play, "won") == [False, True]
    summary = table.read(play.game).partition("Plays")[0]
    assert "70 record, Dev" in summary
    assert "won 0 of 1" in summary
    assert "Bot" not in summary
    assert "Dev 1 play Add Not counted: Bot" in table.read("/players/")
    assert "Bot" not in table.read("/stats/")


def test_playing_alone_is_no_win_until_someone_says_so(table):
    play = table.play("Cascadia", {"Dev": 90})
    assert column(play, "won") == [None]
    table.post("pick_winners", play, winners=side_key(play, 0))
    assert column(play, "won") == [True]


def test_a_winner_can_be_picked_on_a_blank_sheet(table):
    play = table.play("Chess", {"Dev": "", "Mara": ""})
    assert "No winner recorded" in table.read(play)
    table.post("pick_winners", play, winners=side_key(play, 1))
    assert column(play, "won") == [False, True]


def test_a_winner_picked_by_hand_outlasts_a_correction_until_it_is_withdrawn(table):
    play = table.play("Duel", {"Dev": 50, "Mara": 20, "You": 30}, winners=["Mara"])
    table.post("pad_reopen", play)
    table.type(play, 0, "55")
    assert column(table.finish(play), "score") == [55, 20, 30]
    assert column(play, "rank") == [2, 1, 3]
    assert "winner picked by hand" in table.read(play)
    table.post("pick_winners", play, by_score="on")
    assert column(play, "won") == [True, False, False]


def test_the_layout_in_view_counts_and_others_fill_in_for_an_empty_column(table):
    play = table.start(sides=["Dev", "Mara"])
    table.type(play, 0, "17")
    table.type(play, 1, "12")
    table.write(play, "pad:layout", "rows")
    table.write(play, "pad:edition", "first")
    table.type(play, 0, "4 + 4", "row.BS")
    assert column(table.finish(play), "score") == [8, 12]
    assert column(play, "breakdown")[0] == [
        {"row": "row.BS", "label": "Lilac", "text": "4 + 4", "value": "8"}
    ]
    table.post("pad_reopen", play)
    table.write(play, "pad:layout", "total")
    assert column(play, "score") == [17, 12]


def test_an_unreadable_sum_stops_the_finish_and_keeps_its_text(table):
    play = table.start()
    assert table.type(play, 1, "4 4")["outcome"] == "applied"
    response = table.post("pad_finish", play)
    assert response.json() == {"message": "Mara, Total: Put + or × between 4 and 4."}
    assert fresh(play).finished_at is None
    assert list(play.pad.texts().values()) == ["4 4"]


def test_a_play_that_never_had_a_pad_is_corrected_without_losing_its_rounds(table):
    play = table.start("Skyjo", ["Dev", "Mara"], "lowest")
    for side, row, text in [(0, "round.1", "5+5"), (0, "round.3", "2"), (1, "round.1", "20")]:
        table.type(play, side, text, row)
    table.finish(play)
    Pad.objects.all().delete()

    table.post("pad_reopen", play)
    table.type(fresh(play), 1, "-9", "round.2")
    assert column(play, "score") == [12, 11]
    assert [entry["text"] for entry in column(play, "breakdown")[0]] == ["5+5", "2"]


@pytest.mark.parametrize(("game", "row"), [("Golf", "round.{}"), ("Skyjo", "row.{}.cards")])
def test_a_forgotten_round_is_pointed_out_where_the_lowest_wins(table, game, row):
    play = table.start(game, ["Dev", "Mara"], rule="lowest")
    for side, number, text in [(0, 1, "5"), (1, 1, "0"), (0, 2, "3")]:
        table.type(play, side, text, row.format(number))
    assert "There is nothing for Mara in round 2." in table.read(table.finish(play))
    table.post("pad_reopen", play)
    table.type(play, 1, "0", row.format(2))
    assert "nothing in round" not in table.read(table.finish(play))

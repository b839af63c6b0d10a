"""Figures and sentences at their edges: blanks, ties, doubts and empty periods."""

import pytest

from journal.models import Player
from journal.stats.group.ratings import LeaderboardTally
from journal.stats.history.cache import history_of
from journal.stats.players.summary import PlayerTally
from journal.stats.tallies.standings import Standing
from tests.helpers.forms import editing
from tests.helpers.tables import column


def summary(table, name):
    return history_of(table.group).summarise(PlayerTally, Player.find(table.group, name).pk)


def test_a_blank_column_is_no_defeat(table):
    table.play("Go", {"Kit": 9, "Dev": 1})
    table.play("Go", {"Dev": 5, "Mara": 3, "Kit": ""})
    kit, dev = summary(table, "Kit"), summary(table, "Dev")
    standing = kit.standing
    assert (standing.plays, standing.contests, standing.expected, standing.streak) == (2, 1, 0.5, 1)
    assert [(str(r.opponent), r.meetings) for r in kit.rivalries] == [("Dev", 1)]
    assert dev.standing.expected == 1
    board = history_of(table.group).summarise(LeaderboardTally)
    kits = Standing(Player.find(table.group, "Kit"), **vars(standing))
    assert [(r.rating, r.rated_plays) for r in board if r.standing == kits] == [(1016, 1)]


def test_a_blank_loses_where_the_winner_was_picked(table):
    table.play("Go", {"Dev": 5, "Kit": ""}, winners=["Dev"])
    assert summary(table, "Kit").standing.contests == 1


def test_one_round_of_a_late_joiner_is_no_record(table):
    play = table.start("Golf", ["Dev", "Mara", "Kit"], "lowest")
    table.write(play, "pad:layout", "rounds")
    for side, number, text in [(0, 1, 9), (1, 1, 8), (0, 2, 7), (1, 2, 9), (2, 2, 1)]:
        table.type(play, side, str(text), f"round.{number}")
    assert "16 record, Dev" in table.read(table.finish(play).game)


def test_an_impossible_score_counts_but_is_no_record_until_mended(table):
    table.play("Arboretum", {"Dev": 12, "Mara": 3})
    play = table.start(sides=["Dev", "Mara"])
    table.write(play, "pad:layout", "rows")
    table.type(play, 0, "4", "row.OA")
    table.type(play, 1, "25", "row.OA")
    page = table.read(table.finish(play))
    assert "Mara, Oak: Is 25 right?" in page
    assert "A new" not in page
    assert column(play, "won") == [False, True]
    assert "12 record, Dev" in table.read(play.game)
    table.post("pad_reopen", play)
    table.type(play, 1, "15", "row.OA")
    assert "15 record, Mara" in table.read(play.game)


def test_equal_nemeses_are_both_named_and_neither_is_called_the_greatest(table):
    for _ in range(3):
        table.play("Go", {"Dev": 1, "Mara": 2, "Kit": 3})
    page = table.read(Player.find(table.group, "Dev"))
    assert page.count("finished ahead of you in 3 of 3 plays.") == 2
    assert "anyone else" not in page


def test_the_years_tied_awards_name_every_holder(table):
    for game, day, winner in [("Go", "03", "Dev"), ("Azul", "10", "Mara")]:
        for _ in range(2):
            table.play(game, {winner: 2, "Kit": 1}, on=f"2025-01-{day}")
    page = table.read("/stats/2025/")
    assert "Game of the year Go and Azul" in page
    assert "Longest streak Dev and Mara" in page
    assert "Longest night 3 January and 10 January" in page


def test_a_players_best_leaves_out_what_the_games_page_does(table):
    table.play("Go", {"Mara": 5, "Kit": 1})
    table.play("Go", {"Dev": 99})
    assert [row.best for row in summary(table, "Dev").games] == [None]


def test_best_games_are_in_the_order_that_they_claim(table):
    table.play("Azul", {"Dev": 1, "A": 2, "B": 3, "C": 4})
    for score in (3, 1, 1, 1):
        table.play("Go", {"Dev": score, "A": 2})
    table.play("Patience", {"Dev": 1})
    assert [str(row.game) for row in summary(table, "Dev").games] == ["Azul", "Go", "Patience"]


def test_a_play_kept_out_of_the_stats_is_marked_wherever_it_is_listed(table):
    table.play("Go", {"Dev": 1})
    play = table.play("Go", {"Dev": 2})
    editing(table.client, "play_edit", play).send(in_stats=None)
    for page in (play.game, play.night, "/nights/"):
        assert table.read(page).count("Not in the stats") == 1
    assert "One more play is listed, but kept out of the stats." in table.read(play.game)


def test_the_review_button_follows_the_period(table):
    for year in (2024, 2025):
        table.play("Go", {"Dev": 1}, on=f"{year}-05-05")
    assert "2024 in review" in table.read("/stats/?start=2024-01-01&end=2024-12-31")
    assert "2025 in review" in table.read("/stats/")


def test_an_empty_period_is_not_an_empty_journal(table):
    table.play("Go", {"Dev": 1})
    for path in ("/stats/", Player.objects.get().get_absolute_url()):
        page = table.read(f"{path}?end=2020-01-01")
        assert "No finished play matches. Clear the filter" in page
        assert "Import" not in page


@pytest.mark.parametrize(
    ("scores", "headline"),
    [({"You": 2, "Dev": 1}, "You win "), ({"?": 1, "?+Dev": 2}, "Guest 2 & Dev win")],
)
def test_headlines_are_true_and_good_english(table, scores, headline):
    play = table.play("Go", scores)
    assert headline in table.read(play)
    assert headline in table.read("/nights/")

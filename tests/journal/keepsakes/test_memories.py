import datetime

import pytest

from journal.keepsakes import memories
from journal.models import Night


@pytest.fixture
def on(table, monkeypatch):
    def memory(day):
        today = datetime.date.fromisoformat(day)
        with monkeypatch.context() as patch:
            patch.setattr("journal.models.Group.night_date", lambda *_: today)
            return table.read("/memory/")

    return memory


def play(table, day, game="Azul", winner="Dev"):
    return table.play(game, {"Dev": 1, "Mara": 1, winner: 2}, on=day)


def test_a_night_comes_back_in_its_week_of_later_years(table, on):
    old = play(table, "2022-01-01")
    play(table, "2022-01-01", "Hive")
    assert on("2022-01-02") == ""
    assert on("2023-01-01") == "A year ago tonight You played Azul and Hive."
    assert on("2024-12-30") == "3 years ago this week You played Azul and Hive."
    assert on("2025-01-05") == ""
    Night.objects.update(title="The long one")
    assert on("2025-01-04") == "3 years ago this week The long one"
    old.night.discard()
    assert on("2025-01-04") == ""


def test_a_leap_day_is_remembered(table, on):
    play(table, "2020-02-29")
    assert on("2023-02-28").startswith("3 years ago this week")
    assert on("2024-02-29").startswith("4 years ago tonight")


def test_a_round_number_of_plays_is_news_for_a_week(table, on, monkeypatch):
    monkeypatch.setattr(memories, "_EARLY_MILESTONES", (3,))
    for game, winner in (("Azul", "Dev"), ("Azul", "Mara"), ("Hive", "Dev")):
        play(table, "2025-03-07", game, winner)
    assert on("2025-03-13") == "A milestone Hive was play number 3 in this journal."
    assert on("2025-03-14") == ""
    play(table, "2025-04-01", "Azul", "Mara")
    assert on("2025-04-01") == "A milestone You have played Azul 3 times."


def test_ten_years_of_a_game_that_is_still_played(table, on):
    for year in range(2015, 2020):
        play(table, f"{year}-06-01", winner=("Dev", "Mara")[year % 2])
    assert "milestone" not in on("2025-06-02")
    play(table, "2024-09-09")
    assert on("2025-06-02") == "A milestone That is 10 years of Azul."
    assert "milestone" not in on("2025-05-31")
    assert "milestone" not in on("2026-06-02")


def test_a_record_streak_is_in_reach_while_its_player_is_playing(table, on):
    for winner in ["Dev"] * 4 + ["Mara"] * 2:
        play(table, "2025-03-07", winner=winner)
    assert on("2025-03-08") == ""
    play(table, "2025-03-08", winner="Mara")
    assert on("2025-03-08").endswith("3 wins in a row for Mara. One more would equal the record.")
    play(table, "2025-03-08", winner="Mara")
    assert on("2025-03-08").endswith("4 wins in a row for Mara. One more would be a new record.")
    assert on("2025-06-01") == ""


def test_the_home_page_recalls_nothing_during_a_game(table):
    play(table, "2025-03-07")
    assert "/memory/" in table.client.get("/").text
    table.start()
    assert "/memory/" not in table.client.get("/").text

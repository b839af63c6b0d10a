"""Looking at a layout changes no score, and a running score is part of every total."""

import pytest
from playwright.sync_api import expect

from tests.helpers.tables import column, fresh


@pytest.fixture
def play(table):
    return table.start("Carcassonne", ["Ann", "Ben"])


def add(phone, name, keys):
    phone.tap(name)
    phone.press(keys)


def test_points_added_after_a_look_at_the_sheet_still_count(table, play, host, new_guest):
    for name, keys in (("Ann", "4"), ("Ann", "12"), ("Ben", "9")):
        add(host, name, keys)
    host.tap("Sheet", "radio")
    host.has_totals("16", "9")
    host.tap("Running", "radio")
    new_guest("Ann").tap("Sheet", "radio")
    add(host, "Ben", "20")
    host.tap("Sheet", "radio")
    expect(host.page.locator("[data-running]:visible")).to_have_text(["16", "29"])
    host.page.get_by_role("button", name="Ann · Cities by fields").tap()
    host.press("2")
    host.tap("Finish")
    host.sees("Ben wins")
    assert column(play, "score") == [22, 29]
    host.tap("Rematch")
    expect(host.page.get_by_role("radio", name="Running")).to_be_checked()


def test_a_new_row_goes_on_from_the_running_score(table, phone):
    play = table.start("Tak", ["Ann", "Ben", "Cy"])
    for side, points in enumerate(("55", "30", "20")):
        table.type(play, side, points, "add.a")
    phone.open(play.pad)
    phone.tap("Add a row")
    phone.page.get_by_label("The row’s name").fill("Coins")
    phone.tap("Done")
    phone.tap("Ann · Coins: blank")
    phone.press("5")
    phone.has_totals("60", "30", "20")


def test_a_look_at_another_layout_leaves_a_recorded_result_alone(table, phone):
    play = table.start("Tak", ["Ann", "Ben"])
    for side, (total, first_round) in enumerate([("9", "1"), ("5", "7")]):
        table.type(play, side, total)
        table.type(play, side, first_round, "round.1")
    cells = table.finish(play).pad.texts()
    phone.open(play)
    phone.tap("Edit")
    phone.tap("Rounds", "radio")
    phone.sees("For Ann and Ben, “One sum” counts, until you type here.")
    phone.tap("Done")
    phone.sees("Ann wins")
    assert (column(play, "score"), fresh(play).pad.texts()) == ([9, 5], cells)


def test_typing_in_another_layout_changes_only_that_players_score(table, phone):
    play = table.start("Tak", ["Ann", "Ben"])
    phone.open(play.pad)
    phone.press("9>5")
    phone.tap("Rounds", "radio")
    phone.press("1>7")
    phone.has_totals("1", "7")
    phone.tap("One sum", "radio")
    phone.tap("Ann: 9")
    phone.press("0")
    phone.has_totals("90", "7")
    phone.tap("Finish")
    phone.sees("Ben: the 5 under “One sum” is not counted. With “Rounds”, the total is 7.")
    phone.tap("Finish anyway")
    phone.sees("Ann wins")
    assert column(play, "score") == [90, 7]


def test_a_guest_adds_to_their_own_running_score_and_the_host_to_the_others(host, new_guest):
    new_guest("Ben").press("4>5>")
    host.has_totals("", "9")
    host.press("1>2")
    host.has_totals("3", "9")

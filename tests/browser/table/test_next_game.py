"""A shared table holds together from one game to the next."""

import pytest
from playwright.sync_api import expect

from journal.models import Play
from tests.helpers.tables import column, fresh


@pytest.fixture
def play(table):
    return table.start("Tak", ["Dev", "Mara", "Kit"])


def rematch(table, play):
    table.post("rematch", play)
    return Play.objects.latest("pk")


def goes_on(phone, cell):
    phone.tap("Open its pad", "link")
    expect(phone.page.locator("[data-next-game]")).to_be_hidden()
    expect(phone.page.locator("label[for=sum]")).to_have_text(cell)


def test_a_late_score_leaves_the_game_finished_and_its_guest_is_led_on(table, play, new_guest):
    mara = new_guest("Mara")
    mara.lose_wifi()
    mara.press("9")
    table.type(play, 0, "5")
    table.finish(play)
    mara.regain_wifi()
    mara.tap("Reopen, use mine")
    mara.sees("This game is finished.")
    expect(mara.page.locator("#status")).to_have_text("Saved")
    second = rematch(table, play)
    goes_on(mara, "Mara")
    mara.press("1")
    mara.has_status("Saved")
    assert (column(play, "score"), [*second.pad.texts().values()]) == ([5, 9, None], ["total", "1"])


def test_a_correction_that_was_left_open_takes_no_score_of_the_next_game(
    table, play, host, new_guest
):
    mara = new_guest("Mara")
    host.press("5>3")
    host.has_status("Saved")
    host.open(table.finish(play))
    host.tap("Edit")
    host.tap("Back", "link")
    mara.sees("This game is finished.")
    host.tap("Rematch")
    goes_on(mara, "Mara")
    host.press("1>2")  # Mara has typed nothing yet, but her column is hers.
    host.has_totals("1", "", "2")
    host.tap("Finish")
    host.sees("There is no score yet for Mara.")
    assert column(play, "score") == [5, None, 3]


def test_guests_go_on_from_a_mistaken_rematch_to_a_team_game(table, play, new_guest):
    mara = new_guest("Mara")
    mistake = rematch(table, table.finish(play))
    goes_on(mara, "Mara")
    table.post("play_delete", mistake)
    table.start("Tichu", ["Dev+Noor", "Kit+Mara"])
    goes_on(mara, "Kit & Mara")


def test_two_phones_with_one_name_are_told_when_one_replaces_the_other(new_guest):
    first, second = new_guest("Mara"), new_guest("Mara")
    first.press("12>")
    first.tap("Dev: blank")
    second.tap("Mara: 12")
    second.press("<<7")
    first.sees("Mara: Mara, on another phone, replaced your “12” with “7”.")
    second.sees("Mara: you replaced Mara’s “12” with “7”.")


@pytest.mark.parametrize("must_poll", [False, True])
def test_the_table_view_and_an_open_result_keep_up(table, play, new_phone, must_poll):
    screen, reader = new_phone(), new_phone()
    if must_poll:
        screen.refuse_streams()
        reader.refuse_streams()
    screen.open(f"{play.get_absolute_url()}table/")
    table.type(play, 0, "5")
    reader.open(table.finish(play))
    reader.sees("Dev wins")
    table.post("pad_reopen", play)
    table.type(play, 1, "6")
    table.type(table.start("Go", ["Kit", "Dev"]), 0, "81")
    reader.sees("Mara wins")
    reader.sees("The next game has started.")
    screen.sees("81")
    assert not fresh(play).pad.is_open

"""Columns move, and every score stays with its player."""

import pytest
from playwright.sync_api import expect

from journal.models import Seat
from tests.helpers.tables import column, side_key


@pytest.fixture
def play(table):
    return table.start("Tak", ["Ann", "Ben", "Cy"])


def move_cy_to_the_front(phone):
    phone.tap("More")
    phone.tap("Move the columns")
    earlier = phone.page.locator("#order li", has_text="Cy").get_by_label("Earlier")
    earlier.tap()
    earlier.tap()
    phone.tap("Close")


def has_columns(phone, *names):
    expect(phone.page.locator("#order li")).to_have_text(list(names))


def test_a_move_leaves_queued_scores_and_a_busy_phones_order_alone(play, host, new_phone):
    busy, idle = new_phone(), new_phone()
    for phone in (busy, idle):
        phone.open(play.pad)
        phone.has_status("Saved")
    busy.lose_wifi()
    busy.press("1>")
    move_cy_to_the_front(host)
    has_columns(idle, "Cy", "Ann", "Ben")
    busy.regain_wifi()
    host.has_totals("", "1", "")
    busy.page.reload()
    busy.press("2>3")
    busy.has_totals("1", "2", "3")
    idle.has_totals("3", "1", "2")
    busy.open("/")
    busy.open(play.pad)
    busy.has_totals("3", "1", "2")
    host.tap("Finish")
    host.sees("Cy wins")
    assert column(play, "score") == [1, 2, 3]


def test_new_rounds_take_the_moved_order_and_history_undoes_it(play, host):
    move_cy_to_the_front(host)
    host.tap("Rounds", "radio")
    host.press("1>2>3>" * 3 + "10")
    host.has_totals("13", "6", "9")
    host.has_status("Saved")
    assert play.pad.texts()[f"{side_key(play, 2)}:round.4"] == "10"
    host.tap("More")
    host.tap("History")
    host.page.locator("#history li", has_text="Cy, Ann, Ben").get_by_role("button").tap()
    has_columns(host, "Ann", "Cy", "Ben")


def test_the_first_player_types_first_and_a_long_name_leaves_the_round_in_sight(table, phone):
    long_name = "Maximiliane Wolkenstein-Oberammergau von Hohenzollern"
    play = table.start("Tak", ["Ann", long_name])
    Seat.objects.filter(player__name=long_name).update(turn=1)
    phone.open(play.pad)
    phone.tap("Rounds", "radio")
    expect(phone.page.locator("label[for=sum]")).to_have_text(f"{long_name} · Round 1")
    row = phone.page.locator("label[for=sum] strong")
    assert row.evaluate("row => row.clientWidth > 0 && row.scrollWidth <= row.clientWidth")


def test_history_names_the_species(table, phone):
    play = table.start()
    table.write(play, "pad:rows", "BS CA CB DO JA MA OA RP")
    table.type(play, 0, "OA2 MA3", "input.grid")
    table.type(play, 0, "OA2 / BS4", "input.grid")
    phone.open(play.pad)
    phone.tap("More")
    phone.tap("History")
    expect(phone.page.locator("#history li p")).to_have_text(
        [
            "Added Blue Spruce 4. Removed Maple 3.",
            "Added Oak 2 and Maple 3.",
            "Removed Tulip Poplar and Willow.",
        ]
    )

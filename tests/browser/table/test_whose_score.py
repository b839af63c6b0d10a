"""On a shared pad, no score lands on the wrong person or is replaced in silence."""

import pytest
from playwright.sync_api import expect

from tests.helpers.forms import lineup_of
from tests.helpers.tables import column, fresh


@pytest.fixture
def play(table):
    return table.start()


def selected(phone):
    return expect(phone.page.locator("label[for=sum]"))


def test_the_hosts_next_passes_over_a_guests_column(host, new_guest):
    new_guest("Mara").press("9")
    host.has_totals("", "9", "")
    host.press("4>7")
    host.has_totals("4", "9", "7")


@pytest.mark.parametrize("has_a_keyboard", [False, True])
def test_a_number_typed_past_the_last_cell_does_not_run_on(host, new_guest, has_a_keyboard):
    def type_in(keys):
        host.page.keyboard.type(keys.replace(">", "\n")) if has_a_keyboard else host.press(keys)

    new_guest("You").press("9")
    host.has_totals("", "", "9")
    type_in("50>50>-10")
    host.sees("There is no next cell.")
    host.has_totals("50", "50", "9")
    type_in("+2")
    host.has_totals("50", "52", "9")
    expect(host.page.locator("#sum-problem")).to_be_empty()
    type_in(">")
    host.page.locator(".cell[aria-current]").tap()
    type_in("0")
    host.has_totals("50", "70", "9")


def test_the_host_goes_down_their_own_column_and_any_that_they_have_taken_on(
    table, play, host, new_guest
):
    host.tap("Rounds", "radio")
    host.has_status("Saved")
    new_guest("Mara").press("9")
    host.has_totals("", "9", "")
    host.press("4>5")
    host.tap("You · Round 1: blank")
    host.press("1>>2")
    host.has_totals("9", "9", "3")


def test_replacing_anothers_score_is_said_on_both_phones_and_either_can_undo_it(host, new_guest):
    mara = new_guest("Mara")
    mara.press("12>")
    mara.tap("Dev: blank")
    host.tap("Mara: 12")
    host.press("<<7")
    host.sees("Mara: you replaced Mara’s “12” with “7”.")
    mara.sees("Mara: Dev replaced your “12” with “7”.")
    mara.page.reload()
    host.tap("You: blank")
    mara.page.locator("[data-replaced]").get_by_role("button", name="Undo").tap()
    for phone in (host, mara):
        phone.has_totals("", "12", "")
        expect(phone.page.locator("[data-replaced]")).to_have_count(0)


def test_an_offline_15_clashes_with_a_1_typed_meanwhile(host, new_guest):
    mara = new_guest("Mara")
    mara.lose_wifi()
    mara.press("1")
    mara.has_status("1 waiting")
    mara.press("5")
    host.tap("Mara: blank")
    host.press("1")
    host.has_status("Saved")
    mara.regain_wifi()
    mara.sees("you typed “15”, but Dev typed “1”.")


def test_a_late_joiner_does_not_put_the_next_round_one_person_off(table, phone):
    play = table.start("Golf", ["Dev", "Mara"])
    phone.open(play.pad)
    phone.tap("Rounds", "radio")
    phone.press("1>2>1>2")
    phone.has_status("Saved")
    phone.open("/")  # An open pad would reload at the change, and keep its cell.
    lineup_of(table.client, play).send(newcomer="Kit")
    phone.open(play.pad)
    selected(phone).to_have_text("Dev · Round 3")
    phone.press("1>2>7")
    phone.has_totals("3", "6", "7")


def test_undo_after_changing_12_to_15_gives_12(host):
    host.press("12>")
    host.tap("Dev: 12")
    host.press("<5")
    host.has_totals("15", "", "")
    host.tap("Undo")
    host.has_totals("12", "", "")


def test_0_scratches_a_tick_and_any_other_digit_ticks_it(table, phone):
    phone.open(table.start("Yahtzee", ["Dev"]).pad)
    phone.tap("Dev · Large straight: blank")
    phone.has_totals("40")
    phone.press("0")
    phone.has_totals("0")
    phone.press("4")
    phone.has_sum("1")


@pytest.mark.parametrize(
    ("keys", "text"), [("-+5", "5"), ("--5", "−5"), ("4×-+5", "4 + 5"), ("4--5", "4 − −5")]
)
def test_a_sign_pressed_by_mistake_gives_way(host, keys, text):
    host.press(keys)
    host.has_sum(text)


def test_finish_asks_on_an_empty_pad_and_asks_a_guest_about_a_blank(play, host, new_guest):
    host.tap("Finish")
    host.sees("Nobody has a total yet")
    host.tap("Keep scoring")
    mara = new_guest("Mara")
    mara.press("9")
    mara.tap("Finish")
    mara.sees("There is no score yet for Dev and You.")
    assert fresh(play).finished_at is None
    mara.tap("Finish anyway")
    mara.sees("Mara wins")


def test_a_guest_is_led_to_the_rematch(table, play, host, new_guest):
    mara = new_guest("Mara")
    table.type(play, 0, "3")
    table.post("rematch", table.finish(play))
    mara.tap("Open its pad", "link")
    mara.has_totals("", "", "")
    selected(mara).to_have_text("Mara")


def test_the_pad_shows_one_trophy_after_a_tiebreak(table, phone):
    play = table.play("Arboretum", {"Dev": 5, "Mara": 5})
    table.post("pad_reopen", play)
    for side in (0, 1):
        table.type(play, side, str(3 + side), "tiebreak.species")
    phone.open(play.pad)
    phone.has_totals("5", "5")
    phone.has_trophies(1, "Leading")


def test_late_edits_can_be_taken_all_at_once(table, phone):
    play = table.start(sides=["Dev", "Mara", "Kit", "Noor"])
    phone.open(play.pad)
    phone.has_status("Saved")
    phone.lose_wifi()
    phone.press("1>2>3>4")
    table.finish(play)
    phone.regain_wifi()
    phone.sees("4 edits are not saved.")
    expect(phone.page.locator("[data-offer]").last).to_be_in_viewport(ratio=1)
    phone.tap("Use all")
    phone.has_status("Saved")
    assert column(play, "score") == [1, 2, 3, 4]

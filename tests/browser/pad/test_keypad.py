from random import Random

import pytest
from playwright.sync_api import expect

from tests.helpers.cases.sums import CASES, outcome
from tests.helpers.tables import column, fresh


@pytest.fixture
def play(table, phone):
    play = table.start()
    phone.open(play.pad)
    phone.has_status("Saved")
    return play


def test_the_browser_reads_sums_exactly_as_the_server_does(phone, play):
    random = Random(1)
    noise = [
        "".join(random.choices("0011259..,,+-×x= e", k=random.randint(1, 9))) for _ in range(3000)
    ]
    expected = CASES + [outcome(text) for text in noise]
    read_all = """async (cases) => {
        const { evaluate, format } = await import("/static/js/pad/sums.js");
        return cases.map(({ text }) => {
            const result = evaluate(text);
            return { text, ...result, value: format(result.value).replace("−", "-") || null };
        });
    }"""
    assert phone.page.evaluate(read_all, expected) == expected


def test_typing_starts_two_taps_from_home(table, phone):
    table.play("Azul", {"Dev": 1, "Mara": 2})
    phone.open("/")
    phone.tap("Azul", "link")
    phone.tap("Start")
    phone.has_status("Saved")
    phone.press("7")
    phone.has_totals("7", "")


def test_a_sum_shows_its_value_and_reopens_as_typed(phone, play):
    phone.press("4+4×2-1.5")
    phone.sees("= 10.5")
    phone.press(">-3")
    phone.has_totals("10.5", "−3", "")
    phone.page.get_by_role("button", name="Dev:").tap()
    phone.has_sum("4 + 4 × 2 − 1.5")


def test_delete_takes_a_character_and_undo_takes_a_term(phone, play):
    phone.press("12+34+<<")
    phone.has_sum("12 + 3")
    phone.press(">9")
    for text in ("", "12 + 34 + ", "12 + 34", "12"):
        phone.tap("Undo")
        phone.has_sum(text)


def test_a_hardware_keyboard_and_paste_work(phone, play):
    keyboard = phone.page.keyboard
    keyboard.type("2x3+4\n61,5")
    keyboard.press("ControlOrMeta+a")
    keyboard.press("ControlOrMeta+c")
    keyboard.press("ArrowDown")
    keyboard.press("ControlOrMeta+v")
    phone.has_totals("10", "61.5", "61.5")
    keyboard.press("ControlOrMeta+z")
    phone.has_totals("10", "61.5", "")


def test_an_unreadable_sum_says_why_and_finish_leads_back_to_it(phone, play):
    phone.press("4.5.1>7>2")
    phone.tap("Finish")
    phone.sees("4.5.1 is not a number.")
    phone.has_sum("4.5.1")
    phone.press("<<")
    phone.tap("Finish")
    phone.sees("Mara wins")


def test_species_are_chosen_and_switching_keeps_what_was_typed(phone, play):
    phone.press("17>12")
    phone.tap("Species", "radio")
    phone.tap("First edition", "radio")
    for name in ("Magnolia", "Olive"):
        phone.tap(name, "checkbox")
    phone.sees("3 players use 8. 8 are ticked")
    phone.tap("Use these")
    expect(phone.page.locator(".leaf:visible")).to_have_count(8)
    phone.press("4+4")
    phone.sees("Dev · Lilac")
    phone.has_totals("8", "12", "")
    phone.sees("For Dev, “Species” counts. “One sum” is kept, unused.")
    phone.sees("For Mara, “One sum” counts")
    phone.tap("One sum", "radio")
    phone.has_totals("8", "12", "")
    phone.sees("For Dev, “Species” counts, until you type here.")
    phone.tap("Dev: 17")


def test_the_rules_are_one_tap_away(phone, play):
    phone.tap("Rules")
    expect(phone.page.get_by_role("dialog")).to_contain_text("+2 for ending on an 8")


def test_correcting_round_two_during_round_seven_moves_totals_and_the_lead(table, phone):
    play = table.start("Golf", ["Dev", "Mara"], "lowest")
    phone.open(play.pad)
    phone.tap("Rounds", "radio")
    phone.page.keyboard.type("1\n2\n" * 6 + "1")
    phone.has_totals("7", "12")
    phone.page.get_by_role("button", name="Dev · Round 2").tap()
    phone.press("3")
    phone.has_totals("19", "12")
    expect(phone.page.locator("tfoot:visible td").nth(1).get_by_role("img")).to_be_visible()
    phone.tap("Finish")
    phone.sees("There is nothing for Mara in round 7.")
    phone.tap("Finish anyway")
    phone.sees("Mara wins")
    assert column(play, "score") == [19, 12]


def test_twenty_players_scroll_inside_the_pad(table, phone):
    phone.open(table.start("Werewolf", [f"Player {number}" for number in range(20)]).pad)
    phone.tap("Rounds", "radio")
    phone.page.keyboard.type("1\n" * 19)
    assert phone.fits()
    for part in (".cell[aria-current]", "tfoot:visible td:last-child", "[data-key=next]"):
        expect(phone.page.locator(part)).to_be_in_viewport(ratio=0.9)


@pytest.mark.parametrize(
    ("rule", "keys", "button", "result"),
    [("no_points", "", "We lost", "Lost together"), ("highest", "12", "We won", "Won together")],
)
def test_a_coop_result_is_one_tap(table, phone, rule, keys, button, result):
    play = table.start("Pandemic", ["Dev+Mara"], rule, coop=True)
    phone.open(play.pad)
    phone.press(keys)
    phone.tap(button)
    phone.sees(result)
    assert column(play, "score") == [int(keys) if keys else None]


def test_without_points_the_winners_are_tapped(table, phone):
    play = table.start("Codenames", ["Dev+Kit", "Mara+You"], "no_points")
    phone.open(play.pad)
    phone.page.get_by_role("group").get_by_text("Mara & You").tap()
    phone.tap("Finish")
    phone.sees("Mara & You win")
    assert fresh(play).decided_by == "hand"


def test_undo_after_a_switch_of_layout_takes_only_what_was_typed_there(phone, play):
    phone.press("9>17")
    phone.tap("Rounds", "radio")
    phone.press("4")
    phone.tap("Undo")
    phone.has_totals("9", "17", "")


def test_moving_onto_a_score_replaces_it_with_a_digit_and_extends_it_with_a_sign(phone, play):
    keyboard = phone.page.keyboard
    for key in ["1", "2", "Tab", "7", "Tab", "3", "Shift+Tab", "+", "1", "ArrowUp", "5"]:
        keyboard.press(key)
    phone.has_totals("5", "8", "3")
    phone.press(">×2>4>")
    phone.has_totals("5", "9", "4")
    expect(phone.page.get_by_role("button", name="Finish")).to_be_focused()


def test_minus_twice_subtracts_a_negative(phone, play):
    phone.press("5--3")
    phone.has_totals("8", "", "")


def test_the_second_half_of_a_double_tap_does_nothing_on_the_next_page(phone, play):
    phone.page.clock.set_fixed_time(0)
    phone.press("7>5>3")
    phone.tap("Finish")
    phone.tap("Share", "link")  # It is where Finish was.
    phone.page.wait_for_load_state("networkidle")
    assert phone.page.url == phone.origin + play.get_absolute_url()
    phone.page.clock.set_fixed_time(1)
    phone.tap("Share", "link")
    phone.page.wait_for_url("**/picture/")
    phone.page.go_back()
    phone.tap("Edit")
    phone.press("15")
    phone.has_totals("15", "5", "3")


def test_four_long_names_fit_beside_the_species(table, phone):
    phone.open(table.start(sides=["Mara", "Alexandria", "Christopher", "Bartholomew"]).pad)
    phone.tap("Species", "radio")
    expect(phone.page.locator("tfoot:visible td:last-child")).to_be_in_viewport(ratio=1)


def test_two_thumbs_that_overlap_and_a_keyboard_each_press_a_key_once(phone, play):
    def thumb_on(key):
        box = phone.page.locator(f'[data-key="{key}"]').bounding_box()
        return {"id": key, "x": box["x"] + 9, "y": box["y"] + 9}

    phone.page.get_by_role("button", name="9", exact=True).press("Enter")
    one, two = thumb_on(1), thumb_on(2)
    touch = phone.page.context.new_cdp_session(phone.page)
    for kind, thumbs in [("Start", [one]), ("Start", [one, two]), ("End", [one]), ("End", [two])]:
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": thumbs})
    phone.has_status("Saved")
    phone.has_sum("912")


def test_the_keypad_is_out_of_reach_until_its_script_runs(table, phone):
    phone.page.route("**/pad/main.*.js", lambda route: route.abort())
    phone.open(table.start().pad)
    expect(phone.page.locator(".keypad")).to_be_hidden()


def test_a_game_started_by_mistake_is_deleted_from_its_menu(phone, play):
    phone.tap("More")
    phone.tap("Delete this play")
    phone.sees("Deleted a play of Arboretum")
    assert fresh(play).deleted_at


def test_the_history_names_a_layout_as_the_pad_does(phone, play):
    phone.page.get_by_label("Rounds").first.check()
    phone.has_status("Saved")
    phone.tap("More")
    phone.tap("History")
    expect(phone.page.locator("#history li").first).to_contain_text("to “Rounds”")


def test_the_history_names_the_value_that_it_would_put_back(phone, play):
    for keys in ("19", "<<", "4"):
        phone.press(keys)
        phone.has_status("Saved")
    phone.tap("More")
    phone.tap("History")
    phone.tap("Use 19")
    phone.has_totals("19", "", "")

"""Back, and second taps."""

import datetime

from playwright.sync_api import expect

from journal.models import Play, Player
from tests.helpers.tables import names


def test_back_and_save_keeps_the_player_who_was_added(table, phone):
    play = table.start(sides=["Dev", "Mara"])
    Player.add(table.group, "Kit")
    phone.open(f"{play.get_absolute_url()}lineup/")
    phone.page.get_by_text("Someone else").tap()
    phone.page.keyboard.type("Tess")
    phone.tap("Add")
    phone.sees("Tess")
    for _ in range(2):
        phone.tap("Save")
        phone.has_totals("", "", "")
        assert names(play) == ["Dev", "Mara", "Tess"]
        phone.page.go_back()
        phone.page.wait_for_timeout(500)  # Or the next tap is taken for half of a double one.


def test_back_after_start_and_start_again_is_one_play(table, phone):
    Player.add(table.group, "Mara")
    phone.open("/play/?game=Go")
    phone.tap("Start")
    phone.press("7")
    phone.has_status("Saved")
    phone.page.go_back()
    phone.sees("This game has started")
    phone.page.wait_for_timeout(500)
    phone.tap("Start")
    phone.has_totals("7", "")
    assert Play.objects.count() == 1


def test_a_double_tap_on_start_presses_no_key(table, phone):
    phone.page.clock.set_fixed_time(0)
    phone.open("/play/?game=Go")
    start = phone.page.get_by_role("button", name="Start").bounding_box()
    place = (start["x"] + 40, start["y"] + start["height"] / 2)
    phone.page.touchscreen.tap(*place)
    phone.has_status("Saved")
    phone.page.touchscreen.tap(*place)
    phone.has_sum("")
    phone.page.clock.set_fixed_time(1)
    phone.page.touchscreen.tap(*place)
    phone.has_sum("0")


def test_back_and_the_arrow_return_to_the_same_search_and_place(table, phone):
    for day in range(1, 29):
        table.play("Go" if day > 1 else "Azul", {"Dev": 1}, on=str(datetime.date(2025, 2, day)))
    phone.open("/nights/?q=go")
    cards = phone.page.locator(".night-card")
    for count in (12, 24):
        expect(cards).to_have_count(count)
        # The End key scrolls gradually, and a second press does nothing until it has stopped.
        phone.page.evaluate("() => scrollTo(0, document.body.scrollHeight)")
    for go_back in (phone.page.go_back, lambda: phone.tap("Back", "link")):
        cards.nth(25).get_by_role("link").tap()
        phone.sees("Edit this night")
        go_back()
        expect(cards).to_have_count(27)
        expect(cards.nth(25)).to_be_in_viewport()


def test_a_navigation_that_is_overtaken_reports_no_error(phone):
    phone.open("/")
    with phone.page.expect_navigation(url="**/players/"):
        phone.page.evaluate("""() => {
            addEventListener("pageswap", () => location.assign("/players/"), { once: true });
            location.assign("/games/");
        }""")
    assert phone.errors == []

"""Selecting plays and changing them, on a phone."""

from playwright.sync_api import expect

from journal.models import Play
from tests.helpers.browser.looks import broken_words
from tests.helpers.transfer.logs import bring
from tests.helpers.transfer.samples import many_plays


def test_all_the_plays_of_a_game_join_a_campaign_in_six_taps(table, phone):
    for date in ("2025-03-01", "2025-03-01", "2025-03-08"):
        table.play("Frosthaven", {"Dev+Mara": ""}, winners=[], coop=True, on=date)
    table.play("Azul", {"Dev": 1, "Mara": 2})
    phone.open("/nights/")
    phone.page.get_by_role("searchbox").tap()
    phone.page.keyboard.type("fro")
    phone.tap("Frosthaven game 3 plays", "link")
    expect(phone.page.locator("#offers")).to_be_empty()
    phone.tap("Select", "link")
    phone.sees("Plays selected: 3")
    phone.tap("Put in a campaign", "link")
    expect(phone.page.get_by_role("textbox", name="Campaign")).to_be_focused()
    phone.page.keyboard.type("Winter")
    phone.tap("Preview")
    phone.sees("3 plays will join the campaign “Winter”.")
    phone.tap("Confirm")
    phone.sees("Put 3 plays in the campaign “Winter”.")
    assert Play.objects.filter(campaign__name="Winter").count() == 3
    phone.tap("Undo")
    phone.sees("Undone:")
    assert not Play.objects.exclude(campaign=None).exists()


def test_a_selection_reaches_rows_that_load_later_and_outlasts_back(table, phone):
    bring(table.group, many_plays(40))
    rows = phone.page.locator("#plays").get_by_role("checkbox")
    phone.open("/plays/")
    phone.tap("Select", "link")
    phone.sees("Plays selected: 0")
    phone.look()
    rows.first.tap()
    phone.sees("Plays selected: 1")
    phone.tap("All 40 plays", "checkbox")
    rows.first.tap()
    phone.page.locator("#plays .rest").scroll_into_view_if_needed()
    expect(rows.nth(39)).to_be_checked()
    rows.last.tap()
    phone.tap("Delete", "link")
    phone.sees("38 plays will be deleted.")
    phone.page.go_back()
    phone.sees("Plays selected: 38")
    expect(rows.first).not_to_be_checked()


def test_taking_a_condition_off_does_not_select_the_plays_that_it_hid(table, phone):
    for game in ("Azul", "Go"):
        table.play(game, {"Dev": 1})
    phone.open("/plays/select/?game=Azul")
    phone.sees("Plays selected: 1")
    phone.page.get_by_role("link", name="take this off").tap()
    phone.sees("All 2 plays")
    phone.sees("Plays selected: 0")


def test_a_games_name_stays_whole_beside_the_menu_on_a_laptop(table, phone):
    table.play("Carcassonne", {f"Player with a long name {number}": 1 for number in range(5)})
    phone.page.set_viewport_size({"width": 1280, "height": 800})
    phone.open("/plays/select/")
    phone.sees("Carcassonne")
    assert broken_words(phone.page, ".play-table tbody th") == []

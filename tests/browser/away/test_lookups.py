import pytest
from playwright.sync_api import expect

from tests.helpers.browser.leaving import out_of_reach
from tests.helpers.browser.looks import WIDE_FONT, axe_faults, what_sticks_out
from tests.helpers.shelf.shelves import shelve


@pytest.fixture
def phone(new_phone, table, monkeypatch):
    table.play("Azul", {"Søren": 70, "Weiß": 50, "Dev": 2}, on="2024-12-01")
    table.play("<b>Go</b>", {"Dev": 1, "Bot": 2}, on="2024-12-01")
    shelve(table, "Azul", "Søren")
    shelve(table, "Łódź", "Dev")
    return out_of_reach(new_phone(), table, monkeypatch)


def test_nights_games_and_the_shelf_can_be_looked_up(phone):
    def check(words):
        phone.sees(words)
        assert what_sticks_out(phone.page, WIDE_FONT) == ""
        assert axe_faults(phone.page) == {}

    asked = []
    phone.page.on("request", lambda request: asked.append(request.url))
    phone.page.emulate_media(reduced_motion="reduce")
    phone.page.set_viewport_size({"width": 360, "height": 640})
    phone.tap("Look something up", "link")
    check("(today), when this phone was last home.")
    phone.sees("<b>Go</b> Bot wins")
    phone.tap("Azul Dev wins", "link")
    check("The record is 70, by Søren.")
    phone.sees("2 plays · Søren owns it")
    phone.sees("Søren 70, Weiß 50, Dev 2")
    expect(phone.page.locator(".bars > li")).to_have_text(
        ["Søren 1 of 1", "Dev 1 of 2", "Weiß 0 of 1", "Mara 0 of 1"]
    )
    phone.tap("Back", "link")
    check("Łódź")
    games = phone.page.locator("#view li strong")
    phone.page.get_by_label("Whose games").select_option(label="On the shelf")
    expect(games).to_have_text(["Azul", "Łódź"])
    phone.page.get_by_label("Find a game").fill("lodz")
    expect(games).to_have_text(["Łódź"])
    phone.page.get_by_label("Whose games").select_option(label="Owned by Søren")
    phone.sees("No game was found.")
    assert [url for url in asked if "/static/" not in url and "/away/proof/" not in url] == []


def test_names_are_found_and_matched_as_at_home(phone):
    phone.choose("Azul", "WEISS")
    phone.page.get_by_label("Add a name").fill("so")
    expect(phone.page.get_by_role("listbox").get_by_role("option")).to_have_text(["Søren"])
    expect(phone.page.locator(".seat", has_text="Weiß").locator("input").first).to_be_checked()
    expect(phone.page.locator(".seat", has_text="WEISS")).to_have_count(0)

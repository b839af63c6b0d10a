"""The History's field, on a phone."""

from playwright.sync_api import expect

from tests.helpers.browser.looks import axe_faults
from tests.helpers.shelf.shelves import shelve


def ask(phone, letters, offer):
    field = phone.page.get_by_role("searchbox")
    phone.look()
    field.tap()
    field.press_sequentially(letters)
    phone.tap(offer, "link")
    expect(phone.page.locator("#offers")).to_be_empty()


def test_a_question_takes_four_taps_and_back_takes_one_back(table, phone):
    for partner, is_won in (("Mara", True), ("Mara", False), ("Mara", True), ("Kit", True)):
        side = f"Dev+{partner}"
        table.play("Sky Team", {side: ""}, winners=[side] if is_won else [], coop=True)
    table.play("Azul", {"Dev": 1, "Mara": 2})
    phone.open("/nights/")
    ask(phone, "sky", "Sky Team game 4 plays")
    ask(phone, "mar", "With Mara person 3 plays")
    phone.sees("Together with Mara, you won 2 of 3.")
    phone.tap("Plays", "link")
    phone.tap("Sky Team ×3", "link")
    expect(phone.page.locator("#plays tr")).to_have_count(3)
    phone.page.go_back()
    phone.tap("Sky Team: take this off", "link")
    phone.sees("Against others, Mara won 1 of 1.")


def test_the_offers_fit_a_small_phone_in_german_and_pass_axe(table, new_phone):
    table.play("Azul", {"Dev": 1, "Mara Featherstonehaugh-Cholmondeley of Northumberland": 2})
    phone = new_phone(locale="de")
    phone.page.set_viewport_size({"width": 360, "height": 640})
    phone.open("/plays/")
    for letters, offer in (("", "Erstpartien"), ("mar", "Gewonnen von Mara")):
        phone.page.get_by_role("searchbox").tap()
        phone.page.keyboard.type(letters)
        phone.sees(offer)
        assert phone.fits()
        assert axe_faults(phone.page) == {}
    phone.page.get_by_role("heading", name="Verlauf").tap()
    expect(phone.page.locator("#offers")).to_be_empty()


def test_a_chosen_year_or_shelf_is_in_sight_though_its_row_is_long(table, phone):
    for year in range(2020, 2024):
        play = table.play("Azul", {"Dev": 1}, on=f"{year}-05-01")
    for status in ("owned", "wished", "had"):
        shelve(table, f"Game {status}", status=status)
    year = phone.page.get_by_role("link", name="2020", exact=True)
    for path, chosen in [
        ("/stats/?start=2020-01-01&end=2020-12-31", year),
        (f"{play.game.get_absolute_url()}?start=2020-01-01&end=2020-12-31", year),
        ("/games/?show=had", phone.page.locator(".chip:has([value=had])")),
    ]:
        phone.open(path)
        expect(chosen).to_be_in_viewport(ratio=0.95)

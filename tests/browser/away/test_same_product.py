"""Campaigns, expansions, warnings, breakdowns and the referee, with no server in reach."""

import pytest
from playwright.sync_api import expect

from journal.models import Campaign, Game, Place, Play, Role, Scenario
from scorepad.rules.arboretum.cards import write_grid
from scorepad.rules.arboretum.files import worked_example
from tests.helpers.browser.leaving import out_of_reach
from tests.helpers.tables import column

CAVE = [
    {"key": "gems", "label": "Gems", "most": 9},
    {"key": "pearls", "label": "Pearls", "formula": "2 × [Gems]", "expansion": "Depths"},
]


@pytest.fixture
def leave(new_phone, table, monkeypatch):
    return lambda: out_of_reach(new_phone(), table, monkeypatch)


def fill_fact(phone, label, text):
    phone.look()
    if not phone.page.locator("summary:visible", has_text=label).count():
        phone.page.locator("summary", has_text="More").tap()
    phone.page.locator(".fact > summary", has_text=label).tap()
    phone.page.get_by_label(label, exact=True).fill(text)


def test_a_campaign_goes_on_twice_in_an_evening(table, leave):
    first = table.play(
        "Frost", {"Dev+Søren": ""}, winners=[], on="2025-01-01", rule="no_points", coop=True
    )
    first.campaign, first.notes = Campaign.named("Winter", first.game), "We hid in the mill."
    first.save()
    first.scenarios.add(Scenario.named("The pass, by night", first.game))
    first.expansions.add(table.group.games.create(name="Wolves"))
    first.seats()[1].roles.add(Role.named("Scout", first.game))
    table.group.revise(first)
    table.add_photo(first)
    phone = leave()
    phone.choose("frost")
    phone.tap("Continue", "link")
    phone.sees("We hid in the mill.")
    expect(phone.page.locator(".previously canvas")).to_be_visible()
    phone.sees("The pass, by night")
    expect(phone.page.get_by_label("Wolves")).to_be_checked()
    expect(phone.page.get_by_label("Role of Søren")).to_have_value("Scout")
    phone.tap("Start")
    phone.tap("We won")
    phone.sees("Winter · The pass, by night · Wolves")
    phone.page.get_by_label("A note").fill("Over at last.")
    phone.tap("Done", "link")

    phone.choose("frost")
    phone.tap("Continue", "link")
    phone.sees("Over at last.")
    expect(phone.page.locator(".scenario .value")).to_be_empty()
    fill_fact(phone, "Scenario", "The keep; Hard")
    phone.tap("Start")
    phone.tap("We lost")
    phone.sees("Lost together")

    phone.open(first.campaign)
    phone.sees("3. Hard · The keep")  # The page was drawn before the plays arrived.
    phone.sees("2 plays from this phone are in the journal now.")
    for play in Campaign.objects.get().plays.all():
        assert [str(game) for game in play.expansions.all()] == ["Wolves"]
        assert [str(role) for seat in play.seats() for role in seat.roles.all()] == ["Scout"]
    assert Game.objects.count() == 3


def test_an_expansion_brings_its_row_and_the_result_has_a_breakdown_and_a_warning(table, leave):
    table.group.ownsheets.create(name="Cave", data={"format": 2, "name": "Cave", "rows": CAVE})
    phone = leave()
    phone.score("Cave", "1>2")
    expect(phone.page.locator(".breakdown tbody th")).to_have_text(["Gems"])
    phone.tap("Done", "link")
    phone.choose("Cave")
    fill_fact(phone, "Expansion", "Cave: Depths")
    phone.tap("Start")
    phone.press("12>2")
    phone.tap("Finish")
    phone.tap("Finish anyway")
    phone.sees("Dev · Gems: Is 12 right?")
    expect(phone.page.locator(".breakdown .leads")).to_have_text(["12", "24"])

    phone.open("/nights/")
    phone.sees("2 plays from this phone are in the journal now.")
    plays = Play.objects.filter(game__name="Cave").order_by("pk")
    assert [column(play, "score") for play in plays] == [[1, 2], [36, 6]]


def test_the_referee_scores_explains_and_is_overruled(table, leave):
    table.play("Arboretum", {"Dev": 1}, on="2025-01-01")
    phone = leave()
    phone.choose("Arboretum", "Mara", "Kit")
    phone.tap("Start")
    phone.tap("Cards", "link")
    for name, holding in zip(("Dev", "Mara", "Kit"), worked_example().holdings, strict=True):
        phone.tap(name)
        phone.tap("Type")
        typing = phone.page.get_by_role("dialog")
        typing.get_by_label("Grid, a line").fill(write_grid(holding.grid))
        typing.get_by_label("Hand").fill(" ".join(map(str, holding.hand)))
        phone.tap("Use these")
    phone.tap("Score")
    phone.sees("Mara wins")
    phone.sees("The tiebreak decided it.")
    phone.tap("Edit scores", "link")
    phone.tap("Dev · Oak: 8, worked out")
    phone.press("9")
    phone.tap("Done")
    phone.sees("Dev wins")
    phone.sees("9 was typed for Oak, and counts instead of the cards’ 8.")
    phone.tap("Go by the cards")
    phone.tap("Mara’s Willow 8 was worth 4 points.", "link")
    expect(phone.page.get_by_role("img", name="Dogwood 3, then Dogwood 4, then")).to_be_visible()

    phone.open("/nights/")
    phone.sees("1 play from this phone is in the journal now.")
    assert column(Play.objects.latest("pk"), "rank") == [2, 1, 3]


def test_a_path_with_no_right_yet_holds_up_the_finish(table, leave):
    table.play("Arboretum", {"Dev": 1, "Mara": 2})
    phone = leave()
    phone.choose("Arboretum")
    phone.tap("Start")
    phone.tap("Cards", "link")
    for name in ("Oak 1", "Oak 8"):
        phone.tap(name)
    phone.has_status("Saved")
    phone.tap("Back", "link")
    phone.tap("Finish")
    expect(phone.page.locator("#finish-problem")).to_contain_text("tick who has the right")
    assert phone.stored()[0]["is_open"]


def test_a_player_who_is_added_after_the_cards_opens_the_pad_again(table, leave):
    table.play("Arboretum", {"Dev": 1, "Mara": 2})
    phone = leave()
    phone.choose("Arboretum")
    phone.tap("Start")
    phone.tap("Cards", "link")
    for name in ("Oak 1", "Oak 8", "Hand 0/7", "Oak 7", "Mara", "Maple 2", "Hand 0/7", "Maple 7"):
        phone.tap(name)
    phone.tap("Score")
    phone.tap("Finish anyway")
    phone.sees("Dev wins")
    phone.tap("Game, players, place or date", "link")
    phone.page.get_by_label("Add a name").fill("Zed")
    phone.tap("Save")
    phone.sees("Enter every hand, or tick who has the right.")
    (play,) = phone.stored()
    assert (play["is_open"], [side["won"] for side in play["sides"]]) == (True, [False] * 3)


@pytest.mark.parametrize("is_typed", [True, False])
def test_a_page_that_is_being_filled_in_is_not_reloaded(table, leave, is_typed):
    for place in ("Mill", "Inn"):
        play = table.play("Go", {"Dev": 1}, on=f"2024-01-0{len(place)}")
        Play.objects.filter(pk=play.pk).update(place=Place.named(place, play.game))
    phone = leave()
    phone.score("Azul", "1>2")
    held = []
    phone.page.route("**/away/journals/*/plays/", lambda route: held.append(route))
    with phone.page.expect_request("**/plays/"):
        phone.open("/" if is_typed else "/play/?game=Go")
    if is_typed:
        phone.page.get_by_label("Another game").fill("Mill")
    else:
        phone.tap("Mill")
    held[0].continue_()
    phone.sees("1 play from this phone is in the journal now.")
    field = phone.page.locator("[name=game]" if is_typed else "[name=facts-place]")
    expect(field).to_have_value("Mill")

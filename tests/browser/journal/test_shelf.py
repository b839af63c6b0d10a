"""Hundreds of games, and choosing among them."""

import json
import re

from playwright.sync_api import expect

from journal.models import Link, Night
from tests.helpers.browser.phones import PHONE
from tests.helpers.shelf.shelves import days_on, played, ratings, shelve
from tests.helpers.tables import names
from tests.helpers.transfer.logs import bring
from tests.helpers.transfer.samples import many_plays


def test_any_game_is_three_taps_and_three_letters_from_home(table, phone):
    bring(table.group, many_plays(200))
    shelve(table, "Éclipse")
    phone.open("/")
    phone.page.locator("[data-find]").tap()
    phone.page.keyboard.type("ecl")
    phone.tap("Éclipse", "option")
    expect(phone.page.get_by_role("heading", level=1)).to_have_text("Éclipse")


def test_no_page_of_a_large_journal_opens_longer_than_six_screens(table, phone):
    export = json.loads(many_plays(1500))
    for game in export["games"]:
        paid = {"Rating": 1 + game["id"] % 10, "PricePaid": game["id"], "PricePaidCurrency": "EUR"}
        game["copies"] = [{"statusOwned": 1, "metaData": json.dumps(paid)}]
    source = bring(table.group, json.dumps(export))
    table.group.plays.filter(night__date__month=3).update(deleted_at=source.finished_at)
    table.group.revise()
    play = table.group.plays.kept().first()
    game, player = play.game, play.seats()[0].player
    records = [each.get_absolute_url() for each in (game, player, play, play.night)]
    paths = [
        *["/", "/games/", "/players/", "/stats/", "/stats/2025/", "/nights/", "/deleted/"],
        *["/games/figures/", "/games/choose/", "/nights/plan/", "/challenges/new/", "/log/"],
        *[f"/play/?game={game.uid}", "/players/?page=2", "/games/figures/?all=costs"],
        *["/sheets/", "/sheets/new/?copy=lost-cities"],
        *records,
        *(f"{path}edit/" for path in records),
        source.get_absolute_url(),
    ]
    screens = {}
    for path in paths:
        assert phone.open(path).ok
        screens[path] = (
            phone.page.evaluate("document.documentElement.scrollHeight") / PHONE["height"]
        )
    assert {path: count for path, count in screens.items() if count > 6} == {}


def test_the_shelf_sifts_as_it_is_typed_in_and_back_finds_it_so(table, phone):
    shelve(table, "Azul")
    shelve(table, "Root", status="wished")
    shelve(table, "Rallyman", status="wished")
    phone.open("/games/")
    phone.page.get_by_text("Wished", exact=True).tap()
    phone.sees("2 games")
    phone.page.get_by_role("searchbox").fill("rot")
    phone.sees("1 game")
    phone.tap("Root", "link")
    phone.page.wait_for_url("**/games/*/")
    phone.page.go_back()
    phone.sees("1 game")
    assert "show=wished" in phone.page.url
    expect(phone.page.get_by_role("searchbox")).to_have_value("rot")


def test_erasing_the_shelfs_owner_shows_every_game_again(table, phone):
    shelve(table, "Azul")
    shelve(table, "Root", "Zoë")
    phone.open("/games/")
    phone.page.get_by_text("Players, length, tag").tap()
    owner = phone.page.locator("[data-find]")
    owner.fill("zoe")
    phone.tap("Zoë", "option")
    phone.sees("1 game")
    owner.clear()
    phone.sees("2 games")
    assert not re.search(r"owner=\w", phone.page.url)


def test_someone_is_found_and_ticked_and_one_tap_starts_the_game(table, phone):
    played(table, "Go", "Dev Mara Al Bo Cy Di", days_ago=9)
    played(table, "Go", days_ago=2)
    shelve(table, "Root", "Zoë")
    phone.open("/games/choose/")
    phone.sees("Go")
    phone.page.locator("[data-find]").fill("zoe")
    phone.tap("Zoë", "option")
    phone.sees("It is on Zoë’s shelf, and has never been played.")
    phone.page.get_by_role("button", name="Root").tap()
    phone.has_status("Saved")
    assert sorted(names(table.group.plays.get(game__name="Root"))) == ["Dev", "Mara", "Zoë"]


def test_a_first_play_is_rated_in_one_tap(table, phone):
    phone.open(played(table, "Azul"))
    phone.tap("8 out of 10")
    phone.sees("Dev gives it 8 out of 10.")
    assert ratings(table.group) == ["Azul Dev 8"]


def test_a_friend_answers_a_plan_with_no_account(table, phone):
    night = Night.objects.create(group=table.group, date=days_on(table, 3), is_planned=True)
    night.ballot.add(shelve(table, "Root"))
    phone.page.context.clear_cookies()
    phone.open(Link.for_plan(night).path)
    phone.page.get_by_role("checkbox").tap()
    phone.page.get_by_label("Your name").fill("Ash")
    phone.page.keyboard.press("Enter")
    phone.sees("Ash is coming.")
    phone.sees("Ash wants it.")
    phone.tap("I cannot come")
    phone.sees("Ash cannot come.")


def test_a_vote_that_is_ticked_before_a_name_is_tapped_counts(table, phone):
    night = Night.objects.create(group=table.group, date=days_on(table, 3), is_planned=True)
    night.ballot.add(shelve(table, "Root"))
    night.replies.create(group=table.group, guest_name="Ash")
    phone.open(Link.for_plan(night).path)
    phone.page.get_by_role("checkbox").tap()
    phone.tap("Ash", "link")
    phone.sees("You are answering as Ash.")
    phone.tap("I am coming")
    phone.sees("Ash wants it.")

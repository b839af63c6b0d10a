"""From the IP address to the server's name. tests/network/ does it with a real resolver."""

import json

import pytest
from django.conf import settings
from playwright.sync_api import expect

from journal.models import Group, Link, Play
from tests.helpers.browser.away import AwayPhone
from tests.helpers.browser.leaving import keep_the_kit_small
from tests.helpers.browser.phones import IP_ADDRESS
from tests.helpers.tables import PASSWORD, fresh, side_key


@pytest.fixture
def name(site):
    return f"http://{settings.LOCAL_NAME}:{site.port}"


@pytest.fixture
def stranger(new_phone, monkeypatch):
    """A phone at the IP address that is not signed in there."""
    keep_the_kit_small(monkeypatch)
    made = new_phone()
    return AwayPhone(made.page, made.port, IP_ADDRESS)


@pytest.fixture
def member(stranger, table):
    cookie = settings.SESSION_COOKIE_NAME
    stranger.take_cookies({cookie: table.client.cookies[cookie].value})
    return stranger


def sign_in(phone):
    phone.page.get_by_label("Name").fill("Dev")
    phone.page.get_by_label("Password").fill(PASSWORD)
    phone.tap("Sign in")


def stays(phone, path):
    phone.open(path)
    phone.page.wait_for_load_state("networkidle")
    return phone.page.url.startswith(phone.origin)


def test_a_member_moves_before_signing_in_and_old_bookmarks_and_codes_follow(stranger, table, name):
    stranger.open("/games/")
    stranger.page.wait_for_url(f"{name}/signin/?next=/games/")
    sign_in(stranger)
    stranger.page.wait_for_url(f"{name}/games/")
    for path in ("/players/", "/away/", Link.for_guests(table.start().night).path):
        stranger.page.goto(stranger.origin + path, wait_until="commit")
        stranger.page.wait_for_url(name + path)


def test_a_phone_that_cannot_find_the_name_stays_and_is_offered_nothing(stranger, name):
    stranger.page.route(f"{name}/**", lambda route: route.abort())
    assert stays(stranger, "/")
    sign_in(stranger)
    stranger.sees("What are we playing?")
    assert stays(stranger, "/")
    expect(stranger.page.locator("#moving")).to_be_hidden()


def test_a_guest_stays_even_at_the_sign_in_page(stranger, table):
    assert stays(stranger, Link.for_guests(table.start().night).path)
    stranger.tap("Mara")
    stranger.has_status("Saved")
    assert stays(stranger, "/signin/")


def test_a_phone_with_unsent_scores_signs_in_where_they_are(stranger, table):
    play = table.start("Azul")
    edit = {"operation": "1", "key": f"{side_key(play, 0)}:total", "text": "41", "base": 0}
    stranger.open("/health/")
    stranger.page.evaluate(
        "([key, text]) => localStorage.setItem(key, text)",
        [f"tallynight:queue:1:{play.pad.get_absolute_url()}", json.dumps([edit])],
    )
    assert stays(stranger, "/")
    sign_in(stranger)
    stranger.tap("Move")
    stranger.sees("This phone now uses the address that lasts.")
    assert fresh(play).pad.cells.get(key=edit["key"]).text == "41"


def test_the_move_waits_for_every_play_and_takes_the_away_page_along(member, table, name):
    table.play("Azul", {"Dev": 61, "Mara": 40}, on="2025-01-05")
    member.set_up()
    member.leave_home()
    member.open("/away/")
    member.choose("Hive")
    member.tap("Start")
    member.press("7>9")
    member.has_totals("7", "9")
    member.has_status("Saved")
    member.come_home()
    member.open("/")
    member.tap("Move")
    member.sees("Something on this phone has not reached the journal.")

    member.leave_home()
    member.tap("Resume")
    member.tap("Finish")
    member.sees("Rematch")
    old_tab = member.page.context.new_page()
    old_tab.goto(f"{member.origin}/away/#game=Azul")
    member.come_home()
    # The play arrives just after the tap, when an untouched page would reload to show it.
    held = []
    member.page.route("**/away/journals/*/plays/", lambda route: held.append(route), times=1)
    with member.page.expect_request("**/plays/"):
        member.open("/")
    member.tap("Move")
    held[0].continue_()
    member.page.wait_for_url(f"{name}/#away=*")
    member.is_ready()
    assert Play.objects.finished().count() == 2
    old_tab.wait_for_url(f"{name}/away/")


def test_the_move_keeps_every_journals_kit_and_the_chosen_journal(member, table, name):
    club = Group.objects.create(name="The club")
    club.admit(table.owner)
    member.set_up()
    table.post("group_switch", club)
    member.open("/health/")
    member.set_up()
    member.tap("Move")
    member.page.wait_for_url(f"{name}/#away=*")
    member.is_ready()
    assert {kit["id"] for kit in member.stored("kits")} == {table.group.uid, club.uid}
    expect(member.page.locator("main")).to_have_attribute("data-group", club.uid)


def test_a_phone_that_is_set_up_at_the_ip_address_again_stays_there(member, name, settings):
    member.open("/health/")
    member.page.evaluate("(name) => localStorage.setItem('tallynight:moved-to', name)", name)
    settings.LOCAL_NAME = ""
    member.set_up()
    assert stays(member, "/away/")


def test_not_now_is_remembered_and_the_devices_page_still_offers_it(member):
    member.open("/")
    member.tap("Not now")
    assert stays(member, "/")
    expect(member.page.locator("#moving")).to_be_hidden()
    member.open("/account/devices/")
    member.sees("This phone can move to one that lasts")


def test_an_away_page_whose_server_has_a_new_ip_address_says_where_it_is(member, table, name):
    table.play("Azul", {"Dev": 61, "Mara": 40}, on="2025-01-05")
    member.set_up()
    member.page.route(f"{member.origin}/away/proof/*", lambda route: route.abort())
    member.open("/away/")
    member.score("Hive", "7>9")
    member.open("/away/#")
    member.sees("The server has a new address")
    with member.page.expect_download() as download:
        member.page.locator("#server-moved").get_by_text("Save as a file", exact=True).click()
    assert len(json.loads(download.value.path().read_text())["plays"]) == 1
    link = member.page.get_by_role("link", name="Go to the new address")
    expect(link).to_have_attribute("href", f"{name}/transfer/")

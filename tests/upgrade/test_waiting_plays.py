"""Release 0.2 set a phone up and left plays on it. The server is upgraded before it comes home."""

import shutil
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.helpers.browser.away import AwayPhone
from tests.helpers.browser.phones import BROWSER_OPTIONS, PHONE
from tests.helpers.servers import PASSWORD, Server, archived_plays
from tests.helpers.tables import picture

PHOTO = picture().read()


@contextmanager
def phone_in(folder, playwright, port):
    options = {**BROWSER_OPTIONS, "viewport": PHONE, "has_touch": True}
    with playwright.chromium.launch_persistent_context(folder / "profile", **options) as context:
        yield (phone := AwayPhone(context.new_page(), port))
    assert phone.errors == []


# The steps on 0.2's pages are spelt out, since the helpers for those steps follow today's pages.
def set_up_on_0_2(phone, server):
    phone.open(server.link_path)
    phone.page.get_by_label("Your name").fill("Dev")
    phone.page.get_by_label("Password").fill(PASSWORD)
    phone.tap("Start playing")
    phone.page.get_by_role("link", name="Start a game").wait_for()
    phone.open("/#away")
    expect(phone.page.locator(".readiness")).to_have_text("This phone is ready.", timeout=60_000)


def start_on_0_2(phone, game, newcomer=None):
    phone.page.get_by_label("Another game").fill(game)
    phone.page.get_by_label("Another game").press("Enter")
    if newcomer:
        phone.page.get_by_label("Add a name").fill(newcomer)
        phone.page.get_by_label("Add a name").press("Enter")
    phone.tap("Start")


def play_on_0_2(phone):
    start_on_0_2(phone, "Our game", "Kit")
    phone.press("3>5")
    phone.tap("Finish")
    file = {"name": "table.jpg", "mimeType": "image/jpeg", "buffer": PHOTO}
    phone.page.locator(".actions [type=file]").set_input_files(file)
    expect(phone.page.locator("canvas")).to_be_visible()
    phone.tap("Done", "link")

    start_on_0_2(phone, "Arboretum")
    phone.tap("Cards", "link")
    phone.sees("The referee waits for the server")
    phone.tap("Oak 2")
    phone.tap("Oak 4")
    phone.tap("Score")
    phone.press("4+4>7")
    phone.tap("Finish")
    phone.sees("Dev wins")
    phone.tap("Done", "link")

    start_on_0_2(phone, "7 Wonders")
    phone.press("4>7")
    phone.has_status("Saved")


def scripts_of(phone):
    return phone.page.evaluate("() => [...document.scripts].map(({ src }) => src)")


@dataclass
class Left:
    folder: Path  # It holds the server's data and the phone's profile.
    port: int
    away_scripts: list[str]


@pytest.fixture(scope="module")
def left_once(tmp_path_factory, playwright, old_command):
    folder = tmp_path_factory.mktemp("left")
    server = Server(folder / "data", "serve", command=old_command)
    with server, phone_in(folder, playwright, server.port) as phone:
        set_up_on_0_2(phone, server)
        server.stop()
        phone.open("/away/")
        away_scripts = scripts_of(phone)
        play_on_0_2(phone)
    return Left(folder, server.port, away_scripts)


@pytest.fixture
def left(left_once, tmp_path):
    """Each test starts from the same folder, since 0.2 names its cookie after that path."""
    untouched = shutil.copytree(left_once.folder, tmp_path / "untouched", symlinks=True)
    yield left_once
    shutil.rmtree(left_once.folder)
    untouched.rename(left_once.folder)


def wait_for_renewal(phone, since):
    for _ in range(600):
        if phone.stored("kits")[0]["renewedAt"] > since:
            return
        phone.page.wait_for_timeout(100)
    pytest.fail("The phone did not renew its copy.")


@pytest.mark.parametrize("first_page", ["/players/", "/away/"])
def test_they_arrive_and_the_open_one_goes_on(left, first_page, playwright):
    with Server(left.folder / "data", "serve", port=left.port):
        with phone_in(left.folder, playwright, left.port) as phone:
            upgraded_at = phone.page.evaluate("() => new Date().toISOString()")
            phone.open(first_page)
            assert (scripts_of(phone) == left.away_scripts) == (first_page == "/away/")
            phone.sees("2 plays from this phone are in the journal now.")
            wait_for_renewal(phone, upgraded_at)

        with phone_in(left.folder, playwright, left.port) as phone:
            phone.page.context.set_offline(True)
            phone.open("/away/")
            assert scripts_of(phone) != left.away_scripts
            phone.tap("Resume", "link")
            phone.has_totals("4", "7")
            phone.page.locator("[data-cell]:visible").first.tap()
            phone.press("+5")
            phone.tap("Finish")
            phone.sees("Dev wins")

            phone.page.context.set_offline(False)
            phone.open("/players/")
            phone.sees("1 play from this phone is in the journal now.")
            assert (phone.stored(), phone.stored("photos")) == ([], [])

    plays = archived_plays(left.folder / "data")
    assert [
        (
            play["game"],
            [(float(side["score"]), side["won"]) for side in play["sides"]],
            play["photos"],
        )
        for play in plays
    ] == [
        ("Our game", [(3, False), (5, True)], [PHOTO]),
        ("Arboretum", [(8, True), (7, False)], []),
        ("7 Wonders", [(9, True), (7, False)], []),
    ]
    dev = plays[1]["sides"][0]
    assert plays[1]["pad"]["cells"][f"{dev['key']}:input.grid"] == "OA2 OA4"

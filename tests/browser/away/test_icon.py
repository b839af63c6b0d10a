"""The icon on an iPhone's home screen, which has its own cookies and storage, and the file."""

import pytest
from playwright.sync_api import expect

from tests.helpers.browser.away import AwayPhone
from tests.helpers.browser.leaving import keep_the_kit_small

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) AppleWebKit/605.1.15 Safari/604.1"


@pytest.fixture
def tab(new_phone, monkeypatch):
    keep_the_kit_small(monkeypatch)
    return new_phone(user_agent=IPHONE)


@pytest.fixture
def new_icon(new_phone):
    def add():
        page = new_phone(user_agent=IPHONE).page
        page.context.clear_cookies()
        page.context.add_init_script("navigator.standalone = true")
        return page

    return add


def start_url_on(phone):
    manifest = "async () => (await fetch(document.querySelector('[rel=manifest]').href)).json()"
    return phone.page.evaluate(manifest)["start_url"]


def test_a_tab_is_led_to_the_icon_which_signs_in_once_and_sets_itself_up(tab, new_icon, table):
    tab.open("/#away")
    tab.sees("Safari clears it after about a week unused.")
    tab.tap("Add it to the home screen", "link")
    tab.sees("tap Safari’s Share button")
    start = start_url_on(tab)
    expect(tab.page).to_have_url(f"{tab.origin}/start/")

    icon = AwayPhone(new_icon(), tab.port)
    icon.open(start)
    icon.is_ready()
    expect(icon.page.get_by_role("link", name="Add it to the home screen")).to_be_hidden()
    icon.open(start)
    icon.page.wait_for_url(f"{icon.origin}/")
    icon.leave_home()
    icon.open(start)
    icon.score("Azul", "1")
    expect(icon.page.locator(".file-offer")).to_have_count(0)

    second = AwayPhone(new_icon(), tab.port)
    for _ in range(2):  # By the second time, its start page is a kept one.
        second.open(start)
        expect(second.page.get_by_role("button", name="Sign in")).to_be_visible()


def test_where_storage_may_be_cleared_the_file_is_offered_until_it_is_saved(tab, table):
    table.play("Azul", {"Dev": 1, "Mara": 2})
    phone = AwayPhone(tab.page, tab.port)
    phone.open("/#away")
    phone.sees("This tab is ready")
    phone.leave_home()
    phone.open("/away/")
    phone.score("Azul", "1>2")
    phone.sees("Is that all for tonight? Safari clears this tab")
    phone.tap("Done", "link")
    with phone.page.expect_download() as saving:
        phone.tap("Save as a file")
    assert f'"journals":{{"{table.group.uid}":' in saving.value.path().read_text()
    phone.sees("Keep that file")
    phone.tap("Mara wins", "link")
    phone.sees("Rematch")
    expect(phone.page.locator(".file-offer")).to_have_count(0)
    phone.page.get_by_label("A note").fill("A late thought")
    phone.tap("Done", "link")
    phone.sees("Is that all for tonight?")

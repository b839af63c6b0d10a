"""Signing out and erasing an account both clear the phone, after a warning."""

import pytest
from axes.models import AccessAttempt
from django.contrib.sessions.models import Session

from scorepad.transfer.writing.transactions import one_import_at_a_time
from tests.helpers.browser.leaving import out_of_reach
from tests.helpers.tables import PASSWORD


@pytest.fixture
def phone(new_phone, table, monkeypatch):
    return out_of_reach(new_phone(), table, monkeypatch)


def erase(phone):
    phone.tap("Erase for good")
    phone.sees("1 play on this phone has not reached the journal.")
    phone.tap("Erase and sign out")


def test_signing_out_warns_and_then_clears_the_phone(phone):
    phone.choose("Azul")
    phone.tap("Start")
    phone.press("4")
    phone.open("/account/")
    phone.sees("Azul is still open on this phone.")
    phone.tap("Sign out")
    phone.sees("1 play on this phone has not reached the journal.")
    phone.tap("Stay signed in")
    assert len(phone.stored()) == 1
    phone.tap("Sign out")
    phone.tap("Erase and sign out")
    phone.page.wait_for_url("**/signin/")
    assert [phone.stored(shelf) for shelf in ("kits", "plays", "pads")] == [[], [], []]
    phone.come_home()
    phone.open("/start/")
    phone.sees("Forgotten your password?")


def test_erasing_the_account_clears_the_phone_only_once_the_account_has_gone(phone):
    phone.choose("Azul")
    phone.tap("Start")
    phone.press("4")
    phone.open("/account/erase/")
    phone.page.context.clear_cookies(name="tallynight_known")
    phone.page.locator("[name=current]").fill("a slip")
    erase(phone)
    phone.sees("That is not your current password.")
    assert AccessAttempt.objects.get().failures_since_start == 1
    assert len(phone.stored()) == 1
    phone.page.locator("[name=current]").fill(PASSWORD)
    with one_import_at_a_time():
        erase(phone)
        phone.sees("An import or export is under way, so nothing was erased.")
    assert len(phone.stored()) == 1
    phone.page.locator("[name=current]").fill(PASSWORD)
    erase(phone)
    phone.sees("Your account is erased.")
    assert [phone.stored(shelf) for shelf in ("kits", "plays", "pads")] == [[], [], []]


def test_a_lapsed_sign_in_erases_neither_the_account_nor_the_phone(phone):
    phone.choose("Azul")
    phone.tap("Start")
    phone.press("4")
    phone.open("/account/erase/")
    Session.objects.all().delete()
    phone.page.locator("[name=current]").fill(PASSWORD)
    erase(phone)
    phone.page.wait_for_url("**/signin/?next=/account/erase/")
    assert len(phone.stored()) == 1

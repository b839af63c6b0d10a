"""An icon on an iPhone's home screen is signed in by the browser that made it."""

import re
import time
from unittest import mock

import pytest
from django.test import Client

IPHONE = {"User-Agent": "Mozilla/5.0 (iPhone)"}


@pytest.fixture
def ticket(table):
    return re.search(
        r"webmanifest\?(ticket=[^\"]+)", table.client.get("/icon/", headers=IPHONE).text
    )[1]


def gets_in(ticket, **options):
    icon = Client()
    assert icon.get(f"/account/icon/?{ticket}", **options)["Location"] == "/#away"
    return icon.get("/", **options).status_code == 200


def test_it_works_once_and_leaves_the_browser_signed_in(table, ticket):
    assert (gets_in(ticket), gets_in(ticket)) == (True, False)
    assert table.client.get("/").status_code == 200


def test_it_lapses_after_an_hour(ticket):
    with mock.patch("django.core.signing.time.time", return_value=time.time() + 3601):
        assert not gets_in(ticket)


def test_it_ends_with_the_browsers_sign_in(table, ticket):
    table.client.post("/signout/")
    assert not gets_in(ticket)


def test_one_from_plain_http_opens_nothing_on_https(ticket):
    assert not gets_in(ticket, secure=True)


def test_a_forged_one_and_none_at_all_lead_to_the_password(ticket):
    assert (gets_in(f"{ticket}x"), gets_in("")) == (False, False)


def test_a_browser_whose_icons_share_its_cookies_gets_none(table):
    assert "ticket" not in table.client.get("/icon/", headers={"User-Agent": "Android"}).text
    assert table.client.get("/manifest.webmanifest").json()["start_url"] == "/start/"

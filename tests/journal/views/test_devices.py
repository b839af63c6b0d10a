"""An account's signed-in devices, and moving one from the IP address to the server's name."""

import time
from urllib.parse import urlsplit

import pytest
from django.conf import settings
from django.test import Client

from journal.models import Link
from tests.helpers.markup import words
from tests.helpers.tables import PASSWORD, Table

IPHONE = (
    "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15 "
    "(KHTML, like Gecko) Version/17.5 Mobile/15E148 Safari/604.1"
)
AT_THE_IP_ADDRESS = {"Host": "192.168.1.5:8000"}


def signed_in(secure=False, **headers):
    client = Client(headers=headers)
    client.post("/signin/", {"username": "Dev", "password": PASSWORD}, secure=secure)
    return client


def is_signed_in(client, **details):
    return client.get("/account/", **details).status_code == 200


def others(client):
    page = client.get("/account/devices/")
    return [device.id for device in page.context["devices"] if device.id != page.context["own"]]


def test_an_account_lists_its_own_devices_and_no_others(table):
    signed_in(user_agent=IPHONE)
    signed_in(secure=True, user_agent="<b>odd</b>")
    table.admit("Mara")
    Client().post(Link.for_guests(table.start().night).path)
    text = table.read("/account/devices/")
    assert "Mobile Safari on iOS It was seen at home just now." in text.replace("\xa0", " ")
    assert "A browser It was seen at the public address" in text
    assert len(others(table.client)) == 2


def test_ending_one_device_leaves_the_rest(table):
    first = signed_in()
    (first_id,) = others(table.client)
    second = signed_in()
    for _tap in range(2):
        table.client.post("/account/devices/", {"device": first_id})
    assert [is_signed_in(each) for each in (table.client, first, second)] == [True, False, True]
    table.client.post("/account/devices/", {"device": "others"})
    assert [is_signed_in(each) for each in (table.client, second)] == [True, False]


def test_nobody_ends_the_device_of_another_account(table):
    phone = signed_in()
    Table("Outsider").client.post("/account/devices/", {"device": others(table.client)[0]})
    assert is_signed_in(phone)


def test_a_new_password_takes_the_other_devices_off_the_list(table):
    signed_in()
    table.client.post("/account/", {"current": PASSWORD, "password": "ash and elder"})
    assert others(table.client) == []


@pytest.fixture
def ticket(table):
    url = table.client.post("/account/move/", headers=AT_THE_IP_ADDRESS).json()["url"]
    assert url.startswith(f"http://{settings.LOCAL_NAME}:8000/")
    return urlsplit(url)._replace(scheme="", netloc="").geturl()


def test_a_move_carries_the_sign_in_once_and_ends_the_old_one(table, ticket):
    at_the_name, thief = Client(), Client()
    assert "the address that lasts" in words(at_the_name.get(ticket, follow=True))
    thief.get(ticket)
    assert [is_signed_in(each) for each in (at_the_name, table.client, thief)] == [
        True,
        False,
        False,
    ]
    # Unlike a sign-in link, it does not let anyone choose a password without the old one.
    assert "Current password" in words(at_the_name.get("/account/"))


def test_a_ticket_is_no_good_on_https_or_when_it_is_old(table, ticket, client, monkeypatch):
    client.get(ticket, secure=True)
    assert not is_signed_in(client, secure=True)
    later = time.time() + 200
    monkeypatch.setattr(time, "time", lambda: later)
    client.get(ticket)
    assert [is_signed_in(client), is_signed_in(table.client)] == [False, True]


@pytest.mark.parametrize("host", ["localhost:8000", "127.0.0.1:8000", "attic.example:8000"])
def test_only_an_ip_address_on_the_network_is_left(table, client, host):
    assert table.client.post("/account/move/", headers={"Host": host}).status_code == 404
    assert 'id="moving"' not in client.get("/signin/", headers={"Host": host}).text


@pytest.mark.parametrize("wanted", ["@evil.example/", ".evil.example", "//evil.example/"])
def test_the_next_page_cannot_lead_a_moving_phone_to_another_host(table, client, wanted):
    page = client.get("/signin/", {"next": wanted}, headers=AT_THE_IP_ADDRESS)
    assert 'data-path="/signin/?next=' in page.text

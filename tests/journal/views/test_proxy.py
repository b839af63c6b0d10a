"""One journal at two addresses. tests/network/test_nginx.py has a real proxy in front of it."""

import pytest
from django.conf import settings as django_settings
from django.test import Client

from journal import host_choices
from journal.models import Link
from tests.helpers.tables import PASSWORD

PUBLIC, HOME = "https://games.example", "http://192.168.1.5:8000"
PROXIED = {"Host": "games.example", "X-Forwarded-For": "203.0.113.9"}


@pytest.fixture(autouse=True)
def public_url(settings, tmp_path):
    settings.DATA_DIR, settings.ADDRESS_FILE = tmp_path, tmp_path / "address"
    settings.ADDRESS_FILE.write_text(HOME)
    host_choices.PUBLIC_URL.write(PUBLIC)
    host_choices.CHECKED_URL.write(PUBLIC)


def at_home(host="192.168.1.5:8000", **headers):
    return Client(REMOTE_ADDR="192.168.1.20", headers={"Host": host, **headers})


def sign_in(client, password=PASSWORD):
    return client.post("/signin/", {"username": "Dev", "password": password})


def with_cookies_of(client, headers):
    other = Client(headers=headers)
    other.cookies.load({name: cookie.value for name, cookie in client.cookies.items()})
    return other


@pytest.mark.parametrize(
    "headers",
    [
        PROXIED,
        {"Host": "games.example"},
        {**PROXIED, "Host": "192.168.1.5:8000"},
        {"Host": "localhost:8000", "X-Forwarded-Proto": "https"},
    ],
)
def test_nothing_caught_on_plain_http_opens_anything_through_the_proxy(table, headers):
    play, member, guest = table.start(), at_home(), at_home()
    sign_in(member)
    guest.post(Link.for_guests(play.night).path)
    for client in (member, guest):
        assert with_cookies_of(client, headers).get(play.pad.get_absolute_url()).status_code == 302
        assert client.get(play.pad.get_absolute_url()).status_code == 200


def test_nor_while_a_proxy_runs_with_no_address_saved(table):
    host_choices.PUBLIC_URL.write("")
    stranger = with_cookies_of(table.client, {**PROXIED, "X-Forwarded-Proto": "https"})
    assert stranger.get("/account/").status_code == 302


def test_a_caught_cookie_buys_no_more_guesses_at_the_public_address(table):
    sign_in(member := at_home())
    sign_in(own := Client(headers=PROXIED))
    stranger = with_cookies_of(member, PROXIED)
    assert [sign_in(stranger, "wrong").status_code for _ in range(11)][-1] == 429
    assert sign_in(own).status_code == sign_in(at_home()).status_code == 302


def test_cookies_are_secure_only_where_the_request_is(table):
    outside, inside = sign_in(Client(headers=PROXIED)), sign_in(at_home())
    assert {bool(cookie["secure"]) for cookie in outside.cookies.values()} == {True}
    assert {bool(cookie["secure"]) for cookie in inside.cookies.values()} == {False}
    assert ["Strict-Transport-Security" in each for each in (outside, inside)] == [True, False]


def test_a_sign_in_on_https_outlasts_a_new_password_there(table):
    sign_in(client := Client(headers=PROXIED))
    client.post("/account/", {"current": PASSWORD, "password": "ash and elder"})
    assert client.get("/account/").status_code == 200


def test_forwarded_headers_are_not_believed_from_the_home_network(table):
    for number in range(11):
        liar = at_home(**{"X-Forwarded-For": f"10.0.0.{number}", "X-Forwarded-Proto": "https"})
        answer = sign_in(liar, "wrong")
    assert answer.status_code == 429
    assert "Strict-Transport-Security" not in answer
    assert at_home("games.example").get("/signin/").status_code == 400


def test_plain_http_at_the_proxy_is_sent_on_to_https(table):
    answer = Client(headers={**PROXIED, "X-Forwarded-Proto": "http"}).get("/signin/?next=/a")
    assert answer.url == f"{PUBLIC}/signin/?next=/a"


def test_the_tables_code_stays_at_home_and_other_links_go_outside(table):
    play = table.start()
    Link.for_invite(table.group)
    for client, table_origin in (
        (at_home(), HOME),
        (at_home(f"{django_settings.LOCAL_NAME}:8000"), HOME),
        (Client(headers=PROXIED), PUBLIC),
    ):
        sign_in(client)
        code = client.post(f"{play.pad.get_absolute_url()}invite/").json()["url"]
        assert code.startswith(f"{table_origin}/join/")
        assert f"{PUBLIC}/invite/" in client.get(table.group.get_absolute_url()).text


def test_an_address_that_was_never_seen_to_lead_here_gets_no_link(table):
    host_choices.PUBLIC_URL.write("https://gmaes.example")
    Link.for_invite(table.group)
    sign_in(client := at_home())
    assert f"{HOME}/invite/" in client.get(table.group.get_absolute_url()).text

import socket
import time
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from urllib.parse import urlencode

import pytest
from django.test import Client

from journal.models import Link, ProviderIdentity, User
from journal.sso.attempts import Attempt, Purpose
from journal.sso.errors import ProviderDownError
from journal.sso.provider import authorization_url
from tests.helpers.sso.provider import turn_on
from tests.helpers.sso.visits import answer_to, linked, round_trip, signed_in_as
from tests.helpers.tables import PASSWORD

LAPSED = "was used already, or has run out"
REFUSED = "The answer from Keyhole could not be accepted"


@pytest.fixture(autouse=True)
def dev(table, provider):
    return linked(provider, table.owner, "dev-1")


def test_a_linked_member_signs_in_as_a_device_and_keeps_a_guests_pass(table, provider):
    client = Client(headers={"User-Agent": "Mozilla/5.0 (X11; Linux x86_64) Firefox/140.0"})
    client.post(Link.for_guests(table.start().night).path)
    guest_key, passes = client.session.session_key, client.session["guest_passes"]
    assert 'href="/sso/?next=/games/"' in client.get("/signin/?next=/games/").text
    assert round_trip(provider, client, "/sso/?next=/games/", "dev-1").url == "/games/"
    assert signed_in_as(client) == "Dev"
    assert client.session.session_key != guest_key
    assert client.session["guest_passes"] == passes
    assert "Firefox on Linux" in table.client.get("/account/devices/").text


@pytest.mark.parametrize(
    "path", ["https://other.example/", "//other.example", "/\\other.example", "/\t/a.example", "x"]
)
def test_next_leads_to_no_other_site(client, provider, path):
    assert round_trip(provider, client, f"/sso/?{urlencode({'next': path})}", "dev-1").url == "/"


def test_a_long_next_fits_in_a_cookie(client, provider):
    path = f"/history/?{urlencode({'q': 'партия' * 27})}"
    leaving = client.get("/sso/", {"next": path})
    assert len(leaving.cookies["tallynight_sso"].OutputString()) < 3000  # nginx allows 4096 in all.
    assert client.get(answer_to(provider, leaving, subject="dev-1")).url == path


def test_a_members_name_and_address_make_nobody_that_member(table, client, provider):
    User.objects.update(email="dev@example.com")
    provider.spoil_next_token(claims={"email": "dev@example.com", "preferred_username": "Dev"})
    assert "No account here is linked" in round_trip(provider, client, "/sso/", "Dev").text
    assert (signed_in_as(client), User.objects.count()) == (None, 1)


def test_the_same_subject_at_an_earlier_provider_is_someone_else(client, provider):
    ProviderIdentity.objects.update(issuer="https://earlier.example")
    assert "No account here is linked" in round_trip(provider, client, "/sso/", "dev-1").text


@pytest.mark.parametrize(
    ("fault", "logged"),
    [
        ({"claims": {"iss": "https://other.example"}}, "InvalidIssuerError"),
        ({"claims": {"aud": "another-app"}}, "InvalidAudienceError"),
        ({"claims": {"aud": ["tallynight", "other"], "azp": "other"}}, "another client"),
        ({"claims": {"exp": 1_700_000_000}}, "ExpiredSignatureError"),
        ({"claims": {"exp": None}}, '"exp"'),
        ({"claims": {"nonce": "another"}}, "Nonce"),
        ({"claims": {"sub": ""}}, "ValidationError"),
        ({"header": {"alg": "none"}}, "InvalidAlgorithmError"),
        ({"header": {"alg": "HS256"}}, "InvalidAlgorithmError"),
        ({"header": {"kid": "unknown"}}, "JWKS"),
        ({"hasOtherKey": True}, "InvalidSignatureError"),
    ],
)
def test_a_faulty_token_signs_nobody_in(client, provider, caplog, fault, logged):
    provider.spoil_next_token(**fault)
    assert REFUSED in round_trip(provider, client, "/sso/", "dev-1").text
    assert logged in caplog.text
    assert signed_in_as(client) is None


def test_a_provider_whose_clock_is_a_little_ahead_is_believed(client, provider):
    provider.spoil_next_token(claims={"iat": int(time.time()) + 30})
    assert round_trip(provider, client, "/sso/", "dev-1").url == "/"


def test_the_log_names_a_wrong_issuer_or_secret(client, provider, settings, caplog):
    settings.OIDC_CLIENT_SECRET = "hunter2"
    assert REFUSED in round_trip(provider, client, "/sso/", "dev-1").text
    assert "invalid_client" in caplog.text
    assert "hunter2" not in caplog.text
    settings.OIDC_ISSUER += "/"
    assert REFUSED in client.get("/sso/").text
    assert f"The provider's issuer is '{provider.issuer}'" in caplog.text


def test_an_answer_works_once_and_only_in_the_browser_that_asked(client, provider):
    answer = answer_to(provider, client.get("/sso/"), subject="dev-1")
    other, copy = Client(), Client()
    copy.cookies = deepcopy(client.cookies)
    other.get("/sso/")
    assert LAPSED in other.get(answer).text
    assert client.get(answer).url == "/"
    assert LAPSED in client.get(answer).text
    assert REFUSED in copy.get(answer).text
    assert [signed_in_as(each) for each in (client, other, copy)] == ["Dev", None, None]


def test_a_code_is_no_good_with_another_attempts_state(client, provider, caplog):
    code = answer_to(provider, Client().get("/sso/"), subject="dev-1").split("&")[0]
    own = answer_to(provider, client.get("/sso/"), subject="someone")
    assert REFUSED in client.get(f"{code}&{own.partition('&')[2]}").text
    assert "invalid_grant" in caplog.text  # The provider checked the PKCE verifier.


def test_a_stale_tab_does_not_spoil_a_newer_one(client, provider):
    old, new = (answer_to(provider, client.get("/sso/"), subject="dev-1") for _ in range(2))
    assert LAPSED in client.get(old).text
    assert client.get(new).url == "/"


def test_an_attempt_runs_out(client, provider, monkeypatch):
    answer = answer_to(provider, client.get("/sso/"), subject="dev-1")
    later = time.time() + 16 * 60
    monkeypatch.setattr(time, "time", lambda: later)
    assert LAPSED in client.get(answer).text


def test_denying_consent_signs_nobody_out(table, provider):
    answer = answer_to(provider, table.client.get("/sso/"), deny="1")
    assert "cancelled or refused at Keyhole" in table.client.get(answer).text
    assert signed_in_as(table.client) == "Dev"


def test_with_the_provider_down_passwords_and_links_work(table, client, provider, settings):
    answer = answer_to(provider, client.get("/sso/"), subject="dev-1")
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        turn_on(settings, f"http://127.0.0.1:{not_listening.getsockname()[1]}")
        for page in (client.get(answer), client.get("/sso/")):
            assert (page.status_code, "Keyhole cannot be reached" in page.text) == (503, True)
        assert client.post("/signin/", {"username": "Dev", "password": PASSWORD}).url == "/"
        assert Client().post(Link.for_signin(table.owner).path).url == "/"


def test_a_silent_provider_holds_up_neither_the_sign_in_page_nor_many_threads(
    client, settings, caplog, monkeypatch
):
    with socket.create_server(("127.0.0.1", 0)) as silent, ThreadPoolExecutor() as threads:
        turn_on(settings, f"http://127.0.0.1:{silent.getsockname()[1]}")
        assert "Sign in with Keyhole" in client.get("/signin/").text
        silent.setblocking(False)
        with pytest.raises(BlockingIOError):  # Nothing has connected.
            silent.accept()
        silent.settimeout(10)
        attempt = Attempt(Purpose.SIGN_IN, "/")
        waiting = [threads.submit(authorization_url, attempt, "") for _ in range(3)]
        connections = [silent.accept()[0] for _ in waiting]
        assert client.get("/sso/").status_code == 503
        assert "still waiting" in caplog.text
        for connection in connections:
            connection.close()
        assert {type(each.exception()) for each in waiting} == {ProviderDownError}
        monkeypatch.setattr("journal.sso.provider.TIMEOUT_SECONDS", 0.05)
        assert client.get("/sso/").status_code == 503
        assert "timed out" in caplog.text


def test_wrong_passwords_do_not_block_it(client, provider):
    for _ in range(10):
        page = client.post("/signin/", {"username": "Dev", "password": "wrong"})
    assert "Too many tries" in page.text
    assert round_trip(provider, client, "/sso/", "dev-1").url == "/"


def test_behind_a_proxy_it_returns_to_the_public_address(client, provider, settings):
    plain_answer = answer_to(provider, client.get("/sso/"), subject="dev-1")
    settings.PUBLIC_URL = "https://games.example"
    assert LAPSED in client.get(plain_answer).text
    leaving = client.get("/sso/")
    assert leaving.cookies["tallynight_sso"]["secure"]
    answer = provider.answer(leaving.url, subject="dev-1")
    assert answer.startswith("https://games.example/sso/callback/?")
    assert client.get(answer).cookies[settings.SESSION_COOKIE_NAME].value.startswith("https_")

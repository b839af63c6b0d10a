import sys

import pytest
from django.core.management import call_command
from django.core.management.base import SystemCheckError

from journal.models import Link
from tests.helpers.servers import refusal, succeed
from tests.helpers.sso.provider import turn_on


def test_with_nothing_set_nothing_is_shown_or_served(table, client):
    invitation = Link.for_invite(table.group).path
    for page in (client.get("/signin/"), client.get(invitation), table.client.get("/account/")):
        assert "/sso/" not in page.text
    for path in ("/sso/", "/sso/callback/", "/sso/confirm/", "/account/sso/", f"{invitation}sso/"):
        assert client.get(path).status_code == table.client.get(path).status_code == 404


def test_the_server_loads_without_the_library(tmp_path):
    script = "import sys, scorepad.config.urls; print('mozilla_django_oidc' in sys.modules)"
    assert succeed(tmp_path, "shell", "--no-imports", "--command", script).strip() == "False"


def test_half_a_configuration_stops_the_server(tmp_path):
    message = refusal(tmp_path, "serve", "--host", "127.0.0.1", oidc_client_id="tallynight")
    assert "Set TALLYNIGHT_OIDC_ISSUER and TALLYNIGHT_OIDC_CLIENT_SECRET too." in message


@pytest.mark.parametrize(
    "issuer",
    ["id.example", "http://id.example", "https://[", "https://id.example/.well-known/openid"],
)
def test_an_unusable_issuer_is_named(settings, issuer):
    turn_on(settings, issuer)
    with pytest.raises(SystemCheckError, match="TALLYNIGHT_OIDC_ISSUER is"):
        call_command("check")


def test_the_missing_extra_is_named(settings, monkeypatch):
    turn_on(settings, "https://id.example")
    call_command("check")
    monkeypatch.setitem(sys.modules, "mozilla_django_oidc", None)
    with pytest.raises(SystemCheckError, match=r"Install Tallynight as '\.\[sso\]'"):
        call_command("check")


def test_with_no_name_the_button_has_the_issuers_host(table, client, settings):
    turn_on(settings, "https://id.example/realm")
    settings.OIDC_NAME = ""
    assert "Sign in with id.example<" in client.get("/signin/").text

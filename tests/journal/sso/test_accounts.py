import io
import time
from zipfile import ZipFile

import pytest
from django.test import Client

from journal.models import Link, ProviderIdentity, User
from tests.helpers.forms import OpenForm
from tests.helpers.languages.pseudo import peoples_words, unmarked
from tests.helpers.sso.visits import answer_to, linked, round_trip, signed_in_as, start_linking
from tests.helpers.tables import PASSWORD
from tests.helpers.transfer.logs import archived

LAPSED = "was used already, or has run out"


def identities():
    return set(ProviderIdentity.objects.values_list("user__username", "subject"))


@pytest.fixture
def invitation(table):
    return Link.for_invite(table.group).path


@pytest.fixture
def mara(table, provider):
    """The browser of a member who has no password."""
    linked(provider, table.group.admit(User.objects.create_user("Mara")).user, "mara-1")
    round_trip(provider, client := Client(), "/sso/", "mara-1")
    return client


def test_linking_and_unlinking_need_the_password(table, provider):
    assert "not your current password" in start_linking(table.client, "wrong").text
    table.client.get(answer_to(provider, start_linking(table.client), subject="dev-1"))
    unlinking = OpenForm(table.client, "/account/sso/", "unlink")
    assert "not your current password" in unlinking.send(current="wrong").text
    assert identities() == {("Dev", "dev-1")}
    unlinking.send(current=PASSWORD)
    assert "No account here is linked" in round_trip(provider, Client(), "/sso/", "dev-1").text


def test_another_accounts_identity_cannot_be_linked(table, provider, mara):
    answer = answer_to(provider, start_linking(table.client), subject="mara-1")
    assert "is linked to another account here" in table.client.get(answer).text
    assert (identities(), signed_in_as(table.client)) == ({("Mara", "mara-1")}, "Dev")


def test_linking_replaces_the_identity_at_an_earlier_provider(table, provider):
    ProviderIdentity.objects.create(user=table.owner, issuer="https://old.example", subject="7")
    table.client.get(answer_to(provider, start_linking(table.client), subject="dev-1"))
    assert identities() == {("Dev", "dev-1")}


@pytest.mark.parametrize("change", ["another account", "signed out from elsewhere"])
def test_a_link_holds_only_for_the_sign_in_that_gave_its_password(table, provider, change):
    answer = answer_to(provider, start_linking(table.client), subject="dev-1")
    if change == "another account":
        table.client.force_login(User.objects.create_user("Kit"))
    else:
        table.client.session.delete()
    assert LAPSED in table.client.get(answer).text
    assert identities() == set()


def test_a_newcomer_chooses_a_name_and_a_player(table, client, provider, invitation):
    table.play("Azul", {"Dev": 1, "Mara": 2})
    page = round_trip(provider, client, f"{invitation}sso/", "mara-1").url
    assert User.objects.count() == 1
    assert "password" in OpenForm(client, invitation, "name").values
    form = OpenForm(client, page, "name")
    assert "password" not in form.values
    assert "already signs in by that name" in form.send(name="Dev").text
    assert "Are you this" in form.send(name="Mara").text
    assert form.send(is_namesake="yes").url == "/"
    member = table.group.memberships.get(user__username="Mara")
    assert member.player == table.group.players.get(name="Mara")
    assert not member.user.has_usable_password()
    assert (identities(), signed_in_as(client)) == ({("Mara", "mara-1")}, "Mara")


def test_an_invitation_is_checked_at_each_step(client, provider, invitation):
    form = OpenForm(client, round_trip(provider, client, f"{invitation}sso/", "kit").url, "name")
    answer = answer_to(provider, client.get(f"{invitation}sso/"), subject="kit")
    Link.objects.revoke()
    for page in (client.get(answer), form.send(name="Kit"), client.get(f"{invitation}sso/")):
        assert "This link no longer works" in page.text
    assert (identities(), User.objects.count()) == (set(), 1)


def test_a_newcomers_page_needs_a_recent_unused_identity(provider, invitation, monkeypatch):
    first, second, slow = (
        OpenForm(client, round_trip(provider, client, f"{invitation}sso/", subject).url, "name")
        for client, subject in ((Client(), "kit"), (Client(), "kit"), (Client(), "ash"))
    )
    assert LAPSED in Client().post(first.action, {"name": "Stranger"}).text
    first.send(name="Kit")
    assert LAPSED in second.send(name="Kit again").text
    later = time.time() + 16 * 60
    monkeypatch.setattr(time, "time", lambda: later)
    assert LAPSED in slow.send(name="Ash").text
    assert (identities(), User.objects.count()) == ({("Kit", "kit")}, 2)


def test_a_linked_account_is_signed_in_and_still_asked_to_join(table, client, provider, invitation):
    linked(provider, User.objects.create_user("Kit"), "kit")
    assert round_trip(provider, client, f"{invitation}sso/", "kit").url == invitation
    assert (signed_in_as(client), table.group.memberships.count()) == ("Kit", 1)


def test_an_unlinked_member_at_an_invitation_can_still_sign_in(client, provider, invitation):
    page = round_trip(provider, client, f"{invitation}sso/", "dev-1").url
    name_is_taken = OpenForm(client, page, "name").send(name="Dev")
    assert f'href="/signin/?next={invitation}"' in name_is_taken.text


def test_with_no_password_nothing_is_unlinked_or_erased(mara):
    for path in ("/account/sso/", "/account/erase/"):
        assert "set a password" in mara.post(path, {"unlink": "1", "current": ""}).text
    assert identities() == {("Mara", "mara-1")}


def test_a_host_with_no_password_is_told_to_set_one(table, mara):
    table.group.memberships.update(is_owner=True)
    assert "set a password" in mara.get("/server/").text


def test_a_first_password_needs_a_fresh_sign_in_as_the_same_person(provider, mara):
    assert 'href="/sso/confirm/"' in mara.get("/account/").text
    assert "not the one that is linked" in round_trip(provider, mara, "/sso/confirm/", "kit").text
    provider.spoil_next_token(claims={"auth_time": int(time.time()) - 3600})
    assert "did not ask you" in round_trip(provider, mara, "/sso/confirm/", "mara-1").text
    mara.post("/account/", {"password": PASSWORD})
    assert not User.objects.get(username="Mara").has_usable_password()
    page = round_trip(provider, mara, "/sso/confirm/", "mara-1").url
    OpenForm(mara, page, "password").send(password=PASSWORD)
    assert User.objects.get(username="Mara").check_password(PASSWORD)
    assert mara.get("/sso/confirm/").url == "/account/"  # It never stands in for a password.


@pytest.mark.parametrize("is_linked", [True, False])
def test_a_changed_password_says_if_the_provider_still_lets_someone_in(table, provider, is_linked):
    if is_linked:
        linked(provider, table.owner, "whoever-knew-the-old-one")
    OpenForm(table.client, "/account/", "password").send(current=PASSWORD, password="ash and elm")
    page = table.client.get("/").text
    assert "Your password is changed." in page
    assert ("still linked to Keyhole" in page) == is_linked


def test_with_it_turned_off_a_sign_in_link_gives_a_first_password(mara, settings):
    settings.OIDC_ISSUER = ""
    assert "ask your journal’s owner for a sign-in link" in mara.get("/account/").text
    mara.post(Link.for_signin(User.objects.get(username="Mara")).path)
    OpenForm(mara, "/account/", "password").send(password=PASSWORD)
    assert User.objects.get(username="Mara").check_password(PASSWORD)


def test_no_archive_has_an_identity_and_erasing_its_account_erases_it(table, provider):
    linked(provider, table.owner, "subject-of-dev")
    with ZipFile(io.BytesIO(archived(table.group))) as archive:
        assert not any(b"subject-of-dev" in archive.read(name) for name in archive.namelist())
    OpenForm(table.client, "/account/erase/", "terms").send(current=PASSWORD)
    assert not ProviderIdentity.objects.exists()


@pytest.mark.parametrize("path", ["/account/sso/", "/sso/confirm/"])
def test_an_accounts_pages_need_a_sign_in(table, client, provider, path):
    client.post(Link.for_guests(table.start().night).path)
    assert client.get(path).url == client.post(path).url == f"/signin/?next={path}"


def test_its_pages_have_no_unmarked_text(table, client, mara, invitation, pseudo_language):
    visits = [(client, path) for path in ("/signin/", invitation, "/sso/callback/")]
    visits += [(mara, f"/account/{path}") for path in ("", "sso/", "erase/")]
    for visitor, path in [*visits, (table.client, "/account/sso/")]:
        page = visitor.get(path, headers={"Accept-Language": pseudo_language})
        assert unmarked(page.text, [*peoples_words(), "Keyhole"]) == [], path

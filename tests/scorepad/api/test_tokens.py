"""How a token is made, where it works, and when it ends."""

import io
import re
from zipfile import ZipFile

import pytest
from django.core.management import CommandError, call_command
from django.test import Client

from journal.models import Group, Token, User
from tests.helpers.api import Program
from tests.helpers.journal.erasing import Question
from tests.helpers.markup import words
from tests.helpers.tables import PASSWORD, Table

PAGE = "/account/tokens/"
SECRET = re.compile("tn_[0-9a-f]{40}")


def works(secret, **options):
    headers = {"Authorization": f"Bearer {secret}"}
    return Client().get("/api/plays/", headers=headers, **options).status_code == 200


def printed(*arguments):
    call_command(*arguments, stdout=(output := io.StringIO()))
    return output.getvalue()


def test_the_page_shows_a_token_once_and_nothing_stores_it(table):
    made = table.client.post(PAGE, {"name": "Dashboard"})
    secret, token = SECRET.search(made.text)[0], Token.objects.get()
    assert works(secret)
    assert not token.can_write
    assert "no-store" in made["Cache-Control"]
    again = table.client.post(PAGE, {"name": "Dashboard"})
    assert "You have a token of that name." in words(again)
    assert not SECRET.search(again.text + table.client.get(PAGE).text + str(made.cookies))
    assert secret not in printed("dumpdata", "--all") + str(dict(table.client.session))
    with ZipFile(io.BytesIO(table.client.get("/export/archive/").getvalue())) as archive:
        assert token.digest.encode() not in b"".join(map(archive.read, archive.namelist()))


def test_only_its_own_member_sees_and_revokes_a_token(table):
    program = Program(table)
    for client in (table.admit("Mara"), Table("Outsider").client):
        assert program.token.name not in client.get(PAGE).text
        client.post(PAGE, {"revoke": program.token.pk})
    assert works(program.secret)
    table.client.post(PAGE, {"revoke": program.token.pk})
    assert not works(program.secret)


def test_a_token_works_only_on_the_kind_of_address_that_it_was_made_for(table):
    plain, secure = Program(table).secret, Program(table, uses_https=True).secret
    assert [works(plain), works(plain, secure=True)] == [True, False]
    assert [works(secure), works(secure, secure=True)] == [False, True]
    browser = Client()
    browser.post("/signin/", {"username": "Dev", "password": PASSWORD}, secure=True)
    made = browser.post(PAGE, {"name": "Away"}, secure=True)
    assert works(SECRET.search(made.text)[0], secure=True)


@pytest.mark.parametrize("ending", ["leave", "remove"])
def test_a_token_does_not_come_back_with_its_member(table, ending):
    membership = table.group.admit(User.objects.create_user("Mara"))
    secret = Program(table, user=membership.user).secret
    assert works(secret)
    getattr(membership, ending)().undo()
    assert not works(secret)


def test_a_token_does_not_come_back_with_its_journal(table):
    secret = Program(table).secret
    table.post("group_delete", table.group)
    table.post("group_restore", table.group)
    assert not works(secret)


def test_a_token_is_erased_with_its_account(table):
    Program(table)
    Question(table.client, "/account/erase/").confirm(current=PASSWORD)
    assert not Token.objects.exists()


def test_the_command_makes_and_revokes_tokens(table):
    reader = printed("api_token", "dev").splitlines()[-1]
    writer = printed("api_token", "Dev", "--write").splitlines()[-1]
    assert [(t.name, t.can_write) for t in Token.objects.all()] == [
        ("Token 1", False),
        ("Token 2", True),
    ]
    printed("api_token", "Dev", "--revoke", "Token 1")
    assert [works(reader), works(writer)] == [False, True]
    assert works(printed("api_token", "Dev", "--https").splitlines()[-1], secure=True)


def test_the_command_says_what_it_cannot_do(table):
    Group.objects.create(name="Theirs")
    printed("api_token", "Dev")
    Group.objects.create(name="Club").admit(table.owner)
    for arguments, reason in [
        (["Kit"], "Nobody signs in as “Kit”"),
        (["Dev"], "There are several journals"),
        (["Dev", "--group", "Theirs"], "not a member"),
        (["Dev", "--group", "Club", "--revoke", "Token 1"], "has no token"),
        (["Dev", "--group", "Club", "--label", "x" * 61], "at most 60"),
    ]:
        with pytest.raises(CommandError, match=reason):
            printed("api_token", *arguments)

"""Erasing a deleted journal, and an account."""

import pytest
from django.contrib.sessions.models import Session
from django.core.files.base import ContentFile
from django.core.files.storage import storages
from django.db import connection
from django.test import Client
from django.urls import reverse

from journal.corrections import merging
from journal.corrections.erasing.journals import farewell_of
from journal.models import Group, Link, Membership, Player, Receipt, User
from scorepad.models import Cell, Edit, Import
from scorepad.system.jobs import Job
from tests.helpers.every_field import fill_every_field
from tests.helpers.forms import OpenForm
from tests.helpers.journal.erasing import (
    Question,
    every_row,
    exists,
    files_of,
    stored,
    tables_with,
)
from tests.helpers.markup import words
from tests.helpers.tables import PASSWORD, Table

ACCOUNT = "/account/erase/"


def asking(table):
    table.post("group_delete", table.group)
    return Question(table.client, reverse("group_erase", args=[table.group.uid]))


def own_rows():
    """The rows of the two apps. A receipt is of no journal, and lapses by itself."""
    return {
        model: rows
        for model, rows in every_row().items()
        if model._meta.app_label in ("journal", "scorepad") and model is not Receipt
    }


def test_no_model_keeps_a_row_of_an_erased_journal_or_account(transactional_db):
    Table("Host").play("Azul", {"Host": 1})
    before = own_rows()
    table = Table("Dev")
    group = fill_every_field(table)
    # An account has these two tables from Django, and nothing uses them.
    unused = {User.groups.through, User.user_permissions.through}
    assert {model for model, rows in own_rows().items() if rows == before[model]} == unused
    files = files_of(*group.photos.all())
    upload = Import.upload(group, [ContentFile(b"date,game", "plays.csv")])
    outputs = [Job(key).output for key in (f"{group.uid}-csv", upload.uid)]
    for output in outputs:
        output.parent.mkdir(exist_ok=True)
        output.touch()

    assert "Your account is erased." in Question(table.client, ACCOUNT).confirm(current=PASSWORD)
    User.objects.get(username="Kit").delete()  # These two came with the fields, but are not its.
    Group.objects.get(name="Gone").delete()
    assert own_rows() == before
    assert stored(files) == []
    assert not storages["uploads"].exists(upload.stored_names()[0])
    assert not any(output.exists() for output in outputs)


def test_the_first_journal_leaves_an_empty_one_that_keeps_the_server(table):
    Table("Outsider")
    table.admit("Mara")
    table.add_photo(table.play("Zanzibar", {"Dev": 1}))
    assert "Zanzibar" in table.read("/games/")
    question = asking(table)
    assert "That includes 1 play and 1 photo. Its other members lose it too." in question.words
    assert "An empty journal of yours takes its place" in question.words
    assert "Erased for good." in question.confirm()
    connection.check_constraints()
    first = Group.objects.earliest("pk")
    assert (first.pk, first.name, first.deleted_at) == (table.group.pk, "Game night", None)
    assert first.uid != table.group.uid
    assert list(first.memberships.values_list("user", "is_owner")) == [(table.owner.pk, True)]
    assert tables_with("Zanzibar") == []
    assert "Zanzibar" not in table.read("/games/") + table.read("/stats/")
    assert question.send().status_code == 302
    assert table.client.get(question.action).status_code == 404


def test_the_first_journal_needs_no_stand_in_if_its_owner_has_the_next(table):
    club = Group.objects.create(name="Club")
    club.admit(table.owner, is_owner=True)
    question = asking(table)
    assert "You will still run the server, as the only owner of Club." in question.words
    question.confirm()
    assert list(Group.objects.all()) == [club]


@pytest.mark.parametrize("has_left", [False, True])
def test_no_other_owner_of_the_next_journal_comes_to_run_the_server(table, has_left):
    club = Group.objects.create(name="Club")
    club.admit(table.owner, is_owner=True)
    question = asking(table)
    mara = club.admit(User.objects.create_user("Mara"), is_owner=True)
    if has_left:
        mara.leave()  # She can undo that by herself.
    question.confirm()
    assert not Group.objects.filter(uid=table.group.uid)
    first = Group.objects.earliest("pk")
    assert (first.name, first.memberships.get().user) == ("Game night", table.owner)


def test_a_later_journal_goes_without_a_word_about_the_server(table):
    question = asking(Table("Outsider"))
    assert "server" not in question.words
    assert "You are in no journal." in question.confirm()
    assert list(Group.objects.all()) == [table.group]


def test_a_journal_that_was_restored_meanwhile_stays(table):
    question = asking(table)
    table.post("group_restore", table.group)
    assert "nothing was erased" in question.confirm()
    assert Group.objects.get().uid == table.group.uid


def test_an_account_leaves_its_player_and_takes_its_name_off_its_edits(table):
    user = User.objects.create_user("Quillon", password=PASSWORD)
    member = table.group.memberships.create(user=user)
    merging.claim_player(member, Player.add(table.group, "Mara"))
    hosts, table.client, phone = table.client, Client(), Client()
    for client in (table.client, phone):
        client.force_login(user)
    play = table.play("Azul", {"Mara": 5})
    recap = Link.for_recap(play.night, user)
    Client().post("/signin/", {"username": "Quillon", "password": "a slip"})
    assert {"Edit", "Cell", "Change", "AccessAttempt"} < {*tables_with("Quillon")}

    question = Question(table.client, ACCOUNT)
    assert "stays in Game night." in question.words
    assert "That is not your current password." in question.confirm(current="wrong")
    assert question.send(current=PASSWORD)["Clear-Site-Data"] == '"cache"'
    assert question.send().url == "/signin/"
    connection.check_constraints()
    assert tables_with("Quillon") == []
    for signed in (Edit.objects.all(), Cell.objects.exclude(version=0)):
        assert {each.author_name for each in signed} == {"A former member"}
    assert [each.get_decoded().get("_auth_user_id") for each in Session.objects.all()] == [
        str(table.owner.pk)
    ]
    assert phone.get("/").url.startswith("/signin/")
    assert "Mara" in words(hosts.get(play.get_absolute_url()))
    assert Client().get(recap.path).status_code == 200


def test_the_last_owner_must_first_make_another(table):
    table.admit("Mara")
    assert "First make one of them an owner." in table.read(ACCOUNT)
    table.post("group_delete", table.group)
    assert "First erase it, or restore it" in table.read(ACCOUNT)
    table.client.post(ACCOUNT, {"current": PASSWORD, "terms": farewell_of(table.owner).terms})
    assert exists(table.owner)
    Membership.objects.update(is_owner=True)
    Question(table.client, ACCOUNT).confirm(current=PASSWORD)
    assert (exists(table.owner), exists(table.group)) == (False, True)


def test_no_journal_goes_that_the_question_did_not_name(table):
    Table("Outsider")
    question = Question(table.client, ACCOUNT)
    assert "Game night has no other member, and is erased too." in question.words
    assert "The server and its backups then pass to Outsider." in question.words
    club = Group.objects.create(name="Club")
    club.admit(table.owner, is_owner=True)
    club.discard()
    page = question.confirm(current=PASSWORD)
    assert "nothing was erased" in page
    assert "Club has no other member" in page
    assert exists(table.owner)


def test_the_server_passes_to_nobody_whom_the_question_did_not_name(table):
    outsider = Table("Outsider")
    question = Question(table.client, ACCOUNT)
    outsider.group.admit(User.objects.create_user("Mara"), is_owner=True)
    page = question.confirm(current=PASSWORD)
    assert "nothing was erased" in page
    assert "then pass to Outsider and Mara." in page
    assert "Your account is erased." in question.confirm(current=PASSWORD)


def test_an_account_in_no_journal_can_come_to_run_the_server_so_the_question_says_so(table):
    question = Question(table.client, ACCOUNT)
    table.group.admit(User.objects.create_user("Mara")).remove()
    page = question.confirm(current=PASSWORD)
    assert "then pass to whoever starts the next journal." in page
    assert exists(table.owner)


def test_a_server_whose_last_account_went_can_be_set_up_again(table):
    question = Question(table.client, ACCOUNT)
    assert "server" not in question.words
    assert "start Tallynight again" in question.confirm(current=PASSWORD)
    assert (User.objects.count(), Group.objects.count()) == (0, 0)
    assert table.client.get("/", follow=True).status_code == 200
    setup = OpenForm(table.client, Link.for_setup().path, "password")
    assert setup.send(name="Dev", password=PASSWORD).url == "/welcome/"

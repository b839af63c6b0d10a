"""A page and its forms belong to the journal that they were opened in."""

import re

import pytest

from journal.models import Group, Link, Play, Player
from tests.helpers.forms import OpenForm, starting
from tests.helpers.markup import words

TABS = ["/", "/nights/", "/games/", "/players/", "/stats/"]


@pytest.fixture
def work(table):
    work = Group.objects.create(name="Work lunches")
    work.admit(table.owner, is_owner=True)
    return work


def follow(table, page, label):
    markup = table.client.get(page).text
    link = next(
        url
        for url, text in re.findall(r'href="([^"]*)"[^>]*>(.*?)</a>', markup, re.S)
        if label in text
    )
    return link.replace("&amp;", "&")


def test_with_one_journal_no_page_names_it_in_a_link(table):
    play = table.play("Azul", {"Dev": 1})
    for path in [*TABS, play.night.get_absolute_url()]:
        assert "journal=" not in table.client.get(path).text


def test_every_tab_names_the_journal_and_the_account_marks_it(table, work):
    table.post("group_switch", work)
    for path in TABS:
        assert words(table.client.get(path)).count("Work lunches") == 2  # In the title as well.
    assert "Work lunches Members, import, export, Deleted and backups Open now" in table.read(
        "/account/"
    )


@pytest.mark.parametrize("label", ["Import and export", "Deleted things"])
def test_a_journals_own_page_leads_to_its_own_transfers_and_deleted_things(table, work, label):
    table.post("group_switch", work)
    own_page = table.group.get_absolute_url()
    address = follow(table, own_page, label)
    assert address.endswith(f"?journal={table.group.uid}")
    assert f'href="{own_page}"' in table.client.get(address).text


@pytest.mark.parametrize("label", ["Next game", "History", "Games", "Players"])
def test_links_on_a_night_stay_in_its_journal(table, work, label):
    night = table.play("Azul", {"Dev": 1, "Mara": 2}).night
    table.post("group_switch", work)
    page = table.read(follow(table, night.get_absolute_url(), label))
    assert "Work lunches" not in page
    assert "Azul" in page or "Mara" in page


def test_forms_left_open_during_a_switch_save_where_they_were_opened(table):
    lineup, player = starting(table.client, "Go"), OpenForm(table.client, "/players/", "/new/")
    sheet = OpenForm(table.client, "/sheets/new/", "win_rule")
    OpenForm(table.client, "/groups/new/", "time_zone").send(name="Work", time_zone="UTC")
    assert "Work" in table.read("/")
    lineup.send(newcomer="Tess")
    player.send(name="Uma")
    sheet.send(name="Cave")
    work = Group.objects.get(name="Work")
    assert Play.objects.get().group == table.group
    assert [str(each) for each in work.players.all()] == ["Dev"]
    assert (table.group.ownsheets.count(), work.ownsheets.count()) == (1, 0)


def test_a_form_of_a_journal_that_one_has_left_saves_into_no_other(table, work):
    mara = table.admit("Mara")
    work.admit(Player.find(table.group, "Mara").membership.user)
    form = OpenForm(mara, "/players/", "/new/")
    table.post("group_member", table.group, member="Mara", remove="")
    assert form.send(name="Tess").status_code == 404
    assert not Player.objects.filter(name="Tess")


def test_a_member_can_leave_and_think_again_but_the_last_owner_cannot(table):
    mara = table.admit("Mara")
    page = table.group.get_absolute_url()
    OpenForm(mara, page, "/leave/").send()
    assert table.group.memberships.count() == 1
    OpenForm(mara, "/account/", "/undo/").send()
    assert str(table.group.memberships.last().player) == "Mara"
    table.post("group_leave", table.group)
    assert "owner" in table.read(page).partition("Members")[0]
    assert table.group.memberships.count() == 2


def test_a_deleted_journal_is_shut_to_all_until_an_owner_restores_it(table, client):
    play, mara = table.play("Azul", {"Dev": 1}), table.admit("Mara")
    recap = Link.for_recap(play.night).path
    table.post("group_delete", table.group)
    assert "An owner deleted Game night" in words(mara.get(play.get_absolute_url()))
    assert "Azul" not in client.get(recap).text
    OpenForm(table.client, "/account/", "/restore/").send()
    assert "Azul" in mara.get(play.get_absolute_url()).text
    assert "Azul" in client.get(recap).text

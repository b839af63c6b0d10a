"""Keeping a filter under a name, and what becomes of it when its records change."""

import pytest
from django.http import QueryDict
from django.test import Client

from journal.corrections.merging import merge_games, merge_labels, merge_players
from journal.corrections.undoing import undo
from journal.filters import stored
from journal.filters.filter import Filter
from journal.filters.names import READERS
from journal.models import Game, Group, KeptView, Link, Place, Play, Player
from scorepad.transfer.writing import undoing
from tests.helpers.forms import OpenForm, editing
from tests.helpers.journal.history import links_in, score_a_row
from tests.helpers.journal.stored_filters import conditions_in, games_in, keep
from tests.helpers.log_forms import logging
from tests.helpers.markup import words
from tests.helpers.shelf.shelves import played, shelve
from tests.helpers.transfer.logs import bring

EVERY_NAME = (
    "game=Root&expansion=Moles&without_expansion=Go&place=Crown&place=none&role=Cat&scenario=Lake"
    "&campaign=Wood&player=Dev&player=Mara&without=Kit&winner=Dev&new_to=us&owner=Dev"
    "&contestant=Mara&tag=Heavy&start=2020-01-01&end=2999-01-01&players=2&q=root&only=yes"
    "&has=photos&month=3&weekday=5&mode=competitive&counted_as=versus&result=won&timed=yes"
    "&ahead=Dev/Mara&level=Mara/Kit&partners=Kit/Dev&stats=in"
    "&between=2026-03-03.2/2026-03-09.1&turn=later&role_of=Cat/Dev&scored=lowest&cards=Dev&row=oak"
    "&without_game=Go&online=no&designer=A. Vale&published=2018"
)


def at(table, place, game="Root", **facts):
    form = logging(table, game).row("Dev", score=2, roles="Cat").row("Mara", score=1)
    return form.facts(place=place, **facts).save()


def test_every_name_of_the_filter_comes_back_as_it_was_stored(table):
    at(table, "Crown", scenario="Lake", campaign="Wood", new_expansions="Moles")
    played(table, "Go", "Kit")
    Game.objects.update(tags=["Heavy"])
    score_a_row(table.group, "oak")
    query = f"{EVERY_NAME}&without_play={table.group.plays.first().uid}"
    chosen = Filter.read(table.group, QueryDict(query))
    assert {name for name, _ in chosen.pairs} == READERS.keys()
    assert stored.filter_of(keep(table.group, query)).conditions == chosen.conditions


@pytest.mark.parametrize("phrase", ["„old crown“", '"old crown"', "« old crown »"])
def test_a_phrase_is_shown_in_one_pair_of_quotation_marks(table, phrase):
    assert "With the words “old crown”" in table.read(f"/views/new/?q={phrase}")


def test_a_view_is_kept_from_the_history_and_found_there_again(table):
    at(table, "Crown")
    assert "view" not in table.read("/plays/")
    address = links_in(table.client.get("/nights/?place=Crown&q=root"))["Keep this view"]
    form = OpenForm(table.client, address, "name")
    assert form.values["name"] == "Crown"
    assert "Pub Crown With the words “root” 1 play" in table.read(form.send(name="Pub").url)
    opened = table.client.get(links_in(table.client.get("/stats/"))["Pub"], follow=True)
    assert opened.request["PATH_INFO"] == "/stats/"
    assert links_in(opened)["Kept as Pub"] == KeptView.objects.get().get_absolute_url()
    assert "Pub" not in table.read("/plays/?place=Crown")


def test_going_back_and_saving_again_makes_no_second_view(table):
    at(table, "Crown")
    for name in ("Pub", "The pub"):
        OpenForm(table.client, "/views/new/?place=Crown", "name").send(name=name)
    assert [view.name for view in KeptView.objects.all()] == ["The pub"]


def test_no_view_is_kept_without_a_name_or_a_filter_that_can_be_read(table):
    at(table, "Crown")
    assert "required" in words(table.client.post("/views/new/?place=Crown", {"name": " "}))
    for query, problem in (
        ("", "Choose some plays first"),
        ("place=Moon", "There is no place “Moon”"),
        ("place=Crown&plaer=Dev", "A filter has no “plaer”"),
    ):
        assert problem in words(
            table.client.post(f"/views/new/?{query}", {"name": "A"}, follow=True)
        )
    assert not KeptView.objects.exists()


def test_a_view_is_renamed_deleted_and_restored(table):
    view = keep(table.group, "mode=coop")
    editing(table.client, "view_edit", view).send(name="<b>Co-op</b>")
    assert "<b>Co-op</b>" in table.read("/nights/")
    table.post("view_delete", view)
    assert "Deleted <b>Co-op</b>. Undo" in table.read("/")
    assert "<b>" not in table.read("/nights/")
    assert "<b>Co-op</b> A kept view Restore" in table.read("/deleted/")
    table.post("view_restore", view)
    assert "<b>Co-op</b>" in table.read("/nights/")


def test_a_view_opens_in_its_own_journal(table):
    (other := Group.objects.create()).admit(table.owner)
    view = keep(other, "player=Dev")
    assert "Thursdays" not in table.read("/plays/")
    assert "Kept as Thursdays" in words(table.client.get(f"/views/{view.uid}/open/", follow=True))


def test_a_view_follows_a_rename_and_not_the_old_name(table):
    at(table, "Crown")
    view = keep(table.group, "place=Crown")
    editing(table.client, "place_edit", Place.objects.get()).send(name="Anchor")
    at(table, "Crown", game="Go")
    assert (conditions_in(view), games_in(view)) == (["place=Anchor"], ["Root"])


def test_a_name_that_two_roles_share_keeps_both_and_takes_in_no_third(table):
    for game in ("Root", "Go"):
        at(table, "Crown", game)
    view = keep(table.group, "role=Cat")
    at(table, "Crown", "Hive")
    assert games_in(view) == ["Root", "Go"]
    assert "Kept as Thursdays" in words(table.client.get(f"/views/{view.uid}/open/", follow=True))


def test_a_view_follows_merges_and_their_undoing(table):
    at(table, "Crown", "Ruut")
    at(table, "Anchor")
    played(table, "Root", "Dave Kit")
    view = keep(table.group, "game=Ruut&place=Crown&role=Cat&ahead=Dev/Mara&level=Kit/Mara")
    theirs = keep(table.group, "role_of=Cat/Dev", "Cats")
    before = conditions_in(view)
    changes = [
        merge_games(*(Game.find(table.group, name) for name in ("Ruut", "Root"))),
        merge_labels(*(Place.objects.get(name=name) for name in ("Crown", "Anchor"))),
        merge_players(*(Player.find(table.group, name) for name in ("Mara", "Dave"))),
    ]
    assert [condition.words for condition in stored.conditions_of(view)] == [
        *("Root", "Anchor", "Cat", "Dev ahead of Dave", "Kit level with Dave")
    ]
    assert games_in(theirs) == ["Root", "Root"]
    for change in reversed(changes):
        undo(change)
    assert conditions_in(view) == before


@pytest.mark.parametrize(("query", "left"), [("game=Asul", []), ("game=Asul&game=Go", ["Go"])])
def test_a_deleted_game_adds_no_plays_and_the_view_says_so(table, query, left):
    for game in ("Go", "Hive"):
        played(table, game)
    typo = shelve(table, "Asul", None)
    view = keep(table.group, query)
    table.post("game_delete", typo)
    page = table.client.get(f"/views/{view.uid}/open/", follow=True)
    assert "“Asul” names something that has been deleted" in words(page)
    assert (games_in(view), "1 play" in links_in(page)) == (left, bool(left))
    table.post("game_restore", typo)
    assert table.client.get(f"/views/{view.uid}/open/").url.startswith("/plays/?game=")


def test_a_tag_that_nothing_has_any_more_chooses_no_play(table):
    played(table, "Go")
    Game.objects.update(tags=["Light"])
    view = keep(table.group, "tag=Light&player=Dev")
    Game.objects.update(tags=[])
    assert games_in(view) == []
    assert "“Light” names something that has been deleted" in table.read(view)


def test_a_row_that_no_sheet_has_any_more_chooses_no_play(table):
    at(table, "Crown")
    score_a_row(table.group, "oak")
    view = keep(table.group, "row=oak")
    assert games_in(view) == ["Root"]
    score_a_row(table.group, "ash")
    assert games_in(KeptView.objects.get()) == []


def test_undoing_an_import_spares_what_a_view_names(table):
    played(table, "Hive")
    source = bring(table.group, "date,game,place,Uma,Zed\n2020-01-01,Go,Attic,52,41")
    view = keep(table.group, "game=Go&place=Attic&player=Uma")
    undoing.undo(source)
    assert conditions_in(view) == ["game=Go", "place=Attic", "player=Uma"]
    assert (games_in(view), Player.find(table.group, "Zed")) == ([], None)


@pytest.mark.parametrize("tag", ["None", '"none"'])
def test_a_tag_called_none_and_the_lack_of_a_tag_never_stand_for_each_other(table, tag):
    go, _hive = (played(table, game) for game in ("Go", "Hive"))
    untagged = keep(table.group, "tag=none")
    Play.objects.filter(pk=go.pk).update(tags=[tag])
    address = links_in(table.client.get(go.get_absolute_url()))[tag]
    tagged = keep(table.group, address.partition("?")[2])
    assert (games_in(tagged), games_in(untagged)) == (["Go"], ["Hive"])
    Play.objects.update(tags=[])
    assert games_in(tagged) == []
    assert f"“{tag}” names something that has been deleted" in table.read(tagged)


def test_a_views_name_offers_to_replace_its_filter_and_its_link_follows(table):
    at(table, "Crown")
    at(table, "Anchor", "Go")
    link = Link.for_view(view := keep(table.group, "place=Crown"))
    adding = "/views/new/?place=Crown&place=Anchor"
    address = OpenForm(table.client, adding, "name").send(name="thursdays").url
    assert address == links_in(table.client.get(adding))["Thursdays"]
    offer = table.read(address)
    assert "Until now · 1 play Crown From now on · 2 plays Crown Anchor Its link stays" in offer
    assert games_in(view) == ["Root"]
    form = OpenForm(table.client, address, "link_follows")
    for _tap in range(2):
        assert form.send().url == view.get_absolute_url()
    assert KeptView.objects.get() == view
    assert "2 plays" in words(Client().get(link.path))


def test_a_filter_is_replaced_only_by_one_that_can_be_read_and_as_it_was_offered(table):
    view = keep(table.group, "mode=coop")
    stranger = Player.add(Group.objects.create(), "Zed")
    address = f"/views/{view.uid}/replace/"
    for query in ("", "mode=solo&plaer=Dev", f"player={stranger.uid}"):
        table.client.post(f"{address}?{query}")
    assert "Its link" not in table.read(f"{address}?mode=solo")
    Link.for_view(view)
    assert "Its link" in words(table.client.post(f"{address}?mode=solo"))
    view.discard()
    table.client.post(f"{address}?mode=solo", {"link_follows": "yes"})
    assert conditions_in(view) == ["mode=coop"]

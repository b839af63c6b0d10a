"""Games as a shelf: adding, copies, filters and figures."""

import html
import re
from decimal import Decimal

import pytest

from journal.corrections import merging
from journal.models import Change, Copy, Group, Player
from journal.shelf.prices import NumberError, read_price
from scorepad.transfer.writing.undoing import undo
from tests.helpers.forms import OpenForm, editing
from tests.helpers.shelf.shelves import boxes, copies, played, rate, ratings, shelve
from tests.helpers.tables import Table
from tests.helpers.transfer.logs import archived, bring


@pytest.fixture
def shelf(table):
    azul = shelve(table, "Azul", game={"min_players": 2, "max_players": 4, "minutes": 45})
    hive = shelve(table, "Hive", "Mara", game={"max_players": 2, "minutes": 20, "tags": ["Travel"]})
    shelve(table, "Root", status="wished")
    shelve(table, "Éclipse", status="had", game={"minutes": 180})
    shelve(table, "Azul: Crystal Mosaic", game={"is_expansion": True, "base": azul})
    for game, days_ago in (("Azul", 9), ("Azul", 8), ("Go", 1)):
        played(table, game, days_ago=days_ago)
    rate(table, azul, Dev=7)
    rate(table, hive, Dev=8, Mara=9)
    return table


@pytest.mark.parametrize(
    ("query", "names"),
    [
        ("", "Go Azul Éclipse Hive Root"),
        ("sort=name", "Azul Éclipse Go Hive Root"),
        ("sort=plays", "Azul Go Éclipse Hive Root"),
        ("sort=rating", "Hive Azul Éclipse Go Root"),
        ("show=owned", "Azul Hive"),
        ("show=played", "Go Azul"),
        ("show=unplayed", "Hive"),
        ("show=wished", "Root"),
        ("show=had", "Éclipse"),
        ("owner=mara", "Hive"),
        ("show=owned&players=3", "Azul"),
        ("minutes=30", "Hive"),
        ("tag=travel", "Hive"),
    ],
)
def test_the_address_says_what_the_shelf_shows(shelf, query, names):
    assert boxes(shelf, query) == names.split()


def test_an_expansion_sits_under_its_base_but_can_be_found(shelf):
    assert "2 plays +1" in shelf.read("/games/")
    assert boxes(shelf, "q=crystal") == ["Azul: Crystal Mosaic"]


def test_a_bad_filter_is_named_and_hides_nothing(shelf):
    assert "Players: Enter a whole number." in shelf.read("/games/?players=many")
    assert len(boxes(shelf, "players=many")) == 5


def test_a_group_with_no_shelf_sees_none_of_it(table):
    played(table, "Azul")
    page = table.read("/games/")
    assert not [word for word in ("Owned", "Unplayed", "Figures", "Covers") if word in page]


def test_a_game_is_added_unplayed_and_once_only(table):
    for name in ("Root", " root "):
        OpenForm(table.client, "/games/new/", "names").send(names=name, status="wished")
    assert copies(table.group) == ["Root Dev wished"]
    OpenForm(table.client, "/games/new/", "names").send(names="Root")
    assert copies(table.group) == ["Root Dev owned"]
    assert (boxes(table, "show=unplayed"), table.group.plays.count()) == (["Root"], 0)


@pytest.mark.parametrize(
    ("text", "amount", "currency"),
    [
        ("39.90", "39.90", ""),
        ("39,9 €", "39.90", "EUR"),
        ("£ 1,234.50", "1234.50", "GBP"),
        ("1.234,50 sek", "1234.50", "SEK"),
        ("1\u00a0200 kr.", "1200", "KR"),
        ("CHF 45.-", "45", "CHF"),
        ("$0", "0", "$"),
        (".50", "0.50", ""),
    ],
)
def test_a_price_is_read_as_people_type_it(text, amount, currency):
    assert read_price(text) == (Decimal(amount), currency)


@pytest.mark.parametrize(
    "text", ["1,200", "-5", "free", "1e5", "NaN", "9" * 30, "1.2.3", "#DIV/0!", "about 5"]
)
def test_a_doubtful_price_is_refused(text):
    with pytest.raises(NumberError, match="price"):
        read_price(text)


def test_a_copy_keeps_what_was_typed_and_a_double_tap_adds_one(table):
    game = shelve(table, "Azul", None)
    form = editing(table.client, "copy_add", game, "price")
    refused = form.send(player="Dev", price="1,200", note="<b>lent</b> to Kit")
    assert "could be either of two prices" in refused.text
    for _ in range(2):
        form.send(price="39,90 €", acquired_on="2025-03-01")
    assert copies(table.group) == ["Azul Dev owned 39.90 EUR 2025-03-01 <b>lent</b> to Kit"]
    assert "<b>lent</b> to Kit" in table.read(f"/games/{game.uid}/shelf/")


def test_two_devices_that_edit_one_copy_lose_nothing(table):
    copy = shelve(table, "Azul").copies.get()
    first, second = (editing(table.client, "copy_edit", copy) for _ in range(2))
    first.send(note="Lent to Kit")
    table.post("copy_delete", copy)
    second.send(price="30")
    assert copies(table.group) == []
    assert "Dev’s copy of Azul" in table.read("/deleted/")
    table.post("copy_restore", copy)
    assert copies(table.group) == ["Azul Dev owned 30.00 Lent to Kit"]


def test_a_copy_cannot_be_given_to_someone_in_another_journal(table):
    stranger = Player.named(Table("Ann").group, "Ann")
    answer = table.post("copy_add", shelve(table, "Azul", None), player=stranger.uid, status="had")
    assert (answer.status_code, Copy.objects.count()) == (200, 0)


def test_copies_and_ratings_follow_a_merge(table):
    azul, twin = shelve(table, "Azul", "Kit"), shelve(table, "Azzul", "Kitt")
    rate(table, twin, Kitt=9)
    merging.merge_games(twin, azul)
    merging.merge_players(*(Player.find(table.group, name) for name in ("Kitt", "Kit")))
    assert (copies(table.group), ratings(table.group)) == (["Azul Kit owned"] * 2, ["Azul Kit 9"])
    assert boxes(table, "owner=Kit") == ["Azul"]


def test_costs_are_for_each_play_and_hour_and_currencies_stay_apart(table):
    shelve(table, "Azul", price=40, currency="EUR")
    shelve(table, "Root", price=60, currency="EUR")
    shelve(table, "Hive", price=20, currency="GBP")
    shelve(table, "Oath", status="wished", price=100, currency="EUR")
    for game, minutes in (("Azul", 30), ("Azul", None), ("Hive", 15)):
        played(table, game, minutes=minutes)
    page = table.read("/games/figures/")
    assert "3 games owned 1 never played" in page
    assert "100.00 EUR for 2 games 50.00 a play 100.00 an hour 60 on unplayed games" in page
    assert "20.00 GBP for one game 20.00 a play 80.00 an hour" in page
    assert "Azul 40.00 EUR 20.00 40.00" in page


def test_owning_a_game_ends_the_wish_for_it(table):
    table.post("copy_add", shelve(table, "Azul", status="wished"), player="Dev", status="owned")
    assert copies(table.group) == ["Azul Dev owned"]


@pytest.mark.parametrize("way", ["adding a copy", "adding the game", "editing a copy"])
def test_a_wish_with_a_note_ends_too_and_waits_in_deleted(table, way):
    azul = shelve(table, "Azul", status="wished", note="For my birthday")
    shelve(table, "Azul", "Kit", "wished")
    if way == "adding a copy":
        editing(table.client, "game_shelf", azul, "/copies/").send(status="owned")
    elif way == "adding the game":
        OpenForm(table.client, "/games/new/", "names").send(names="Azul")
    else:
        shelve(table, "Azul", "Mara")
        editing(table.client, "copy_edit", azul.copies.last()).send(player="Dev")
    assert copies(table.group) == ["Azul Dev owned", "Azul Kit wished"]
    assert Copy.objects.exclude(deleted_at=None).get().note == "For my birthday"


def test_an_owner_may_wish_for_a_second_copy(table):
    azul = shelve(table, "Azul")
    table.post("copy_add", azul, player="Dev", status="wished")
    editing(table.client, "copy_edit", azul.copies.first()).send(note="Worn")
    assert copies(table.group) == ["Azul Dev owned Worn", "Azul Dev wished"]


@pytest.mark.parametrize(("game", "owner"), [("Azzul", "Kit"), ("Azul", "Kitt")])
def test_a_merge_that_shows_a_game_to_be_owned_ends_the_wish_until_undone(table, game, owner):
    azul, twin = shelve(table, "Azul", "Kit", "wished"), shelve(table, game, owner)
    before = copies(table.group)
    if twin == azul:
        merging.merge_players(*(Player.find(table.group, name) for name in ("Kitt", "Kit")))
    else:
        merging.merge_games(twin, azul)
    assert copies(table.group) == ["Azul Kit owned"]
    table.post("change_undo", Change.objects.get())
    assert copies(table.group) == before


def test_each_count_that_is_a_link_is_the_length_of_its_list(shelf):
    azul, root = (shelf.group.games.get(name=name) for name in ("Azul", "Root"))
    shelve(shelf, "Root: Riverfolk", game={"is_expansion": True, "base": root})
    shelve(shelf, "Root: Underworld", status="wished", game={"is_expansion": True, "base": root})
    shelve(shelf, "Azul: Joker", status="had", game={"is_expansion": True, "base": azul})
    pages = ("/games/figures/", Player.find(shelf.group, "Dev").get_absolute_url())
    text = "".join(shelf.client.get(page).text for page in pages)
    links = re.findall(r'href="/games/\?([^"]*)"[^>]*>(?:<strong>)?(\d+)', text)
    assert [int(count) for _, count in links] == [3, 1, 2, 2, 1, 2]
    assert [len(boxes(shelf, html.unescape(query))) for query, _ in links] == [3, 1, 2, 2, 1, 2]
    assert "2 plays +2" in shelf.read("/games/?show=owned")
    assert "2 expansions" in shelf.read(azul)


def test_a_later_archive_in_which_the_wish_came_true_ends_it_until_undone(table):
    azul = shelve(table, "Azul", status="wished")
    bring(other := Group.objects.create(), archived(table.group))
    table.post("copy_add", azul, player="Dev", status="owned")
    later = bring(other, archived(table.group))
    assert copies(other) == ["Azul Dev owned"]
    undo(later)
    assert copies(other) == ["Azul Dev wished"]

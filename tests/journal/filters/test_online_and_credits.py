"""Online places, and the years and designers of games, as people set and find them."""

from importlib import import_module

from django.apps import apps
from django.db import connection
from django.http import QueryDict
from django.urls import reverse

from journal.corrections import merging
from journal.corrections.undoing import undo
from journal.filters.filter import Filter
from journal.filters.offers import common_offers, offers_for
from journal.forms.shelf_filters import ShelfForm
from journal.models import Game, Place
from tests.helpers.forms import editing
from tests.helpers.log_forms import logging


def played_at(table, *places):
    for place in places:
        logging(table, f"Go {place}").row("Dev", won=True).facts(place=place).save()
    return [Place.objects.get(name=place) for place in places]


def chosen(table, query=""):
    table.group.refresh_from_db()
    return Filter.read(table.group, QueryDict(query))


def games_found(table, query):
    return [play.game.name for play in chosen(table, query).plays]


def test_the_chips_are_offered_only_once_something_is_online(table):
    home, _cafe = played_at(table, "Home", "Cafe")
    assert "Not online" not in [offer.words for offer in common_offers(chosen(table), None)]
    editing(table.client, "place_edit", home).send(is_online="on")
    assert "Not online" in [offer.words for offer in common_offers(chosen(table), None)]
    assert games_found(table, "online=yes") == ["Go Home"]
    assert games_found(table, "online=no") == ["Go Cafe"]


def test_online_plays_are_not_said_to_be_at_the_table(table):
    played_at(table, "Home", "tabletopia")
    page = reverse("year", args=[table.group.night_date().year])
    assert "Our year in games" in table.client.get(page).text
    assert "Our year at the table" in table.client.get(page, {"online": "no"}).text


def test_a_merged_place_is_online_if_either_was_until_it_is_undone(table):
    site, club = played_at(table, "BGA", "Club")
    change = merging.merge_labels(site, club)
    assert games_found(table, "online=no") == []
    undo(change)
    assert games_found(table, "online=no") == ["Go Club"]


def test_the_upgrade_marks_the_known_sites(table):
    site, _home = played_at(table, "Board Game Arena", "Home")
    Place.objects.update(is_online=False)
    migration = import_module("journal.migrations.0018_online_sites")
    migration.mark_online_sites(apps, connection.schema_editor())
    assert list(Place.objects.filter(is_online=True)) == [site]


def test_a_year_and_designers_are_shown_and_found(table):
    played_at(table, "Home", "Cafe")
    game = Game.find(table.group, "Go Home")
    editing(table.client, "game_edit", game).send(year=2018, designers="A. Vale, Rémy Moss")
    page = table.client.get(game.get_absolute_url()).text
    assert "<span>2018</span>" in page
    assert "Rémy Moss" in page
    for typed, words in (("remy", "Designed by Rémy Moss"), ("2018", "Published in 2018")):
        offers = {each.words: each.plays for each in offers_for(chosen(table), typed, None)}
        assert offers[words] == 1
        boxes = ShelfForm(QueryDict(f"q={typed}"), table.group).boxes()
        assert [box.game for box in boxes] == [game]
    game.refresh_from_db()
    merging.merge_games(game, Game.find(table.group, "Go Cafe"))
    assert games_found(table, "published=2018&designer=a. vale") == ["Go Cafe", "Go Cafe"]

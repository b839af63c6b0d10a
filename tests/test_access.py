"""Walks every route. A new one is taken to be for members only, unless it is listed here."""

import pytest
from django.test import Client
from django.urls import get_resolver, reverse

from journal.models import User
from tests.tables import Table

OPEN_TO_ANYONE = {"signin", "setup_link", "signin_link", "sheet_guide", "sheet_print", "favicon"}
ROUTES = sorted(name for name in get_resolver().reverse_dict if isinstance(name, str))


def parameters(route):
    return get_resolver().reverse_dict[route][0][0][1]


@pytest.fixture
def url(table, route):
    play = table.play("Arboretum", {"Dev": 1, "Mara": 1})
    table.add_photo(play)
    player = table.group.players.last()
    change = table.group.changes.create()
    records = {"night": play.night, "game": play.game, "photo": play.photos.get()}
    records |= {"player": player, "change": change}
    record = records.get(route.partition("_")[0], play)
    values = {
        "uid": record.uid,
        "size": "large",
        "token": "unknown",
        "key": "arboretum",
        "year": 2024,
    }
    return reverse(route, kwargs={name: values[name] for name in parameters(route)})


def statuses(user, url):
    client = Client()
    client.force_login(user)
    return {client.get(url).status_code, client.post(url).status_code} - {405}


@pytest.mark.parametrize("route", ROUTES)
def test_a_stranger_is_sent_to_sign_in_from_all_but_the_open_pages(client, route, url):
    for response in (client.get(url), client.post(url)):
        sent_to_sign_in = response.get("Location", "").startswith("/signin/")
        assert sent_to_sign_in == (route not in OPEN_TO_ANYONE)


@pytest.mark.parametrize("route", [route for route in ROUTES if "uid" in parameters(route)])
def test_an_object_is_found_by_its_owner_and_a_member_but_not_by_an_outsider(table, url):
    member = User.objects.create_user("Mara")
    table.group.admit(member)
    assert statuses(Table("Outsider").owner, url) == {404}
    assert statuses(member, url) <= {200, 302, 400}
    assert statuses(table.owner, url) <= {200, 302, 400}


@pytest.mark.parametrize("path", ["/", "/nights/", "/games/", "/players/", "/deleted/", "/stats/"])
def test_lists_show_nothing_of_another_group(table, path):
    table.play("Secret game", {"Secret player": 1})
    table.post("play_delete", table.play("Secret game", {"Secret player": 2}))
    assert "Secret" in table.read(path)
    assert "Secret" not in Table("Outsider").read(path)

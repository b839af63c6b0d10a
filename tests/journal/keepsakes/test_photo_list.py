import html
import re

import pytest
from django.urls import reverse

from journal.models import Photo, Player
from journal.views.keepsakes import looking_back
from tests.helpers.tables import Table, picture


def captions(table, query="", client=None):
    page = (client or table.client).get(f"/photos/{query}").text
    return re.findall(r"<span>(\w+) <small>", page)


@pytest.fixture
def azul(table):
    def add(owner, caption, side=None):
        return Photo.add(owner, picture(comment=caption), caption, side)

    azul = table.play("Azul", {"Dev": 1, "Mara": 2}, on="2025-03-07")
    hive = table.play("Hive", {"Dev": 1, "Kit": 2}, on="2024-03-07")
    add(azul, "table")
    add(azul, "devs", azul.sides.all()[0])
    add(azul.night, "cake")
    add(hive, "bugs")
    add(hive.night, "kitchen")
    add(azul.game, "box")
    add(azul, "blurred").discard()
    hive.night.watchers.create(player=Player.named(table.group, "Noor"))
    return azul


def test_photos_come_newest_night_first_and_only_to_their_journal(table, azul):
    assert captions(table) == ["cake", "devs", "table", "kitchen", "bugs"]
    assert captions(table, client=Table("Outsider").client) == []
    azul.discard()
    assert captions(table) == ["cake", "kitchen", "bugs"]


def test_they_are_narrowed_by_year_game_or_person(table, azul):
    assert captions(table, "?start=2024-01-01&end=2024-12-31") == ["kitchen", "bugs"]
    assert captions(table, f"?game={azul.game.uid}") == ["devs", "table"]
    assert captions(table, "?player=Mara") == ["cake", "table"]
    assert captions(table, "?player=Noor") == ["kitchen"]
    assert "No photo matches" in table.read("/photos/?player=Kit&game=Azul")
    assert "There is no player “Nobody”" in table.refusal("/photos/?player=Nobody")


def test_pages_follow_on_even_from_a_photo_deleted_meanwhile(table, azul, monkeypatch):
    monkeypatch.setattr(looking_back, "_PHOTOS_A_PAGE", 2)
    more = re.search(r'class="button more" href="(.*?)"', table.client.get(reverse("photos")).text)
    Photo.objects.get(caption="devs").discard()
    assert captions(table, html.unescape(more[1])) == ["table", "kitchen"]

"""The year, its picture and the book follow the filter, and fold a night's repeats."""

import html
import re

import pytest

from journal.models import Photo, Play, Player
from tests.helpers.journal.history import links_in
from tests.helpers.tables import Table, picture


@pytest.fixture
def plays(table):
    def together(is_won):
        winners = ["Dev+Mara"] if is_won else []
        return table.play("Sky Team", {"Dev+Mara": ""}, winners=winners, coop=True, on="2025-05-04")

    return [
        table.play("Azul", {"Kit": 20, "Mara": 30}, on="2024-02-01"),
        table.play("Azul", {"Dev": 50, "Mara": 61}, on="2025-02-01"),
        table.play("Go", {"Kit": 2, "Mara": 1}, on="2025-02-01"),
        *(together(is_won) for is_won in (True, False, True)),
    ]


def test_your_year_has_only_your_plays_and_their_photos(table, plays):
    Photo.add(plays[1], picture(), "Tiles")
    Photo.add(plays[2], picture(), "Stones")
    page = table.read("/stats/2025/?player=Dev")
    assert "With Dev Your year at the table 2025 4 plays 2 nights 2 games 2 players" in page
    assert "Tiles" in page
    assert "Stones" not in page
    assert "Our year at the table 2025 1 play " in table.read("/stats/2025/?player=Kit")
    assert "No finished play matches." in table.read("/stats/2024/?player=Dev")


def test_links_between_stats_the_year_and_the_book_carry_the_filter(table, plays):
    dev = f"player={Player.find(table.group, 'Dev').uid}"
    year = links_in(table.client.get("/stats/?player=Dev&start=2025-03-01"))["2025 in review"]
    assert year == f"/stats/2025/?{dev}"
    page = table.client.get(year)
    assert links_in(page)["2024"] == f"/stats/2024/?{dev}"
    assert f'href="/stats/?{dev}"' in page.text
    assert f'href="/stats/2025/picture/?{dev}"' in page.text
    book = table.client.get(links_in(page)["Make a book of it"])
    assert f'href="{year}"' in book.text
    assert '<p class="cast">With Dev</p>' in book.text


def test_a_picture_says_what_it_is_filtered_by(table, plays):
    page = table.client.get("/stats/2025/picture/?player=Dev&mode=coop")
    assert "With Dev · Co-op\n3 plays · 1 night · 1 game" in page.text
    address = html.unescape(re.search(r'<img id="picture" src="([^"]*)"', page.text)[1])
    assert "3-plays" in table.client.get(address)["Content-Disposition"]


@pytest.mark.parametrize("ending", ["", "picture/", "picture.jpg"])
def test_a_player_of_another_journal_is_refused(table, plays, ending):
    ann = Table("Ann").group.players.get().uid
    assert "There is no player" in table.refusal(f"/stats/2025/{ending}?player={ann}")


@pytest.mark.parametrize(
    ("whose", "new"), [("without=Kit", "1 new game"), ("player=Dev", "2 new games")]
)
def test_new_games_are_the_same_everywhere(table, plays, whose, new):
    """Azul is new to Dev in 2025, but not to the journal."""
    query = f"{whose}&start=2025-01-01&end=2025-12-31"
    for path in ("/stats/", "/stats/2025/", "/book/"):
        assert re.findall(r"\d+ new games?", table.read(f"{path}?{query}")) == [new]


def test_repeats_fold_in_the_book_and_keep_their_notes(table, plays):
    for play, notes in ((plays[3], "Smooth."), (plays[4], "Crashed.")):
        Play.objects.filter(pk=play.pk).update(notes=notes)
    assert "Sky Team ×3 4 May Dev and Mara Won 2 of 3 Smooth. Crashed." in table.read("/book/")


def test_repeats_fold_on_a_nights_picture_unless_one_is_going_on(table):
    for dev in (1, 3, 3):
        night = table.play("Go", {"Dev": dev, "Mara": 2}).night
    address = f"{night.get_absolute_url()}picture/"
    assert "Go ×3: 🏆 Dev won 2 and Mara won 1" in table.read(address)
    table.start("Go", ["Dev", "Mara"])
    assert "Go: 🏆 Dev · 3 Go: Still being played" in table.read(address)

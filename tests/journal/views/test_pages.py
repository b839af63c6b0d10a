import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from journal.models import Play, Player, Seat, Side
from journal.stats.history import cache
from scorepad.models import Cell
from tests.helpers.log_forms import correcting
from tests.helpers.tables import fresh, picture, side_key


def test_changing_a_note_changes_nothing_else(table):
    table.play("Azul", {"Dev": 1})
    play = table.play("Arboretum", {"Dev": "4+4", "?Ash": 9, "Kit": ""}, winners=["Dev"])
    table.play("Azul", {"Dev": 2})

    def everything():
        return [list(model.objects.order_by("pk").values()) for model in (Play, Side, Seat, Cell)]

    expected = everything()
    expected[0][1]["notes"] = "What a finish"
    table.post("play_edit", play, date=play.night.date, in_stats="on", notes="What a finish")
    assert everything() == expected


def test_a_deleted_play_leaves_the_journal_until_it_is_restored(table):
    play = table.play("Azul", {"Dev": 61, "Mara": 40})
    before = table.read(play.game)
    assert "Undo" in table.read(table.post("play_delete", play).url)
    assert "Azul" not in table.read("/nights/")
    assert "0 plays" in table.read(play.game)
    assert "Azul" in table.read("/deleted/")
    table.post("play_restore", play)
    assert table.read(play.game) == before


def test_a_play_kept_out_of_the_stats_is_listed_but_not_counted(table):
    play = table.play("Azul", {"Dev": 61, "Mara": 40})
    table.post("play_edit", play, date=play.night.date)
    assert "0 plays" in table.read(play.game)
    assert "Dev 61" in table.read(play.game)


def test_a_night_shows_who_came_its_games_and_its_notes(table):
    table.play("Azul", {"Dev": 61, "?": 40, "Bot": 3})
    night = table.play("Skyjo", {"Mara": 5, "Dev": 9, "?": 12}, rule="lowest").night
    table.post(
        "night_edit", night, date=night.date, title="Soup", place="Mara’s", notes="Lemon cake"
    )
    page = table.read(night)
    assert "Mara’s Soup Dev, Guest and Mara Lemon cake Azul Dev 61 🏆" in page
    assert "Skyjo lowest wins Mara 5 🏆 Dev 9 Guest 12" in page


def test_a_shared_record_names_everyone_who_holds_it(table):
    table.play("Azul", {"Dev": 61, "Mara": 40})
    game = table.play("Azul", {"Dev": 20, "Mara": 61}).game
    assert "61 record, Dev and Mara" in table.read(game)


def test_a_games_facts_can_be_filled_in(table):
    game = table.play("Azul", {"Dev": 1}).game
    table.post("game_edit", game, name="Azul", min_players=2, max_players=4, minutes=40)
    assert "2–4 players 40 min" in table.read(game)


@pytest.mark.parametrize("listing", ["nights", "plays"])
def test_long_lists_page_newest_first_without_gaps(table, listing):
    for day in [*range(1, 28, 2), *range(2, 28, 2)]:
        game = table.play("Azul", {"Dev": day}, on=f"2024-01-{day:02}").game
    path = "/nights/" if listing == "nights" else game.get_absolute_url()
    days, query = [], [""]
    while query:
        markup = table.client.get(path + query[0]).content.decode()
        days += re.findall(r"day (\d+) January", markup)
        query = re.findall(r'href="(\?before=\w+)"', markup)
    assert days == [str(day) for day in range(27, 0, -1)]


def test_no_page_makes_more_queries_as_the_journal_grows(table):
    def add_plays(count):
        for number in range(count):
            sides = {"Dev": 1, f"Player {count}-{number}": 2}
            table.play(f"Game {count}-{number}", sides, on=f"2024-{count:02}-{number + 1:02}")
            play = table.play("Arboretum", sides)
            facts = {"place": f"Inn {number}", "scenario": f"Map {number}", "campaign": "League"}
            correcting(table, play).row("Dev", roles=f"Role {number}").facts(**facts).save()
            url = reverse("play_photos", args=[play.uid])
            table.client.post(f"{url}?side={side_key(play, 0)}", {"photo": picture()})
            table.post("play_delete", table.play("Mistake", sides))
        return play

    def query_counts():
        cache.cached_history.cache_clear()
        counts = {}
        for path in paths:
            with CaptureQueriesContext(connection) as queries:
                table.read(path)
            counts[path] = len(queries)
        return counts

    for name in "ABCDEFGH":  # With few games, the home page also looks for sheets to offer.
        table.group.games.create(name=name)
    play = add_plays(1)
    paths = ["/", "/nights/", "/games/", "/players/", "/play/?game=Azul", play.night, play.game]
    paths += [
        "/stats/",
        "/stats/2024/",
        "/nights/?q=dev",
        "/plays/",
        "/plays/?player=Dev&sort=score",
        "/history/offers/?q=d",
        "/deleted/",
        play,
        Player.objects.first(),
    ]
    paths += ["/log/", "/places/", fresh(play).place, fresh(play).campaign]
    paths += [reverse("night_edit", args=[play.night.uid])]
    table.read("/")
    few = query_counts()
    add_plays(6)
    assert query_counts() == few


def test_what_people_type_stays_text(table):
    nasty = '<img src=x onerror="a">'
    play = table.play(nasty, {nasty: 1, f"?{nasty}": 2})
    table.post(
        "night_edit", play.night, date=play.night.date, title=nasty, place=nasty, notes=nasty
    )
    table.post("play_edit", play, date=play.night.date, in_stats="on", notes=nasty)
    paths = [
        "/",
        "/nights/",
        "/games/",
        "/players/",
        "/stats/",
        f"/stats/{play.night.date.year}/",
        f"/nights/?q={nasty}",
        "/plays/",
        f"/plays/?game={play.game.uid}&q={nasty}",
        f"/history/offers/?q={nasty}",
        reverse("lineup", args=[play.uid]),
    ]
    paths += [record.get_absolute_url() for record in (play, play.night, play.game, play.pad)]
    for path in paths:
        markup = table.client.get(path).content.decode()
        assert "&lt;img src=x" in markup, path
        assert "<img src=x" not in markup, path


def test_back_never_shows_a_stored_copy_of_a_page(table):
    assert "no-store" in table.client.get("/nights/")["Cache-Control"]


def test_a_note_on_a_deleted_play_leaves_its_night_deleted(table):
    play = table.play("Azul", {"Dev": 61})
    table.post("night_delete", play.night)
    table.post("play_edit", play, date=play.night.date, in_stats="on", notes="Oops")
    table.post("night_restore", play.night)
    assert "Azul" in table.read(play.night)


def test_pages_are_compressed_but_not_photos_or_the_pages_that_a_phone_keeps(table):
    play = table.play("Azul", {"Dev": 1})
    photo = table.add_photo(play).json()["url"]
    paths = ["/", play.get_absolute_url(), "/away/kit/", "/away/", f"{photo}small/"]
    answers = [table.client.get(path, headers={"Accept-Encoding": "gzip"}) for path in paths]
    assert [each.get("Content-Encoding") for each in answers] == ["gzip"] * 3 + [None] * 2

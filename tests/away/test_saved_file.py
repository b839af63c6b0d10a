import base64
import json
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse

from journal.models import Photo, Play
from journal.models.fields import new_uid
from tests.away.plays import away_play, named, send
from tests.tables import column, picture

KEPT = Path(__file__).parents[1] / "kept" / "format-2" / "away.json"


@pytest.fixture
def play(table):
    people = [(named("Dev", table.group.players.get()), ""), (named("Kit"), "")]
    cells = {"pad:layout": "rows", "side0:row.coins": "7", "side1:row.coins": "6"}
    photo = {**named("table.jpg"), "content": base64.b64encode(picture().read()).decode()}
    return away_play(named("7 Wonders"), people, cells=cells, notes="Level", photos=[photo])


@pytest.fixture
def take_in(tmp_path):
    def run(*plays, version=1):
        file, said = tmp_path / "away.json", StringIO()
        file.write_text(json.dumps({"tallynight_away": version, "plays": plays}))
        call_command("import_plays", file, stdout=said, stderr=said)
        return said.getvalue()

    return run


def bring(table, play, answers=()):
    uid = send(table, play, answers)["play"]["uid"]
    photo = {"id": play["photos"][0]["id"], "photo": picture()}
    assert table.client.post(reverse("away_photos", args=[uid]), photo).status_code == 201


@pytest.mark.parametrize("order", ["file file phone", "phone file phone"])
def test_the_file_and_the_phone_bring_one_play_between_them(table, play, take_in, order):
    for step in order.split():
        take_in(play) if step == "file" else bring(table, play)
        arrived = Play.objects.get()
        assert (column(arrived, "score"), column(arrived, "won")) == ([2, 2], [True, False])
        assert (arrived.notes, arrived.minutes, arrived.decided_by) == ("Level", 40, "tiebreak")
        assert (Photo.objects.get().play, table.group.players.count()) == (arrived, 2)
        assert arrived.pad.texts() == play["cells"]


def test_a_correction_made_after_saving_the_file_is_not_dropped(table, play, take_in):
    take_in(play)
    play["cells"]["side1:row.coins"] = "27"
    assert send(table, play)["question"]["about"] == "play"
    for _again in range(2):
        bring(table, play, {play["id"]: "new"})
    assert [column(each, "score") for each in Play.objects.all()] == [[2, 2], [2, 9]]


@pytest.mark.parametrize(
    "correct",
    [
        lambda play: play["sides"][1]["seats"][0].update(player=named("Łucja")),
        lambda play: play["sides"][1]["seats"][0].update(roles=[named("Giza")]),
        lambda play: play.update(place=named("Kit’s")),
        lambda play: play.update(game=named("7 Wonders Duel")),
    ],
)
def test_nor_is_one_that_leaves_the_scores_alone(table, play, take_in, correct):
    take_in(play)
    correct(play)
    assert send(table, play)["question"]["about"] == "play"


def test_a_play_said_to_be_another_phones_is_not_added_by_its_file(table, play, take_in):
    theirs = send(table, play | {"id": new_uid()})["play"]["uid"]
    bring(table, play, {play["id"]: theirs})
    take_in(play)
    assert (Play.objects.kept().get().uid, Photo.objects.get().play.uid) == (theirs, theirs)


def test_a_photo_that_is_no_picture_is_named_and_the_rest_load(table, play, take_in):
    play["photos"].insert(0, {**named("menu.jpg"), "content": base64.b64encode(b"Soup").decode()})
    said = take_in(play)
    assert "menu.jpg is not a JPEG" in said
    assert "and 1 photo." in said
    assert Photo.objects.get().play == Play.objects.get()


def test_a_game_under_way_is_imported_with_its_pad_open(table, play, take_in):
    take_in(play | {"finished_at": None})
    pad = Play.objects.get(finished_at=None).pad
    assert (pad.is_open, pad.texts()) == (True, play["cells"])


def test_a_damaged_play_is_named_and_the_rest_load(table, play, take_in):
    said = take_in(play | {"id": new_uid(), "date": "soon"}, play)
    assert "Play 1: it cannot be read (date" in said
    assert Play.objects.count() == 1
    with pytest.raises(CommandError, match="newer Tallynight"):
        take_in(play, version=2)


@pytest.mark.parametrize("way", ["file", "phone"])
def test_a_play_that_a_real_browser_kept_in_format_1_arrives_whole(table, take_in, way):
    (play,) = json.loads(KEPT.read_bytes())["plays"]
    dev = {play["sides"][0]["seats"][0]["player"]["id"]: table.group.players.get().uid}
    take_in(play) if way == "file" else bring(table, play, dev)
    arrived = Play.objects.get()
    assert (column(arrived, "score"), column(arrived, "won")) == ([8, 8], [False, True])
    assert (arrived.notes, arrived.pad.texts()) == ("At Kit’s", play["cells"])
    assert (Photo.objects.get().play, table.group.players.count()) == (arrived, 2)

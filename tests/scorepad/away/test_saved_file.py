import base64
import json
import random
import tracemalloc
from io import StringIO

import pytest
from django.core.files import File
from django.core.management import CommandError, call_command
from django.urls import reverse

from journal.images import preparing
from journal.models import Photo, Play
from journal.models.fields import new_uid
from scorepad.transfer.formats.reading import Options
from scorepad.transfer.readers import away, detect
from tests.helpers.away_plays import away_play, named, send
from tests.helpers.paths import KEPT_FORMATS
from tests.helpers.tables import column, names, picture
from tests.helpers.transfer.logs import read

KEPT = KEPT_FORMATS / "format-2" / "away.json"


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


def test_a_game_that_was_saved_under_way_is_finished_by_the_same_play(table, play, take_in):
    take_in(play | {"finished_at": None, "cells": {"pad:layout": "rows", "side0:row.coins": "7"}})
    bring(table, play, {play["id"]: send(table, play)["question"]["same"]})
    finished = Play.objects.finished().get()
    assert (column(finished, "won"), finished.pad.texts()) == ([True, False], play["cells"])


def test_photos_take_little_memory_and_count_towards_no_limit(play, tmp_path, monkeypatch):
    content = random.Random(1).randbytes(1_500_000)
    photos = [{**named("a.jpg"), "content": base64.b64encode(content).decode()} for _ in range(20)]
    file = tmp_path / "away.json"
    notes = 'Not a photo: {"content":"AAAA"} 🎲'
    saved = {"tallynight_away": 1, "plays": [play | {"photos": photos, "notes": notes}]}
    file.write_text(json.dumps(saved, ensure_ascii=False), encoding="utf-8")
    monkeypatch.setattr(detect, "MOST_BYTES", 1000)
    tracemalloc.start()
    with file.open("rb") as opened:
        (reading,) = detect.read_files([File(opened)], Options())
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < file.stat().st_size / 2
    assert reading.log.plays[0].notes == notes
    assert [reading.photo_files.read(photo.file) for photo in reading.log.photos] == [content] * 20


@pytest.mark.parametrize("chunk", [1, 7, 64])
def test_a_photo_is_found_wherever_the_file_is_cut_into_chunks(play, monkeypatch, chunk):
    monkeypatch.setattr(away, "_CHUNK", chunk)
    (reading,) = read(json.dumps({"plays": [play], "tallynight_away": 1}, indent=4))
    assert reading.photo_files.read(reading.log.photos[0].file) == picture().read()


@pytest.mark.parametrize(
    ("module", "cause"), [(away, "MB of plays"), (preparing, "a photo in it is larger than")]
)
def test_a_file_past_a_limit_is_refused(play, take_in, monkeypatch, module, cause):
    monkeypatch.setattr(away, "_CHUNK", 50)
    monkeypatch.setattr(module, "MOST_BYTES", 100)
    with pytest.raises(CommandError, match=cause):
        take_in(play)


@pytest.mark.parametrize(
    ("damage", "why"),
    [
        (lambda play: 7, "it has the wrong shape"),
        (lambda play: play | {"game": {}}, "“game.id” is missing"),
        (lambda play: play | {"notes": "x" * 10_001}, "“notes” is longer than its limit of 10,000"),
        (lambda play: play | {"sides": [3]}, "“sides.0” has a value that cannot be used"),
        (lambda play: play | {"sheet": {"format": []}}, "its score sheet is damaged"),
    ],
)
def test_a_damaged_play_is_refused_in_plain_words_either_way(table, play, take_in, damage, why):
    assert f"Play 1: it cannot be read ({why})." in take_in(damage(play))
    problem = send(table, damage(play))["problem"].replace("play.", "")
    assert why in problem or "“play” has a value that cannot be used" in problem


def test_a_photo_that_is_not_base64_costs_only_itself(table, play, take_in):
    play["photos"][0]["content"] = "A"
    assert "table.jpg" in take_in(play)
    assert (Play.objects.count(), Photo.objects.count()) == (1, 0)


def test_teams_cannot_bring_more_than_200_people(table, play, take_in):
    for side in play["sides"]:
        side["seats"] = [{"guest_name": f"{side['key']} {n}"} for n in range(101)]
    assert "more than 200 players" in send(table, play)["problem"]
    assert "more than 200 players" in take_in(play)
    assert not Play.objects.exists()


def test_a_game_under_way_is_imported_with_its_pad_open(table, play, take_in):
    take_in(play | {"finished_at": None})
    pad = Play.objects.get(finished_at=None).pad
    assert (pad.is_open, pad.texts()) == (True, play["cells"])


def test_a_damaged_play_is_named_and_the_rest_load(table, play, take_in):
    said = take_in(play | {"id": new_uid(), "date": "soon"}, play)
    assert "Play 1: it cannot be read (“date” has a value that cannot be used)" in said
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


@pytest.mark.parametrize("way", ["file", "phone"])
def test_a_play_that_release_0_3_kept_arrives_with_its_facts(table, take_in, way):
    (play,) = json.loads((KEPT_FORMATS / "format-3" / "away.json").read_bytes())["plays"]
    dev = {play["sides"][0]["seats"][0]["player"]["id"]: table.group.players.get().uid}
    take_in(play) if way == "file" else bring(table, play, dev)
    arrived = Play.objects.get()
    assert (names(arrived), column(arrived, "score")) == (["Dev", "Mara", "Kit"], [7, 9, 2])
    assert column(arrived, "won") == [False, True, False]
    facts = [*arrived.scenarios.all(), arrived.campaign, *arrived.expansions.all(), arrived.place]
    assert [fact.name for fact in facts] == ["Crypt", "Hard", "Tuesdays", "Depths", "Mill"]
    assert (arrived.notes, Photo.objects.get().play) == ("At Kit’s", arrived)

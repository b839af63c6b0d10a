"""A phone's saved file can hold plays that were scored for other journals."""

import base64
import json
from io import StringIO

import pytest
from django.core.files.base import ContentFile
from django.core.management import CommandError, call_command

from journal.models import Game, Group, Photo, Play, Player
from journal.models.fields import new_uid
from tests.helpers.away_plays import away_play, named
from tests.helpers.paths import KEPT_FORMATS
from tests.helpers.tables import Table, picture, words

CLUB, PUB = new_uid(), new_uid()
KEPT = KEPT_FORMATS / "format-2" / "away.json"


def scored_for(journal, game, person, **fields):
    play = away_play(named("Azul"), [(named(person), "1")], journal=journal, **fields)
    return play | {"game": named(game)}


def saved(*plays, **fields):
    return json.dumps({"tallynight_away": 1, "plays": plays, **fields})


def upload(table, *contents):
    files = [ContentFile(content.encode(), "away.json") for content in contents]
    return table.client.post("/transfer/", {"files": files}, follow=True)


def answer(table, **fields):
    return table.client.post(table.group.imports.get().get_absolute_url(), fields, follow=True)


def names_of(kind):
    return sorted(kind.objects.values_list("name", flat=True))


@pytest.fixture
def command(tmp_path):
    def run(content, *flags):
        (file := tmp_path / "away.json").write_text(content)
        call_command("import_plays", file, *flags, stdout=(said := StringIO()), verbosity=0)
        return said.getvalue()

    return run


def test_each_other_journal_is_asked_about_and_only_what_belongs_is_written(table):
    photo = {**named("a.jpg"), "content": base64.b64encode(picture().read()).decode()}
    plays = [
        scored_for(table.group.uid, "Go", "Ann"),
        scored_for(CLUB, "Hive", "Bo", photos=[photo], expansions=[named("Pillbug")]),
        scored_for(CLUB, "Hive", "Bo"),
        scored_for(PUB, "Tak", "Cy"),
    ]
    said = words(upload(table, saved(*plays, journals={CLUB: "<b>Club", table.group.uid: "Us"})))
    assert "2 plays were scored for another journal, “<b>Club”." in said
    assert "1 play was scored for another journal: Tak, on 1 Mar 2025." in said
    assert "Import waits for 2 answers." in said

    fields = {"go": "", f"journal:{CLUB}": "leave", f"journal:{PUB}": "perhaps"}
    page = answer(table, **fields)
    assert "Import waits for 1 answer." in words(page)
    assert "Plays scored for “<b>Club”" in words(page)
    assert '<option value="leave" selected>' in page.text
    assert not Play.objects.exists()

    report = words(answer(table, **fields | {f"journal:{PUB}": "import"}))
    assert report.count("Hive, 2025-03-01: it was scored for another journal") == 2
    assert (names_of(Game), names_of(Player)) == (["Go", "Tak"], ["Ann", "Cy", "Dev"])
    assert (Play.objects.count(), Photo.objects.count()) == (2, 0)


def test_this_journals_own_plays_are_not_asked_about(table):
    assert "Import 1 play" in words(upload(table, saved(scored_for(table.group.uid, "Go", "Ann"))))


def test_two_files_each_say_what_they_hold(table):
    files = [saved(scored_for(CLUB, "Go", "Ann")), saved(scored_for(PUB, "Tak", "Cy"))]
    said = words(upload(table, *files))
    assert "another journal: Go, on" in said
    assert "another journal: Tak, on" in said


def test_leaving_every_play_out_leaves_nothing_to_import(table):
    assert "another journal: Arboretum, on" in words(upload(table, KEPT.read_text()))
    (play,) = json.loads(KEPT.read_bytes())["plays"]
    page = answer(table, **{f"journal:{play['journal']}": "leave"})
    assert "it was scored for another journal" in words(page)
    assert 'id="go"' not in page.text


@pytest.mark.parametrize("journals", [7, {CLUB: ["Club"]}, {CLUB: "\x00"}])
def test_a_damaged_list_of_journals_costs_only_their_names(table, journals):
    file = saved(scored_for(CLUB, "Go", "Ann"), journals=journals)
    assert "another journal: Go, on" in words(upload(table, file))


@pytest.mark.parametrize(("choice", "games"), [("import", ["Go", "Hive"]), ("leave", ["Go"])])
def test_the_command_names_the_option_that_answers(table, command, choice, games):
    file = saved(scored_for(table.group.uid, "Go", "Ann"), scored_for(CLUB, "Hive", "Bo"))
    with pytest.raises(CommandError, match=r"Say so with --other-journals import\|leave"):
        command(file)
    assert not Play.objects.exists()
    command(file, "--other-journals", choice)
    assert names_of(Game) == games


def test_the_command_asks_about_a_journal_of_this_server_or_of_another_name(table, command):
    neighbour = saved(scored_for(Table("Outsider").group.uid, "Go", "Ann"))
    for file in (neighbour, saved(scored_for(CLUB, "Go", "Ann"), journals={CLUB: "Club"})):
        with pytest.raises(CommandError, match="another journal"):
            command(file, "--group", table.group.uid)


@pytest.mark.parametrize("is_named", [True, False])
def test_the_command_takes_the_plays_of_a_journal_that_may_be_rebuilt(table, command, is_named):
    journals = {CLUB: table.group.name} if is_named else {}
    file = saved(scored_for(CLUB, "Go", "Ann"), journals=journals)
    assert command(file, "--other-journals", "leave").startswith("Added nothing.")
    assert "They are taken to be this one’s." in command(file)
    assert names_of(Game) == ["Go"]


def test_the_command_takes_every_play_into_a_new_journal(db, command):
    command(saved(scored_for(CLUB, "Go", "Ann"), scored_for(PUB, "Tak", "Cy")))
    assert Group.objects.get().plays.count() == 2

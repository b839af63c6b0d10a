"""A pad says how many rounds were played, unless a person has."""

import io
import json
from zipfile import ZipFile

import pytest
from django.urls import reverse

from journal.models import Group, Play
from tests.helpers.log_forms import logging
from tests.helpers.migrating import stored_at
from tests.helpers.transfer.logs import archived, bring


def scored_in_rounds(table, rounds):
    play = table.start("Tak", ["Dev", "Mara"])
    table.write(play, "pad:layout", "rounds")
    for number in range(1, rounds + 1):
        table.type(play, 0, "5", f"round.{number}")
        table.type(play, 1, "0", f"round.{number}")
    return play


def rounds_of(play):
    return Play.objects.get(pk=play.pk).rounds


def test_the_pad_counts_them_and_follows_a_correction(table):
    play = table.finish(scored_in_rounds(table, 2))
    assert "2 rounds" in table.client.get(play.get_absolute_url()).text
    table.post("pad_reopen", play)
    table.type(play, 0, "1", "round.3")
    assert rounds_of(table.finish(play)) == 3


def test_a_typed_number_stays(table):
    play = scored_in_rounds(table, 2)
    Play.objects.update(rounds=9)
    assert rounds_of(table.finish(play)) == 9


def test_a_play_with_only_totals_has_none(table):
    assert rounds_of(table.play("Tak", {"Dev": 3, "Mara": 2})) is None


def test_a_new_play_is_asked_only_once_its_game_has_had_rounds(table):
    play = table.play("Tak", {"Dev": 3, "Mara": 2})
    page = "/log/?game=Tak"
    in_sight, _, under_more = table.read(page).partition(" More ")
    assert ("Rounds" in in_sight, "Rounds" in under_more) == (False, True)
    assert 'name="facts-rounds"' in table.client.get(reverse("play_correct", args=[play.uid])).text
    Play.objects.update(rounds=4)
    assert "Rounds" in table.read(page).partition(" More ")[0]
    logging(table, "Tak").row("Dev", won=True).facts(rounds=7).save()
    assert Play.objects.latest("pk").rounds == 7


@pytest.mark.django_db(transaction=True)
def test_an_upgrade_counts_those_of_earlier_pads(table):
    counted, typed = (table.finish(scored_in_rounds(table, 2)) for _ in range(2))
    totals = table.play("Azul", {"Dev": 3, "Mara": 2})
    with stored_at(("scorepad", "0016_several_scenarios")):
        Play.objects.update(rounds=None)
        Play.objects.filter(pk=typed.pk).update(rounds=9)
    assert [*map(rounds_of, (counted, typed, totals))] == [2, 9, None]


def test_so_does_the_import_of_an_older_archive(table):
    table.finish(scored_in_rounds(table, 2))
    journal = json.loads(ZipFile(io.BytesIO(archived(table.group))).read("journal.json"))
    del journal["plays"][0]["rounds"]
    with ZipFile(file := io.BytesIO(), "w") as older:
        older.writestr("journal.json", json.dumps(journal | {"format": 2}))
    bring(other := Group.objects.create(), file.getvalue())
    assert other.plays.get().rounds == 2

"""Undoing, importing and sending again after something was erased."""

from journal.corrections import merging
from journal.models import Change, Game, Photo, Play, Player
from scorepad.models import Origin
from scorepad.transfer.writing.undoing import undo
from tests.helpers.away_plays import away_play, named, send
from tests.helpers.forms import editing
from tests.helpers.journal.bulk import changed, ids
from tests.helpers.journal.erasing import (
    erase,
)
from tests.helpers.tables import side_key
from tests.helpers.transfer.logs import TAKE, archived, bring, results


def test_changes_can_still_be_undone_for_what_is_left(table):
    gone, left = (table.play("Azul", {"Sam": 1}) for _ in range(2))
    merge = merging.merge_players(Player.find(table.group, "Sam"), Player.add(table.group, "Sal"))
    deletion = changed(table, "delete", pick=ids(gone, left))
    erase(table, gone)
    assert "in the meantime" not in deletion.undo()
    table.post("change_undo", merge)
    assert [line.partition(" ")[2] for line in results(table.group)] == ["Azul: Sam 1"]


def test_no_undo_leads_to_an_erased_game(table):
    base = table.group.games.create(name="Root")
    expansion = table.group.games.create(name="Moles", base=base, is_expansion=True)
    editing(table.client, "game_edit", expansion).send(name="More moles", base="")
    base.discard()
    erase(table, base)
    table.post("change_undo", Change.objects.get())
    assert list(Game.objects.values_list("name", "base")) == [("Moles", None)]


def test_an_import_can_be_undone_and_brings_an_erased_play_as_new(table):
    log = "date,game,Dev\n2020-01-01,Go,51\n2020-01-02,Go,52"
    source = bring(table.group, log)
    play = Play.objects.earliest("pk")
    play.discard()
    erase(table, play)
    assert not Origin.objects.filter(uid=play.uid)
    again = bring(table.group, log)
    assert (again.outcome.plays, len(results(table.group))) == (1, 2)
    undo(again)
    undo(source)
    assert results(table.group) == []


def test_a_correction_whose_old_game_was_erased_outlasts_its_undo(table):
    log = "date,game,Dev,Kit\n2020-01-01,Azlu,51,40\n2020-01-02,Go,2,1"
    bring(table.group, log)
    correction = bring(table.group, log.replace("Azlu", "Azul"), choices=TAKE)
    erase(table, Game.objects.get(name="Azlu"))
    undo(correction)
    assert results(table.group)[0] == "2020-01-01 Azul: Dev 51 won, Kit 40"


def test_an_archive_brings_an_erased_play_back_with_its_photo(table):
    table.add_photo(play := table.play("Azul", {"Dev": 1}))
    archive = archived(table.group)
    for _ in range(2):  # The second time, the play is an imported one.
        Play.objects.get().discard()
        erase(table)
        bring(table.group, archive)
        assert Photo.objects.get().play.uid == play.uid


def test_a_phone_cannot_bring_an_erased_play_or_its_edit_again(table):
    away = away_play(named("Azul"), [(named("Kit"), "5")])
    play = Play.objects.get(uid=send(table, away)["play"]["uid"])
    edit = {"operation": "again", "key": f"{side_key(play, 0)}:total", "text": "6", "base": 0}
    play.discard()
    erase(table, play)
    assert "was erased there" in send(table, away)["problem"]
    assert table.post("pad_edit", play, **edit).status_code == 404
    assert not Play.objects.exists()

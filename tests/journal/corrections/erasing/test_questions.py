"""Who is asked before erasing, and an answer that comes late, twice or at a busy time."""

import threading

import pytest

from journal.models import Game
from scorepad.models import OwnSheet
from scorepad.transfer.writing.transactions import one_import_at_a_time
from tests.helpers.journal.erasing import (
    address_of,
    asking,
    deleted_game,
    deleted_play,
    exists,
)
from tests.helpers.markup import words
from tests.helpers.tables import Table


def test_erasing_all_leaves_what_was_deleted_restored_or_added_to_meanwhile(table):
    shown, restored, pictured = (deleted_play(table) for _ in range(3))
    question = asking(table)
    assert "That includes 3 plays." in question.words
    restored.restore()
    table.add_photo(pictured)
    later = deleted_play(table)
    question.confirm()
    assert list(map(exists, [shown, restored, pictured, later])) == [False, True, True, True]


def test_a_question_from_before_a_restore_spares_a_record_that_has_its_number_now(table):
    shown, lost = deleted_game(table, "Go"), deleted_game(table, "Moles")
    question = asking(table)
    Game.objects.filter(pk=lost.pk).delete()  # The backup is older than this game.
    later = table.group.games.create(pk=lost.pk, name="Root")
    later.discard()
    question.confirm()
    assert (exists(shown), exists(later)) == (False, True)


def test_a_night_that_was_restored_meanwhile_loses_nothing(table):
    play = deleted_play(table)
    play.night.discard()
    question = asking(table, play.night)
    play.night.restore()
    assert "That is no longer in Deleted." in question.confirm()
    assert exists(play)


def test_a_deleted_sheet_is_erased_from_its_own_page(table):
    data = {"format": 1, "name": "Pit"}
    sheet = table.group.ownsheets.create(name="Pit", data=data)
    play = table.play("Pit", {"Dev": 1})
    sheet.discard()
    assert address_of(table, sheet).replace("&", "&amp;") in table.client.get("/sheets/").text
    assert asking(table, sheet).send().url == "/sheets/"
    assert not OwnSheet.objects.exists()
    assert "Pit" in table.read(play.pad)


def test_only_owners_are_offered_erasing(table):
    deleted_game(table)
    assert "Erase" in table.read("/deleted/")
    assert "Erase all" in table.read("/deleted/?erase=1")
    page = words(table.admit("Mara").get("/deleted/?erase=1"))
    assert ("Restore" in page, "Erase" in page) == (True, False)


def test_another_journals_records_cannot_be_named(table):
    game = deleted_game(Table("Outsider"))
    assert table.client.get(address_of(table, game)).status_code == 302
    for sent in (game.uid, "x.\0.-1." + "9" * 5000):
        assert table.client.post(address_of(table), {"game": sent}).status_code == 302
    assert exists(game)


@pytest.mark.parametrize("is_of_all", [False, True])
def test_a_second_tap_a_second_tab_and_back(table, is_of_all):
    play = deleted_play(table)
    subject = None if is_of_all else play
    question, other_tab = asking(table, subject), asking(table, subject)
    assert question.send().url == question.send().url == other_tab.send().url
    page = table.client.get(address_of(table, subject), follow=True)
    assert "Nothing is deleted." in words(page)


def test_nothing_is_erased_during_an_import(table, monkeypatch):
    monkeypatch.setattr("scorepad.erasing._PATIENCE_SECONDS", 0)
    game, began, may_end = deleted_game(table), threading.Event(), threading.Event()

    def hold_the_lock():
        with one_import_at_a_time():
            began.set()
            may_end.wait(30)

    thread = threading.Thread(target=hold_the_lock)
    thread.start()
    began.wait(30)
    page = asking(table).confirm()
    may_end.set()
    thread.join()
    assert "under way, so nothing was erased" in page
    assert exists(game)

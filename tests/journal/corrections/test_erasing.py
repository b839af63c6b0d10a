"""Erasing what is in Deleted."""

import threading
from pathlib import Path
from unittest import mock

import pytest
from django.db import connection

from journal.corrections import deleted, merging
from journal.corrections.erasing import selection
from journal.models import Change, Game, Night, Photo, Play, Player, Rating, Seat
from scorepad.backups import unsaved_photos
from scorepad.models import Origin, OwnSheet
from scorepad.system.jobs import Job
from scorepad.transfer.writing.transactions import one_import_at_a_time
from scorepad.transfer.writing.undoing import undo
from tests.helpers.away_plays import away_play, named, send
from tests.helpers.every_field import fill_every_field
from tests.helpers.forms import editing
from tests.helpers.journal.bulk import changed, ids
from tests.helpers.journal.erasing import (
    address_of,
    asking,
    erase,
    every_row,
    exists,
    files_of,
    stored,
    tables_with,
)
from tests.helpers.journal.stored_filters import keep
from tests.helpers.markup import words
from tests.helpers.tables import Table, side_key
from tests.helpers.transfer.logs import TAKE, archived, bring, exported, results


def deleted_play(table, game="Azul", scores=None, **options):
    play = table.play(game, scores or {"Dev": 1}, **options)
    play.discard()
    return play


def deleted_game(table, name="Moles"):
    game = table.group.games.create(name=name)
    game.discard()
    return game


def test_a_play_leaves_no_word_in_any_table_or_file(transactional_db):
    table = Table("Dev")
    other = table.play("Azul", {"Dev": 3})
    play = table.play("Azul", {"Dev": "7351+2", "?Quillon": 1})
    editing(table.client, "play_edit", play).send(notes="Zanzibar " * 900, tags="Xylo")
    changed(table, "add-tag", pick=ids(play), name="Yonder")
    merging.give_seat(Seat.objects.get(guest_name="Quillon"), Player.add(table.group, "Kit"))
    table.add_photo(play)
    files = files_of(play.photos.get())
    table.post("play_delete", play)
    secrets = ["7351+2", "Quillon", "Zanzibar", "Xylo", "Yonder"]
    assert all(map(tables_with, secrets))

    question = asking(table, play)
    assert "That includes 1 photo." in question.words
    assert "Older backups still hold" in question.words
    assert "Erased for good." in question.confirm()
    assert [tables_with(text) for text in secrets] == [[]] * len(secrets)
    assert (stored(files), list(Play.objects.all())) == ([], [other])
    if connection.vendor == "sqlite":
        database = Path(connection.settings_dict["NAME"])
        content = b"".join(file.read_bytes() for file in database.parent.glob(f"{database.name}*"))
        assert [text for text in [*secrets, "Azul"] if text.encode() in content] == ["Azul"]


def test_a_sweep_removes_the_files_that_a_kill_left(table):
    play = table.play("Azul", {"Dev": 1})
    table.add_photo(play)
    files = files_of(play.photos.get())
    unsaved_photos.forget()
    play.discard()
    erase(table, play)  # Within a test's transaction, nothing that waits for the commit is run.
    assert len(stored(files)) == 3
    unsaved_photos.sweep(older_than_seconds=0)
    assert stored(files) == []


def test_a_file_that_another_photo_has_stays(table, django_capture_on_commit_callbacks):
    table.add_photo(table.play("Azul", {"Dev": 1}))
    photo, twin = Photo.objects.get(), Photo.objects.get()
    twin.pk, twin.uid = None, "twin"
    twin.save()
    photo.discard()
    with django_capture_on_commit_callbacks() as on_commit:
        erase(table, photo)
    next(each for each in on_commit if getattr(each, "func", None) is unsaved_photos.remove)()
    assert len(stored(files_of(twin))) == 3


def test_erasing_all_changes_nothing_that_is_not_deleted(table):
    group = fill_every_field(table)
    group.imports.filter(is_busy=True).delete()
    models = selection.kinds().values()

    def kept():
        rows = every_row()
        return {m: [row for row in rows[m] if not row["deleted_at"]] for m in models}

    before, plays = kept(), exported(group)
    assert {entry.kind for entry in deleted.entries(group)} >= {"night", "game", "copy", "view"}
    erase(table)
    connection.check_constraints()
    assert (deleted.entries(group), kept(), exported(group)) == ([], before, plays)
    assert group.ownsheets.exclude(deleted_at=None).exists()  # That page does not list sheets.
    for change in group.changes.filter(undone_at=None):
        assert table.post("change_undo", change).status_code == 302
    for source in group.imports.all():
        undo(source)
    connection.check_constraints()


def test_erasing_all_leaves_what_was_deleted_restored_or_added_to_meanwhile(table):
    shown, restored, pictured = (deleted_play(table) for _ in range(3))
    question = asking(table)
    assert "That includes 3 plays." in question.words
    restored.restore()
    table.add_photo(pictured)
    later = deleted_play(table)
    question.confirm()
    assert list(map(exists, [shown, restored, pictured, later])) == [False, True, True, True]


def test_a_night_takes_its_plays_photos_links_and_merged_nights(table):
    first = table.play("Azul", {"Dev": 1}, on="2025-03-01")
    first.night.discard()
    second = table.play("Go", {"Dev": 1}, on="2025-03-01")
    table.add_photo(second)
    table.post("night_share", second.night)
    first.night.restore()
    table.post("night_delete", first.night)
    question = asking(table, first.night)
    assert "That includes 2 plays and 1 photo." in question.words
    question.confirm()
    connection.check_constraints()
    assert not Night._base_manager.filter(date="2025-03-01")
    assert (Play.objects.count(), Photo.objects.count(), Game.objects.count()) == (0, 0, 2)


def test_a_night_that_was_restored_meanwhile_loses_nothing(table):
    play = deleted_play(table)
    play.night.discard()
    question = asking(table, play.night)
    play.night.restore()
    assert "That is no longer in Deleted." in question.confirm()
    assert exists(play)


def test_a_night_with_a_live_play_stays(table):
    play = table.play("Azul", {"Dev": 1})
    play.night.discard()
    Play.objects.update(deleted_at=None)
    assert "because this still needs it: Azul" in table.read(address_of(table, play.night))
    table.client.post(address_of(table), {"night": play.night_id, "play": play.pk})
    assert exists(play.night)
    assert exists(play)


@pytest.mark.parametrize("user", ["view", "role", "play", "copy", "expansion"])
def test_a_game_stays_while_something_needs_it(table, user):
    game = table.group.games.create(name="Moles")
    match user:
        case "view":
            keep(table.group, "game=Moles")
        case "role":
            game.roles.create(group=table.group, name="Cat")
            keep(table.group, "role=Cat")
        case "play":
            deleted_play(table).expansions.add(game)
        case "copy":
            game.copies.create(group=table.group, player=Player.objects.get())
        case "expansion":
            table.group.games.create(name="More moles", base=game)
    Game.objects.filter(pk=game.pk).update(deleted_at="2025-01-01T00:00Z")
    page = table.read(address_of(table, game))
    assert "Moles stays in Deleted, because this still needs it" in page
    assert "cannot be undone" not in page
    table.client.post(address_of(table), {"game": game.pk})
    assert exists(game)


def test_a_game_goes_with_its_deleted_plays_and_what_was_merged_into_it(table):
    play, other = deleted_play(table, "Zanzibar"), deleted_play(table, "Xylo")
    Rating.give(Player.objects.get(), play.game, 7)
    merging.merge_games(other.game, play.game)
    sheet = table.group.ownsheets.create(name="Ours", game=play.game, data={})
    play.game.discard()
    question = asking(table, play.game)
    assert "That includes 2 plays and 1 rating." in question.words
    question.confirm()
    connection.check_constraints()
    assert (tables_with("Zanzibar"), tables_with("Xylo"), exists(sheet)) == ([], [], True)


def test_a_merge_that_was_undone_does_not_keep_the_name(table):
    game = table.group.games.create(name="Zanzibar", year=2001)
    table.post("change_undo", merging.merge_games(game, table.group.games.create(name="Go")))
    game.discard()
    erase(table, game)
    assert tables_with("Zanzibar") == []


def test_a_photo_that_is_a_live_games_cover_stays(table):
    play = table.play("Azul", {"Dev": 1})
    table.add_photo(play)
    Game.objects.update(cover=play.photos.get())
    play.discard()
    question = asking(table, play)
    assert "cover stays: Azul." in question.words
    assert "1 photo" not in question.words
    question.confirm()
    assert not exists(play)
    assert Game.objects.get().cover_photo.owner == play.game


def test_an_erased_cover_is_not_fetched_again(table):
    play = table.play("Azul", {"Dev": 1})
    table.add_photo(play)
    Photo.objects.update(play=None, game=play.game, is_fetched=True)
    Game.objects.update(cover=Photo.objects.get(), cover_url="https://covers.example/azul.jpg")
    Photo.objects.get().discard()
    erase(table)
    assert list(Game.objects.values_list("cover", "cover_url")) == [(None, "")]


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
    for sent in (game.pk, "x.-1." + "9" * 5000):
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


def test_an_export_that_holds_it_is_removed(table):
    job = Job(f"{table.group.uid}-archive")
    job.output.parent.mkdir(exist_ok=True)
    job.output.write_text("Moles")
    game = deleted_game(table)
    with mock.patch.object(Job, "is_under_way", True):
        assert "under way, so nothing was erased" in asking(table).confirm()
    assert exists(game)
    erase(table)
    assert not job.output.exists()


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

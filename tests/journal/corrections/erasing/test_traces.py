"""Nothing that was erased stays in a table or a file."""

from pathlib import Path
from unittest import mock

from django.db import connection

from journal.corrections import merging
from journal.models import Game, Photo, Play, Player, Receipt, Seat
from scorepad.backups import unsaved_photos
from scorepad.config.sqlite import CheckpointingConnection
from scorepad.system.jobs import Job
from tests.helpers.forms import editing
from tests.helpers.journal.bulk import changed, ids
from tests.helpers.journal.erasing import (
    asking,
    deleted_game,
    erase,
    exists,
    files_of,
    stored,
    tables_with,
)
from tests.helpers.tables import Table


def sqlite_bytes():
    database = Path(connection.settings_dict["NAME"])
    return b"".join(file.read_bytes() for file in database.parent.glob(f"{database.name}*"))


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
        content = sqlite_bytes()
        assert [text for text in [*secrets, "Azul"] if text.encode() in content] == ["Azul"]


def test_a_later_write_wipes_what_a_kill_left_in_the_databases_files(transactional_db, monkeypatch):
    table = Table("Dev")
    deleted_game(table, "Zanzibar")
    with mock.patch.object(CheckpointingConnection, "wipe_free_space"):
        erase(table)
    monkeypatch.setattr("scorepad.config.sqlite._WIPE_OVERDUE_SECONDS", 0)
    table.play("Azul", {"Dev": 1})
    assert tables_with("Zanzibar") == []
    if connection.vendor == "sqlite":
        assert b"Zanzibar" not in sqlite_bytes()
        assert not Path(f"{connection.settings_dict['NAME']}-unwiped").exists()


def test_the_receipts_of_earlier_forms_no_longer_name_it(table):
    game = table.group.games.create(name="Zanzibar")
    table.post("game_delete", game, csrfmiddlewaretoken="of a page")
    assert Receipt.objects.get().cookies[0].startswith("messages=")  # It says what was deleted.
    Receipt.objects.create(key="other", location="/plays/?game=Zanzibar", cookies=["known=yes"])
    erase(table, Game.objects.get())
    earlier = Receipt.objects.order_by("pk").values_list("location", "cookies")[:2]
    assert list(earlier) == [("/games/", []), ("/plays/", ["known=yes"])]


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


def test_a_merge_that_was_undone_does_not_keep_the_name(table):
    game = table.group.games.create(name="Zanzibar", year=2001)
    table.post("change_undo", merging.merge_games(game, table.group.games.create(name="Go")))
    game.discard()
    erase(table, game)
    assert tables_with("Zanzibar") == []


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

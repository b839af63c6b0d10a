"""What goes with an erased record, and what must stay."""

import pytest
from django.db import connection

from journal.corrections import deleted, merging
from journal.corrections.erasing import selection
from journal.models import Game, Night, Photo, Play, Player, Rating
from scorepad.transfer.writing.undoing import undo
from tests.helpers.every_field import fill_every_field
from tests.helpers.journal.erasing import (
    address_of,
    asking,
    deleted_play,
    erase,
    every_row,
    exists,
    tables_with,
)
from tests.helpers.journal.stored_filters import keep
from tests.helpers.transfer.logs import exported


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


def test_a_night_with_a_live_play_stays(table):
    play = table.play("Azul", {"Dev": 1})
    play.night.discard()
    Play.objects.update(deleted_at=None)
    assert "because this still needs it: Azul" in table.read(address_of(table, play.night))
    table.client.post(address_of(table), {"night": play.night.uid, "play": play.uid})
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
    table.client.post(address_of(table), {"game": game.uid})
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

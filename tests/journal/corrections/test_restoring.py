"""What comes back from Deleted, or from a merge, comes back whole and in its own game."""

import pytest

from journal.models import Campaign, Change, Game, Photo, Play, Scenario
from tests.helpers.journal.labels import filed_under, log


def deleted_games():
    return sorted(map(str, Game.objects.exclude(deleted_at=None)))


def undo(table, change):
    return table.read(table.post("change_undo", change).url)


@pytest.mark.parametrize("kind", ["night", "play", "photo"])
def test_whatever_is_restored_brings_back_its_game_and_expansion(table, kind):
    play = log(table, "Root", new_expansions="Moles")
    table.add_photo(play)
    table.post("photo_delete", photo := Photo.objects.get())
    table.post("night_delete", play.night)
    for game in Game.objects.all():
        table.post("game_delete", game)
    assert deleted_games() == ["Moles", "Root"]

    table.post(f"{kind}_restore", {"night": play.night, "play": play, "photo": photo}[kind])
    assert deleted_games() == []
    assert Play.objects.kept().get().night.deleted_at is None


def test_a_restored_night_leaves_alone_a_play_that_was_deleted_before_it(table):
    mistake, play = log(table, "Asul"), log(table, "Azul")
    table.post("play_delete", mistake)
    table.post("game_delete", mistake.game)
    table.post("night_delete", play.night)
    table.post("night_restore", play.night)
    assert (deleted_games(), list(Play.objects.kept())) == (["Asul"], [play])


def test_undoing_a_merge_brings_back_a_deleted_game_that_has_a_play_again(table):
    play, azul = log(table, "Asul"), log(table, "Azul").game
    table.post("play_delete", play)
    table.post("game_delete", play.game)
    table.post("game_merge", play.game, other=azul.uid)
    table.post("play_restore", play)
    undo(table, Change.objects.get())
    assert (Play.objects.get(pk=play.pk).game.name, deleted_games()) == ("Asul", [])


def test_after_an_undone_merge_each_play_has_its_own_games_labels(table):
    wood = {"campaign": "Wood", "scenario": "Lake", "roles": "Cat"}
    old, root = log(table, "Ruut", **wood), log(table, "Root").game
    table.post("game_merge", old.game, other=root.uid)
    new = log(table, "Root", **wood)
    undo(table, Change.objects.get())
    assert filed_under(old) == ["Wood of Ruut", "Lake of Ruut", "Cat of Ruut"]
    assert filed_under(new) == ["Wood of Root", "Lake of Root", "Cat of Root"]


def test_a_play_that_was_refiled_while_merged_takes_the_name_back_to_its_game(table):
    old = log(table, "Ruut", campaign="Wood", scenario="Lake")
    root = log(table, "Root", campaign="War", scenario="Hill").game
    table.post("game_merge", old.game, other=root.uid)
    old.scenarios.set([Scenario.objects.get(name="Hill")])
    undo(table, Change.objects.get())
    assert filed_under(old) == ["Wood of Ruut", "Hill of Ruut"]


def test_games_stay_merged_while_their_campaigns_are(table):
    old = log(table, "Ruut", campaign="Wood", scenario="Lake")
    root = log(table, "Root", campaign="War").game
    table.post("game_merge", old.game, other=root.uid)
    wood, war = Campaign.objects.order_by("pk")
    table.post("campaign_merge", wood, other=war.uid)
    later, earlier = Change.objects.all()
    assert "Undo the later change first" in undo(table, earlier)
    assert filed_under(old) == ["War of Root", "Lake of Root"]
    undo(table, later)
    undo(table, earlier)
    assert filed_under(old) == ["Wood of Ruut", "Lake of Ruut"]

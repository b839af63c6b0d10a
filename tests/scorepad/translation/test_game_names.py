"""In the pseudo-language, Wingspan's local name is ⁅Wingspan⁆."""

import pytest

from journal.models import Game
from journal.search.game_names import other_names
from journal.search.words import WordSearch
from journal.stats.history.cache import history_of
from scorepad.models.sheets import sheet_for
from tests.helpers.away_plays import away_play, named, send
from tests.helpers.forms import found
from tests.helpers.log_forms import lining_up, logging

LOCAL = "⁅Wingspan⁆"
pytestmark = pytest.mark.usefixtures("pseudo_language")


def test_a_new_game_is_offered_and_kept_under_its_local_name(table, pseudo_language):
    table.client.defaults["HTTP_ACCEPT_LANGUAGE"] = pseudo_language
    assert found(table.client, "/play/find/", "wings") == [LOCAL]
    play = lining_up(table, LOCAL).only("Dev").save()
    assert (play.game.name, play.game.bgg_id, play.pad.sheet.key) == (LOCAL, 266192, "wingspan")


@pytest.mark.parametrize(("kept", "typed"), [("Wingspan", LOCAL), (LOCAL, "wingspan")])
def test_any_of_its_names_leads_to_the_journals_game(table, kept, typed):
    game = Game.objects.create(group=table.group, name=kept)
    assert sheet_for(game).key == "wingspan"
    assert found(table.client, "/play/find/", "wings") == [kept]
    for start in (lining_up(table, typed).only("Dev"), logging(table, typed)):
        assert start.save().game == game
        table.group.games.update(bgg_id=None)
    assert "play" in send(table, away_play(named(typed), [(named("Kit"), "3")]))
    assert [(each.name, each.plays.count()) for each in table.group.games.all()] == [(kept, 3)]


def test_another_game_of_that_name_has_neither_the_sheet_nor_its_names(table):
    other = Game.objects.create(group=table.group, name=LOCAL, bgg_id=1)
    assert (sheet_for(other).key, other_names(other)) == ("plain", ())


def test_a_night_is_found_by_a_local_name(table):
    play = table.play("Wingspan", {"Dev": 1})
    table.play("Azul", {"Dev": 1}, on="2025-01-01")
    assert LOCAL in other_names(play.game)
    assert WordSearch(table.group, "⁅WINGS", history_of(table.group).finished).play_ids() == {
        play.pk
    }

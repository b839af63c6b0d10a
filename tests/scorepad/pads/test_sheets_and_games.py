"""A sheet belongs to its game by key, whatever either is called."""

import pytest

from journal.models import Game, Play
from scorepad.models import OwnSheet
from tests.helpers.forms import editing, offered, starting
from tests.helpers.markup import words
from tests.helpers.sheet_editor import opened
from tests.helpers.tables import column


@pytest.fixture
def own(table):
    rows = {"form-0-label": "Gems", "form-1-label": "Bats"}
    opened(table.client, "/sheets/new/").send(name="Cave", **rows)
    table.play("Cave", {"Dev": 1, "Mara": 2})
    return OwnSheet.objects.get()


def rows_of_a_new_play(table, name):
    starting(table.client, name).send()
    return [row.label for row in Play.objects.latest("pk").pad.sheet.rows]


@pytest.mark.parametrize("how", ["start", "rematch"])
def test_a_sheets_new_rule_decides_the_next_play(table, own, how):
    editing(table.client, "sheet_edit", own).send(win_rule="lowest")
    if how == "start":
        starting(table.client, "Cave").send()
    else:
        table.post("rematch", Play.objects.get())
    play = Play.objects.latest("pk")
    table.type(play, 0, "33")
    table.type(play, 1, "14")
    assert column(table.finish(play), "won") == [False, True]


@pytest.mark.parametrize("route", ["sheet_edit", "game_edit"])
def test_renaming_either_parts_nothing(table, own, route):
    editing(table.client, route, own if route == "sheet_edit" else own.game).send(name="Grotto")
    for name in ("Cave", "Grotto"):
        assert rows_of_a_new_play(table, name) == ["Gems", "Bats"]
    assert Game.objects.count() == 1
    names = [
        name for text in ("Cave", "Grotto") for name in offered(table.client, "/", "game", text)
    ]
    assert len([name for name in names if name in ("Cave", "Grotto")]) == 1


def test_a_sheet_follows_its_game_into_a_merge(table, own):
    other = table.play("Cavern", {"Dev": 1}).game
    table.post("game_merge", own.game, other=other.uid)
    assert rows_of_a_new_play(table, "Cavern") == ["Gems", "Bats"]


def test_a_game_has_one_sheet(table, own):
    editing(table.client, "sheet_edit", own).send(name="Grotto")
    form = opened(table.client, "/sheets/new/")
    assert "already have a sheet for Cave" in words(form.send(name="Cave"))


def test_a_stale_sheet_keeps_rows_that_came_changed_or_went_meanwhile(table, own):
    stale = editing(table.client, "sheet_edit", own)
    editing(table.client, "sheet_edit", own).send(
        **{"form-0-label": "", "form-1-label": "Moths", "form-2-label": "Gold"}
    )
    assert stale.send(rounds=3).status_code == 302
    sheet = OwnSheet.objects.get().sheet
    assert ([row.label for row in sheet.rows], sheet.rounds) == (["Moths", "Gold"], 3)


def test_forms_left_open_follow_a_sheet_that_becomes_lowest_wins(table):
    opened(table.client, "/sheets/new/").send(name="Golf")
    own = OwnSheet.objects.get()
    table.play("Golf", {"Dev": 1})
    lineup, sheet_form = starting(table.client, "Golf"), editing(table.client, "sheet_edit", own)
    editing(table.client, "sheet_edit", own).send(win_rule="lowest")
    assert sheet_form.send(**{"form-0-label": "Holes"}).status_code == 302
    lineup.send()
    assert (
        OwnSheet.objects.get().sheet.win_rule == table.group.plays.latest("pk").win_rule == "lowest"
    )

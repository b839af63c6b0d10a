"""Rows that come from the pad, from history and from expansions, and the running score."""

import io
import json

import pytest

from journal.corrections import merging
from scorepad.forms.sheets.editor import save_sheet
from scorepad.models import OwnSheet
from scorepad.pads.starting import rematch
from scorepad.rules.sheets import Sheet
from scorepad.transfer.exporting.archive import write_archive
from tests.helpers.forms import editing
from tests.helpers.sheet_editor import opened
from tests.helpers.shelf.shelves import shelve
from tests.helpers.tables import Table, column, fresh
from tests.helpers.transfer.logs import bring
from tests.helpers.transfer.samples import bgstats, scored


def labels(play):
    return [row.label for row in fresh(play).pad.sheet.rows]


def test_rows_that_are_named_on_the_pad_become_the_games_sheet_when_it_finishes(table):
    play = table.start("Cave", ["Dev", "Mara"], "lowest")
    table.type(play, 1, "9")
    for label in ("Gems", " gems", "7 蝙蝠"):
        table.post("pad_add_rows", play, label=label)
    assert "Name the row" in table.post("pad_add_rows", play, label=" ").json()["message"]
    table.type(play, 0, "4", "row.gems")
    assert not OwnSheet.objects.exists()
    assert column(table.finish(play), "score") == [4, 9]
    again = rematch(fresh(play))
    assert (labels(again.play), again.texts()) == (["Gems", "7 蝙蝠"], {"pad:layout": "rows"})
    assert (again.sheet.win_rule, again.play.win_rule) == ("lowest", "lowest")

    table.post("sheet_delete", OwnSheet.objects.get())
    table.post("pad_reopen", play)
    table.finish(play)
    assert not OwnSheet.objects.kept().exists()


def test_added_rows_replace_no_sheet(table):
    play = table.start("Cave")
    table.post("pad_add_rows", play, label="Gems")
    opened(table.client, "/sheets/new/").send(name="Cave", **{"form-0-label": "Bats"})
    table.finish(play)
    assert [row.label for row in OwnSheet.objects.get().sheet.rows] == ["Bats"]
    assert table.post("pad_add_rows", table.start("Azul"), label="Gems").status_code == 400


@pytest.fixture
def imported(table):
    rows = [{"label": name, "scores": {"S1": "4"}} for name in ("Red gems", "Bats")]
    line = (1, "9", True, {"metaData": json.dumps({"scoreUuid": "S1"})})
    play = scored(line, gameRefId=9, scoresheet=json.dumps({"groups": [{"rows": rows}]}))
    bring(table.group, bgstats(play, games=[{"id": 9, "name": "Cave"}]))
    return table.group.games.get(name="Cave")


def test_a_game_is_offered_the_rows_of_its_imported_plays(table, imported):
    assert "scored in rows: Red gems · Bats. Make them its sheet" in table.read(imported)
    play = table.start("Cave")
    table.post("pad_add_rows", play, history="1")
    assert labels(play) == ["Red gems", "Bats"]
    opened(table.client, "/sheets/new/?name=Cave").send()
    assert [row.key for row in OwnSheet.objects.get().sheet.rows] == ["red-gems", "bats"]
    assert "Make them its sheet" not in table.read(imported)


def test_an_expansions_rows_count_while_it_is_in_play_whatever_it_is_called(table):
    depths = shelve(table, "Cave: Depths")
    rows = {"form-0-label": "Gems", "form-1-label": "Pearls", "form-1-kind": "computed"}
    rows |= {"form-1-formula": "2 × [Gems]", "form-1-expansion": "cave: depths"}
    opened(table.client, "/sheets/new/").send(name="Cave", **rows)
    merging.merge_games(depths, deep := shelve(table, "The Deep"))
    play = table.start("Cave", ["Dev"])
    table.type(play, 0, "5", "row.gems")
    assert column(table.finish(play), "score") == [5]
    editing(table.client, "lineup", play, "win_rule").send(**{"facts-new_expansions": "The Deep"})
    assert (list(play.expansions.all()), column(play, "score")) == ([deep], [15])
    assert rematch(fresh(play)) == rematch(fresh(play))
    assert "expansion_id" not in table.client.get(f"/sheets/{play.pad.sheet.key}/download/").text


def test_a_sheet_from_elsewhere_knows_its_expansion_by_name(table):
    rows = [{"key": "a", "label": "A"}, {"key": "b", "label": "B", "expansion": "Depths"}]
    save_sheet(Sheet(format=2, key="k", name="Cave", rows=rows), table.group)
    play = table.start("Cave")
    assert play.pad.texts()["pad:left_out"] == "b"
    play.expansions.add(shelve(table, "Cave: Depths"))
    assert not play.pad.texts()["pad:left_out"]


def test_a_running_score_adds_what_two_phones_add_and_is_remembered(table):
    play = table.start("Tak", ["Dev", "Mara"])
    table.write(play, "pad:layout", "running")
    for side, name, text in [(0, "b", "-2"), (0, "a", "4 × 3"), (0, "c", ""), (1, "a", "5")]:
        assert table.type(play, side, text, f"add.{name}")["outcome"] == "applied"
    assert table.type(play, 0, "1", "add.NO!")["outcome"] == "refused"
    assert column(table.finish(play), "score") == [10, 5]
    assert column(play, "score_text") == ["12 − 2", "5"]
    assert rematch(fresh(play)).texts() == {"pad:layout": "running"}


def test_a_target_with_no_rows_opens_on_rounds(table):
    table.write(table.start("Pit", ["Dev"]), "pad:layout", "total")
    opened(table.client, "/sheets/new/").send(name="Pit", target=-50)
    play = table.start("Pit", ["Mara"])
    assert play.pad.texts() == {"pad:layout": "rounds"}


def test_a_mistyped_row_is_removed_unless_it_holds_a_score(table):
    play = table.start("Cave", ["Dev"])
    table.post("pad_add_rows", play, label="Tpyo")
    table.type(play, 0, "4", "row.tpyo")
    assert "Clear it first" in table.post("pad_add_rows", play, remove="tpyo").json()["message"]
    table.type(play, 0, "", "row.tpyo")
    table.post("pad_add_rows", play, remove="tpyo")
    table.type(play, 0, "4")
    assert (column(table.finish(play), "score"), OwnSheet.objects.count()) == ([4], 0)
    write_archive(table.group, archive := io.BytesIO())
    assert bring(Table("Ann").group, archive.getvalue()).outcome.plays == 1

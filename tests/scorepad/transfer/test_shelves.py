"""Games, copies, ratings and challenges, coming in and going out."""

import csv
import io
import json

import pytest

from journal.models import Copy, Game
from scorepad.models import Import
from scorepad.transfer.exporting.games_csv import write_games
from scorepad.transfer.writing.undoing import undo
from tests.helpers.forms import OpenForm
from tests.helpers.servers import migrated, succeed
from tests.helpers.shelf.shelves import copies, rate, ratings, shelve
from tests.helpers.tables import Table
from tests.helpers.transfer.logs import bring, read
from tests.helpers.transfer.samples import BGG_COLLECTION, bgstats, bgstats_shelf, scored


def games_csv(group):
    write_games(group, output := io.BytesIO())
    return output.getvalue().decode()


def test_bg_stats_brings_its_unplayed_games_copies_and_ratings_once(table):
    bring(table.group, bgstats_shelf())
    assert not bring(table.group, bgstats_shelf()).outcome.changes_anything
    assert copies(table.group) == [
        "Hive Mara had",
        "Root Mara owned 59.90 EUR 2024-03-09",
        "Root: Riverfolk Mara wished",
    ]
    assert ratings(table.group) == ["Root Mara 8.5"]
    assert table.group.games.get(name="Root: Riverfolk").base.name == "Root"


def test_bg_stats_challenges_come_in_and_the_report_names_the_rest(table):
    report = bring(table.group, bgstats_shelf()).outcome
    facts = ("name", "kind", "game_count", "play_count", "conditions__player__name")
    assert list(table.group.challenges.values_list(*facts)) == [
        ("10x10", "games", 10, 10, "Mara"),
        ("A hundred", "plays", None, 100, "Mara"),
    ]
    [(which, why)] = report.left_out
    assert ("The alphabet" in which, why) == (True, "Tallynight has no challenge of its kind")


def test_bg_catalog_brings_its_shelf(table):
    export = {
        "games": [
            {"id": 1, "name": "Azul", "own": 1, "myRating": 7.5},
            {"id": 2, "name": "Root", "wishlist": 1, "myRating": 0},
        ],
        "players": [{"id": 1, "name": "Kit", "me": 1}],
        "plays": [],
        "playersPlays": [],
    }
    bring(table.group, json.dumps(export))
    assert copies(table.group) == ["Azul Kit owned", "Root Kit wished"]
    assert ratings(table.group) == ["Azul Kit 7.5"]


@pytest.mark.parametrize(
    "saved",
    [
        BGG_COLLECTION,
        BGG_COLLECTION.replace(",", ";").replace(".", ",").encode("utf-16"),
        BGG_COLLECTION.replace("237182", '"237,182"').replace("59.90", "€ 59.90"),
    ],
    ids=["as it comes", "saved again", "formatted"],
)
def test_a_boardgamegeek_collection_is_the_named_owners(table, saved):
    bring(table.group, saved, owner="Kit")
    assert copies(table.group) == [
        "Hive Kit had",
        "Orléans Kit wished",
        "Root Kit owned 59.90 EUR 2024-03-09",
        "Root: Riverfolk Kit owned",
    ]
    assert ratings(table.group) == ["Root Kit 8.5"]
    root = table.group.games.get(bgg_id=237182)
    assert (root.min_players, root.max_players, root.minutes) == (2, 4, 90)
    assert table.group.games.get(is_expansion=True).base == root
    assert table.group.games.count() == 5


def test_two_programs_that_list_one_shelf_make_no_doubles(table):
    bring(table.group, bgstats_shelf())
    bring(table.group, BGG_COLLECTION, owner="Mara")
    assert [each.split()[0] for each in copies(table.group)] == ["Hive", "Orléans", "Root", "Root:"]


def test_a_later_export_updates_what_nobody_has_changed_here(table):
    bring(table.group, BGG_COLLECTION, owner="Kit")
    root = table.group.games.get(name="Root")
    rate(table, root, Kit=10)
    Copy.objects.get(game__name="Hive").discard()
    bring(table.group, BGG_COLLECTION.replace("8.5", "6").replace("59.90", "45"), owner="Kit")
    assert ratings(table.group) == ["Root Kit 10"]
    assert copies(table.group)[:2] == ["Orléans Kit wished", "Root Kit owned 45.00 EUR 2024-03-09"]


def test_a_bad_cell_is_named_and_the_rest_of_its_row_is_kept(table):
    spoilt = BGG_COLLECTION.replace("8.5", "85").replace("59.90", "a gift").replace("-03-", "-13-")
    remarks = " ".join(bring(table.group, spoilt, owner="Kit").outcome.remarks)
    assert [text for text in ("85", "a gift", "2024-13-09") if text not in remarks] == []
    assert "Root Kit owned" in copies(table.group)


def test_undoing_never_removes_a_game_that_someone_has_since_shelved(table):
    source = bring(table.group, bgstats_shelf())
    shelve(table, "Hive", "Dev")
    Copy.objects.filter(game__name="Root").update(note="Lent to Kit")
    undo(source)
    assert copies(table.group) == [
        "Hive Dev owned",
        "Root Mara owned 59.90 EUR 2024-03-09 Lent to Kit",
    ]
    assert sorted(map(str, Game.objects.filter(deleted_at=None))) == ["Hive", "Root"]
    assert (ratings(table.group), table.group.challenges.count()) == ([], 0)


def test_a_pasted_list_is_previewed_as_an_import(table):
    pasted = "- Azul\r\n\r\n2. 7 Wonders\t2010\r\nazul\r\n=Root, “again”\r\n"
    answer = OpenForm(table.client, "/games/new/", "names").send(names=pasted)
    assert ("3 games" in table.read(answer.url), Game.objects.count()) == (True, 0)
    [file] = Import.objects.get().open_uploads()
    with file:
        [reading] = read(file.read())
    assert [game.name for game in reading.log.games] == ["Azul", "7 Wonders", "=Root, “again”"]


def test_the_csv_of_games_imports_back_and_holds_no_formula(table):
    azul = shelve(table, "=Azul", "Kit; Jr", "had", price=30, currency="EUR", note="@home; wet")
    shelve(table, "=Azul", game={"bgg_id": 230802, "tags": ["Tiles", "+8"], "minutes": 45})
    shelve(table, "Mosaic", status="wished", game={"is_expansion": True, "base": azul})
    shelve(table, "Go", None)
    rate(table, azul, Dev="7.5", Mara=9)
    text = games_csv(table.group)
    rows = list(csv.DictReader(io.StringIO(text)))
    assert [(row["game"], row["bgg_id"], row["status"]) for row in rows] == [
        ("'=Azul", "230802", "owned"),
        ("Go", "", ""),
        ("Mosaic", "", "wished"),
    ]
    assert not [cell for row in rows for cell in row.values() if cell.startswith(tuple("=+-@"))]
    assert not bring(table.group, text).outcome.changes_anything

    other = Table("Ann").group
    bring(other, text)
    assert (copies(other), ratings(other)) == (copies(table.group), ratings(table.group))
    assert other.games.get(name="Mosaic").base.tags == ["Tiles", "+8"]


def test_a_log_of_plays_with_a_status_column_is_still_a_log():
    [reading] = read("Date,Game,Status,Player,Score\n2026-02-13,Go,owned,Dev,5\n")
    assert (len(reading.log.plays), reading.log.copies) == (1, [])


@pytest.mark.slow
def test_the_command_writes_games_to_standard_output(tmp_path):
    data = migrated(tmp_path / "data")
    for name, text in (("plays.json", bgstats(scored((1, "4", True)))), ("a.csv", BGG_COLLECTION)):
        (tmp_path / name).write_text(text)
        succeed(data, "import_plays", tmp_path / name, "--owner", "Kit")
    rows = csv.DictReader(io.StringIO(succeed(data, "export_games")))
    assert {row["game"]: row["status"] for row in rows if row["owner"] == "Kit"} == {
        "Hive": "had",
        "Orléans": "wished",
        "Root": "owned",
        "Root: Riverfolk": "owned",
    }

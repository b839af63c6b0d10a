"""Online places, rounds, years and designers come in with a file, and go out again."""

import io
import json

import pytest

from journal.models import Game, Group, Place
from scorepad.transfer.exporting.bgstats_file import write_bgstats
from scorepad.transfer.exporting.games_csv import write_games
from scorepad.transfer.exporting.plays_csv import write_csv
from scorepad.transfer.writing.undoing import undo
from tests.helpers.forms import editing
from tests.helpers.transfer.logs import archived, bring, rows
from tests.helpers.transfer.samples import bgstats, scored

PLAIN = bgstats(scored((1, "5", 1), (2, "3", 0), locationRefId=1))
FACTS = (7, True, -2200, "=A. Vale, R. Moss")


def described():
    export = json.loads(PLAIN)
    export["plays"][0]["rounds"] = 7
    export["locations"][0]["metaData"] = '{"tallynightIsOnline":1}'
    export["games"][0] |= {"bggYear": -2200, "designers": "=A. Vale, R. Moss"}
    return json.dumps(export)


def facts_in(group):
    play = group.plays.get()
    return play.rounds, play.place.is_online, play.game.year, play.game.designers


def written(write, group):
    output = io.BytesIO()
    write(group, output)
    return output.getvalue().decode()


def another_journal():
    return Group.objects.create(name="Other")


def test_the_same_file_fills_them_in_and_an_undo_takes_them_out(table):
    bring(table.group, PLAIN)
    source = bring(table.group, described())
    assert (source.outcome.plays, facts_in(table.group)) == (0, FACTS)
    assert not bring(table.group, described()).outcome.changes_anything
    undo(source)
    assert facts_in(table.group) == (None, False, None, "")


def test_a_place_that_was_unticked_stays_so(table):
    bring(table.group, described())
    editing(table.client, "place_edit", Place.objects.get()).send(is_online=None)
    bring(table.group, described())
    assert not Place.objects.get().is_online


@pytest.mark.parametrize(("name", "is_online"), [("Home", True), ("Tabletopia", False)])
@pytest.mark.parametrize("writers", [[write_bgstats], [write_games, write_csv], []])
def test_every_export_gives_them_back(table, writers, name, is_online):
    bring(table.group, described())
    form = editing(table.client, "place_edit", Place.objects.get())
    form.send(name=name, is_online="on" if is_online else None)
    files = [written(write, table.group) for write in writers] or [archived(table.group)]
    other = another_journal()
    for file in files:
        assert not bring(table.group, file).outcome.changes_anything
        bring(other, file)
    assert facts_in(other) == (7, is_online, *FACTS[2:])


def test_a_known_site_and_the_digital_tag_are_online(table):
    export = json.loads(bgstats(scored((1, "5", 1), locationRefId=1)))
    export["locations"][0]["name"] = "Board Game Arena"
    export["tags"] = [{"id": 1, "name": "default_play_tag_digital"}]
    unplaced = export["plays"][0] | {"locationRefId": None}
    export["plays"] += [
        unplaced | {"uuid": "b", "tags": [{"tagRefId": 1}]},
        unplaced | {"uuid": "c"},
    ]
    bring(table.group, json.dumps(export))
    assert [row["online"] for row in rows(table.group)] == ["yes", "yes", "no"]


def test_another_spreadsheet_says_it_of_each_play(table):
    lines = ["2025-03-01,Go,Home,yes,51,40", "2025-03-02,Go,Home,no,30,40"]
    bring(table.group, "\n".join(["date,game,location,online,Dev,Mara", *lines]))
    assert [row["online"] for row in rows(table.group)] == ["yes", "yes", "no", "no"]


def test_a_collection_has_years(table):
    lines = ["objectname,objectid,own,yearpublished", "Azul,1,1,2017", "Go,2,1,0", "Hive,3,1,soon"]
    source = bring(table.group, "\n".join(lines))
    years = dict(Game.objects.values_list("name", "year"))
    assert years == {"Azul": 2017, "Go": None, "Hive": None}
    assert "These years were left out" in str(source.report)

import datetime
import io
import json
from zoneinfo import ZoneInfo

import pytest

from journal.models import Group, Play
from scorepad.transfer.exporting.bgstats_file import write_bgstats
from scorepad.transfer.writing.undoing import undo
from tests.helpers.forms import editing
from tests.helpers.tables import Table, fresh
from tests.helpers.transfer.logs import archived, bring, exported, rows
from tests.helpers.transfer.samples import bgstats, scored

HEADER = "date,game,Dev,Mara\n"
BERLIN = ZoneInfo("Europe/Berlin")


@pytest.fixture
def table(db):
    return Table("Dev", time_zone="Europe/Berlin")


def evening(group):
    plays = Play.objects.filter(group=group).newest_first().reverse()
    return [f"{play.game} {play.start:%H:%M}" if play.start else str(play.game) for play in plays]


def edit(table, game, **values):
    play = table.group.plays.get(game__name=game)
    response = editing(table.client, "play_edit", play).send(**values)
    return fresh(play), response


def bring_three(table):
    lines = ["2026-02-13 21:00,Hive,31,42", "2026-02-13,Go,33,44", "2026-02-13 19:00,Azul,35,46"]
    bring(table.group, HEADER + "\n".join(lines), zone=BERLIN)


def test_a_files_times_are_shown_and_order_the_night(table):
    bring_three(table)
    assert evening(table.group) == ["Azul 19:00", "Hive 21:00", "Go"]
    assert "13 February 2026 19:00" in table.read(Play.objects.get(game__name="Azul"))
    bring(table.group, HEADER + "2026-02-13 20:00,Skyjo,37,48", zone=BERLIN)
    assert evening(table.group) == ["Azul 19:00", "Skyjo 20:00", "Hive 21:00", "Go"]


def test_a_corrected_time_moves_only_that_play(table):
    bring_three(table)
    edit(table, "Go", time="18:15")
    assert evening(table.group) == ["Go 18:15", "Azul 19:00", "Hive 21:00"]
    play, _ = edit(table, "Azul", time="00:00")
    assert evening(table.group) == ["Go 18:15", "Hive 21:00", "Azul 00:00"]
    assert play.started_at == datetime.datetime(2026, 2, 13, 23, tzinfo=datetime.UTC)
    edit(table, "Hive", time="")
    assert "Enter a valid time" in edit(table, "Go", time="25:00")[1].text
    assert evening(table.group) == ["Go 18:15", "Hive", "Azul 00:00"]


def test_times_and_an_order_set_by_hand_travel(table):
    bring_three(table)
    play, _ = edit(table, "Go", time="01:30")
    table.post("play_shift", play, to="earlier")
    for file in (archived(table.group), exported(table.group)):
        other = Group.objects.create(time_zone="Europe/Berlin")
        bring(other, file, zone=BERLIN)
        assert evening(other) == ["Azul 19:00", "Go 01:30", "Hive 21:00"]
    output = io.BytesIO()
    write_bgstats(table.group, output)
    assert "2026-02-14 01:30:00" in [p["playDate"] for p in json.loads(output.getvalue())["plays"]]


def test_a_pads_time_is_left_alone_by_other_edits_and_by_a_page_from_before_the_end(table):
    play = table.start("Azul", ["Dev"])
    opened = editing(table.client, "play_edit", play)
    table.type(play, 0, "1")
    table.finish(play)
    opened.send(notes="One")
    edited, _ = edit(table, "Azul", notes="Two")
    assert (edited.notes, edited.started_at) == ("Two", play.started_at)
    assert f" {play.start:%H:%M} " in table.read(play)


def test_a_time_moves_with_its_play_unless_it_was_typed_up_tonight(table):
    bring_three(table)
    table.play("Skyjo", {"Dev": 1})
    play, _ = edit(table, "Hive", date="2026-07-01")
    edit(table, "Azul", date="2026-07-01")
    edit(table, "Skyjo", date="2026-07-01")
    editing(table.client, "night_edit", play.night).send(date="2026-07-04")
    assert evening(table.group) == ["Go", "Azul 19:00", "Hive 21:00", "Skyjo"]


def test_importing_again_fills_in_a_missing_time_and_keeps_a_corrected_one(table):
    file = bgstats(
        scored((1, "5", 1)), scored((2, "", 1), gameRefId=2, playDate="2026-02-13 21:00")
    )
    bring(table.group, file, zone=BERLIN)
    edit(table, "Pandemic", time="19:45")
    Play.objects.filter(game__name="Azul").update(
        position=0, started_at=None, finished_at=table.group.noon_on(datetime.date(2026, 2, 13))
    )
    again = bring(table.group, file, zone=BERLIN)
    assert evening(table.group) == ["Pandemic 19:45", "Azul 20:00"]
    assert rows(table.group)[-1]["finished_at"] == ""
    undo(again)
    assert evening(table.group) == ["Pandemic 19:45", "Azul"]


def test_times_that_only_number_a_days_plays_order_them_and_are_not_shown(table):
    second = scored((1, "5", 1), playDate="2026-02-13 10:00:01")
    first = scored((2, "", 1), gameRefId=2, playDate="2026-02-13 10:00:00")
    bring(table.group, bgstats(second, first), zone=BERLIN)
    assert evening(table.group) == ["Pandemic", "Azul"]
    edit(table, "Azul", time="10:00")
    output, other = io.BytesIO(), Group.objects.create(time_zone="Europe/Berlin")
    write_bgstats(table.group, output)
    bring(other, output.getvalue(), zone=BERLIN)
    assert evening(other) == ["Pandemic", "Azul 10:00"]

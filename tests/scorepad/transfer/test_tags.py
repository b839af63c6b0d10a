"""The tags of plays, people and places come in with a file, and go out again."""

import json

from journal.corrections import merging
from journal.models import Group, Place, Play, Player
from scorepad.transfer.writing.undoing import undo
from tests.helpers.forms import editing
from tests.helpers.journals import row_counts
from tests.helpers.transfer.logs import archived, bring, exported, rows
from tests.helpers.transfer.samples import bgstats, scored

UNTAGGED = bgstats(scored((1, "5", 1), (2, "3", 0), locationRefId=1))
TAGS = {"Mara": ["Club"], "Home": ["Cosy"], "Azul": ["Cup", "Digital"]}


def tagged():
    export = json.loads(UNTAGGED)
    names = ("Club", "Cosy", "Cup", "default_play_tag_digital")
    export["tags"] = [{"id": number, "name": name} for number, name in enumerate(names, 1)]
    export["players"][1]["tags"] = [{"tagRefId": 1}]
    export["locations"][0]["tags"] = [{"tagRefId": 2}, {"tagRefId": 99}, "odd"]
    export["plays"][0]["tags"] = [{"tagRefId": 3}, {"tagRefId": 4}]
    return json.dumps(export)


def tags_in(group):
    records = [*group.players.all(), *group.places.all(), *group.plays.all()]
    return {str(record): record.tags for record in records if record.tags}


def test_bg_stats_brings_them_and_an_undo_leaves_nothing(table):
    before = row_counts()
    source = bring(table.group, tagged())
    assert tags_in(table.group) == TAGS
    assert not bring(table.group, tagged()).outcome.changes_anything
    undo(source)
    assert tags_in(table.group) == {}
    assert row_counts()["Place"] == before["Place"]


def test_the_same_file_fills_them_in_and_an_undo_takes_them_out(table):
    bring(table.group, UNTAGGED)
    source = bring(table.group, tagged())
    assert (source.outcome.plays, source.outcome.filled, source.outcome.updated) == (0, 1, 2)
    assert tags_in(table.group) == TAGS
    undo(source)
    assert (tags_in(table.group), Play.objects.kept().count()) == ({}, 1)


def test_they_follow_a_rename_and_a_merge(table):
    bring(table.group, UNTAGGED)
    editing(table.client, "place_edit", Place.objects.get()).send(name="Flat")
    merging.merge_players(Player.find(table.group, "Mara"), Player.add(table.group, "Marie"))
    bring(table.group, tagged())
    assert tags_in(table.group) == {"Marie": ["Club"], "Flat": ["Cosy"], "Azul": TAGS["Azul"]}


def test_what_was_edited_here_outlasts_another_import_and_an_undo(table):
    bring(table.group, UNTAGGED)
    source = bring(table.group, tagged())
    editing(table.client, "player_edit", Player.find(table.group, "Mara")).send(tags="")
    editing(table.client, "place_edit", Place.objects.get()).send(tags="Mine")
    assert not bring(table.group, tagged()).outcome.changes_anything
    table.group.places.create(name="Unused", tags=["Some day"])
    undo(source)
    assert tags_in(table.group) == {"Home": ["Mine"], "Unused": ["Some day"]}


def test_an_archive_carries_them_even_for_a_place_with_no_play(table):
    bring(table.group, tagged())
    table.group.places.create(name="Unused", tags=["Some day"])
    bring(other := Group.objects.create(), archived(table.group))
    assert tags_in(other) == TAGS | {"Unused": ["Some day"]}


def test_the_csv_of_plays_ends_with_them_and_comes_back_unchanged(table):
    play = table.play("Azul", {"Dev": 5, "Mara": 3})
    for tags in (["=Cup", "a; b", 'Yes, "please"'], ["2025"], ["yes"], ["none"], ["2025-03-01"]):
        Play.objects.filter(pk=play.pk).update(tags=tags)
        bring(other := Group.objects.create(), exported(table.group))
        assert other.plays.get().tags == tags
    assert [*rows(table.group)[0]][-1] == "tags"


def test_a_spreadsheets_tags_are_fitted_to_the_limits_with_a_remark(table):
    cell = ", ".join(["x" * 61, *(f"Tag {letter}" for letter in "abcdefghijklmnopqrst")])
    source = bring(table.group, f'date,game,tags,Dev,Mara\n2025-03-01,Go,"{cell}",51,40')
    tags = Play.objects.get().tags
    assert (len(tags), tags[0]) == (20, "x" * 60)
    assert "Tags after the first 20 were left out: “Tag t”." in source.outcome.remarks

"""What a report offers: to be the file's owner, and to keep its score sheets."""

import json

import pytest

from journal.corrections import merging
from journal.models import Membership, Play, Player
from scorepad.models import OwnSheet
from scorepad.models.sheets import sheet_for
from scorepad.rules.sheets import built_in_sheets
from scorepad.transfer.writing.undoing import undo
from tests.helpers.forms import OpenForm
from tests.helpers.shelf.shelves import shelve
from tests.helpers.tables import fresh
from tests.helpers.transfer.logs import bring
from tests.helpers.transfer.samples import bgg, bgstats, scored

GAMES = [
    {"id": 7, "name": "Cave", "highestWins": False},
    {"id": 8, "name": "Moles"},
    {"id": 9, "name": "Scythe"},
]


def maras(*lines):
    log = json.loads(bgstats(scored((2, "4", True), *lines)))
    return json.dumps(log | {"userInfo": {"meRefId": 2}})


def own_name(table):
    return Membership.objects.get(group=table.group).player.name


def form(table, source, action):
    return OpenForm(table.client, source.get_absolute_url(), action)


@pytest.fixture
def with_sheets(table):
    rows = [{"label": name, "scores": {"S1": "4"}} for name in ("Gems", "Bats")]
    line = (1, "8", True, {"metaData": json.dumps({"scoreUuid": "S1"})})
    sheet = json.dumps({"groups": [{"rows": rows}]})
    plays = [scored(line, gameRefId=game["id"], scoresheet=sheet) for game in GAMES]
    return bring(table.group, bgstats(*plays, games=GAMES))


@pytest.mark.parametrize(
    "file",
    [maras(), bgg({"players": [{"username": "DEV", "name": "Mara"}]})],
    ids=["BG Stats", "BoardGameGeek"],
)
def test_one_tap_makes_the_files_owner_you_and_a_second_does_no_more(table, file):
    source = bring(table.group, file)
    assert "Is this you? The file belongs to Mara." in table.read(source)
    for each in [form(table, source, "/claim/") for _tap in range(2)]:
        each.send()
    assert (own_name(table), table.group.changes.count()) == ("Mara", 1)
    page = table.read(source)
    assert "Merged Dev into Mara." in page
    assert "Is this you?" not in page
    assert "nothing was changed" not in page
    undo(source)
    assert own_name(table) == "Mara"


def test_someone_with_no_player_is_asked_too(table):
    Membership.objects.update(player=None)
    form(table, bring(table.group, maras()), "/claim/").send()
    assert own_name(table) == "Mara"


def test_nobody_is_asked_about_themselves_an_opponent_or_a_file_of_no_owner(table):
    unowned = bring(table.group, bgstats(scored((3, "4", True), uuid="B")))
    own = bring(table.group, bgg({"players": [{"username": "dev", "name": "Dev"}]}))
    opponents = bring(table.group, maras((1, "3", False)))
    assert not [each for each in (unowned, own, opponents) if "Is this you?" in table.read(each)]


@pytest.mark.parametrize("merged", ["Mara", "Dev"])
def test_a_stale_answer_merges_nobody_else(table, merged):
    source = bring(table.group, maras())
    stale = form(table, source, "/claim/")
    merging.merge_players(Player.find(table.group, merged), Player.add(table.group, "Kit"))
    stale.send()
    assert table.group.changes.count() == 1
    assert "so nothing was changed" in table.read(source)


def test_one_tap_keeps_every_sheet_but_replaces_none(table, with_sheets):
    page = table.read(with_sheets)
    assert "2 games were scored in rows" in page
    assert "Scythe has a sheet already, and keeps it." in page
    for each in [form(table, with_sheets, "/sheets/") for _tap in range(2)]:
        each.send()
    assert [(own.name, own.sheet.win_rule) for own in OwnSheet.objects.all()] == [
        ("Cave", "lowest"),
        ("Moles", "highest"),
    ]
    assert [row.label for row in table.start("Cave").pad.sheet.rows] == ["Gems", "Bats"]
    assert sheet_for(table.group.games.get(name="Scythe")) == built_in_sheets()["scythe"]
    page = table.read(with_sheets)
    assert "2 new sheets" in page
    assert "Keep them all" not in page


def test_a_sheet_that_was_made_meanwhile_stays_and_a_merged_game_is_followed(table, with_sheets):
    stale = form(table, with_sheets, "/sheets/")
    OpenForm(table.client, "/sheets/new/?name=Cave", "win_rule").send(**{"form-0-label": "Mine"})
    merging.merge_games(table.group.games.get(name="Moles"), shelve(table, "Voles"))
    stale.send()
    assert "2 games keep the sheets that they had." in table.read(with_sheets)
    first_rows = [(own.name, own.sheet.rows[0].label) for own in OwnSheet.objects.all()]
    assert first_rows == [("Cave", "Mine"), ("Voles", "Gems")]


def test_a_deleted_sheet_is_not_offered_again(table, with_sheets):
    table.post("import_keep_sheets", with_sheets)
    OwnSheet.objects.get(name="Cave").discard()
    assert "scored in rows" not in table.read(with_sheets)


def test_undoing_the_import_takes_out_the_sheets_that_nobody_has_edited(table, with_sheets):
    stale = form(table, with_sheets, "/sheets/")
    table.post("import_keep_sheets", with_sheets)
    cave = OwnSheet.objects.get(name="Cave")
    OpenForm(table.client, f"/sheets/{cave.uid}/edit/", "win_rule").send(**{"form-0-label": "Mine"})
    undo(with_sheets)
    stale.send()
    assert [own.name for own in OwnSheet.objects.all()] == ["Cave"]


def bring_fines(table, fines, **row):
    rows = [
        {"label": "Gems", "scores": {"S1": "9", "S2": "9"}},
        {"label": "Fines", "scores": {"S1": fines, "S2": fines}, **row},
    ]
    lines = [(n, "", True, {"metaData": json.dumps({"scoreUuid": f"S{n}"})}) for n in (1, 2)]
    sheet = json.dumps({"groups": [{"rows": rows}]})
    return bring(table.group, bgstats(scored(*lines, gameRefId=8, scoresheet=sheet), games=GAMES))


@pytest.mark.parametrize(("way", "fines"), [("kept", "2"), ("added", "0"), ("reopened", "2")])
def test_a_row_that_the_file_subtracts_costs_points_with_or_without_a_minus(table, way, fines):
    source = bring_fines(table, fines, negative=True)
    if way == "kept":
        table.post("import_keep_sheets", source)
    if way == "reopened":
        table.post("pad_reopen", play := Play.objects.get())
    else:
        play = table.start("Moles")
    if way == "added":
        table.post("pad_add_rows", play, history="1")
    for column, text in enumerate(["3", "-4"]):
        table.type(fresh(play), column, "10", "row.gems")
        table.type(fresh(play), column, text, "row.fines")
    table.post("pad_finish", play)
    assert [side.score for side in fresh(play).sides.all()][:2] == [7, 6]


def test_a_row_that_has_only_cost_points_still_adds_and_warns(table):
    table.post("import_keep_sheets", bring_fines(table, "-1"))
    rows = OwnSheet.objects.get().sheet.rows
    assert [(row.kind, row.most) for row in rows] == [("sum", None), ("sum", 0)]

"""A copy's edition, comments and wish to buy, coming in and going out."""

import io
import json

import pytest
from django.core.management import CommandError, call_command

from journal.models import Copy, Group
from scorepad.models import Origin
from scorepad.transfer.exporting.games_csv import write_games
from scorepad.transfer.writing.undoing import undo
from tests.helpers.forms import editing
from tests.helpers.shelf.shelves import copies, rate, ratings, shelve
from tests.helpers.transfer.logs import archived, bring
from tests.helpers.transfer.samples import bgstats

REVIEW = "A long review. " * 30 + "The end."
FACTS = [
    ("Hive", "wished", True, "", "For the train"),
    ("Root", "owned", False, "Fourth printing", REVIEW),
]


def export(*games):
    listed = [
        {"id": number, "uuid": name, "name": name, "copies": [copy]}
        for number, (name, copy) in enumerate(games, 7)
    ]
    return json.dumps(json.loads(bgstats(games=listed)) | {"userInfo": {"meRefId": 1}})


def said(**facts):
    return {"metaData": json.dumps(facts)}


OWNED = {"statusOwned": True, "statusWantToBuy": True, "versionName": "Fourth printing"}
BG_STATS = export(
    ("Root", OWNED | said(PublicComment=REVIEW, PrivateComment="Sleeved")),
    ("Hive", {"statusWantToBuy": 1} | said(WishlistComment="For the\ntrain")),
    ("Go", said(PublicComment="Too deep")),
)
BGG = f"""\
objectname,own,wanttobuy,comment,wishlistcomment,privatecomment,version_nickname
Root,1,1,{REVIEW},,Sleeved,Fourth printing
Hive,0,1,,For the train,,
Go,0,0,Too deep,,,
"""


def facts(group):
    kept = Copy.objects.filter(group=group, deleted_at=None)
    return sorted(kept.values_list("game__name", "status", "wants_to_buy", "edition", "note"))


def bring_as_the_last_release_did(group):
    plain = export(("Root", {"statusOwned": True}), ("Hive", {"statusWishlist": True}))
    source = bring(group, plain)
    for origin in source.origins.filter(kind=Origin.Kind.COPY):
        del origin.replaced["said"]["edition"], origin.replaced["said"]["wants_to_buy"]
        origin.save()
    return source


@pytest.mark.parametrize("file", [BG_STATS, BGG], ids=["BG Stats", "BoardGameGeek"])
def test_they_are_kept_and_shown_or_else_named(table, file):
    remarks = " ".join(bring(table.group, file, owner="Dev").outcome.remarks)
    assert facts(table.group) == FACTS
    assert "on no shelf: “Too deep”" in remarks
    assert "1 private comment was left out" in remarks
    assert "Sleeved" not in remarks
    pages = {game.name: f"/games/{game.uid}/shelf/" for game in table.group.games.all()}
    assert "Dev wants to buy it For the train" in table.read(pages["Hive"])
    assert "Dev owns it Fourth printing A long review." in table.read(pages["Root"])
    write_games(table.group, games := io.BytesIO())
    assert not bring(table.group, games.getvalue()).outcome.changes_anything
    bring(other := Group.objects.create(), archived(table.group))
    assert facts(other) == FACTS


def test_importing_again_fills_them_in_and_an_undo_takes_them_out(table):
    bring_as_the_last_release_did(table.group)
    before = facts(table.group)
    again = bring(table.group, BG_STATS)
    assert (facts(table.group), again.outcome.copies) == (FACTS, 0)
    undo(again)
    assert facts(table.group) == before


def test_importing_again_keeps_what_was_typed_cleared_or_unticked(table):
    bring_as_the_last_release_did(table.group)
    root, hive = Copy.objects.all()
    editing(table.client, "copy_edit", root).send(note="Lent\r\nto Kit")
    bring(table.group, BG_STATS)
    editing(table.client, "copy_edit", root).send(edition="")
    editing(table.client, "copy_edit", hive).send(wants_to_buy=None)
    assert not bring(table.group, BG_STATS).outcome.changes_anything
    assert facts(table.group) == [
        ("Hive", "wished", False, "", "For the train"),
        ("Root", "owned", False, "", "Lent to Kit"),
    ]


def test_undoing_an_older_import_keeps_a_copy_that_has_since_been_given_an_edition(table):
    source = bring_as_the_last_release_did(table.group)
    editing(table.client, "copy_edit", Copy.objects.first()).send(edition="Deluxe")
    undo(source)
    assert facts(table.group) == [("Root", "owned", False, "Deluxe", "")]


def test_buying_it_ends_the_wish_to_buy(table):
    copy = shelve(table, "Hive", status="wished", wants_to_buy=True).copies.get()
    editing(table.client, "copy_edit", copy).send(status="owned")
    assert facts(table.group) == [("Hive", "owned", False, "", "")]


def test_a_whole_bg_stats_file_has_the_shelf_of_whoever_takes_it(table, tmp_path):
    bring(table.group, BG_STATS)
    Copy.objects.filter(status="owned").update(price=5, currency="EUR", acquired_on="2024-03-09")
    for name in ("Root", "Go"):
        rate(table, table.group.games.get(name=name), Dev="7.5")
    own_copies = copies(table.group)
    table.play("Root", {"Dev": 1})
    shelve(table, "Secret", "Kit")
    file = table.client.get("/export/bgstats/").getvalue()
    assert not bring(table.group, file).outcome.changes_anything
    assert "private" not in " ".join(bring(other := Group.objects.create(), file).outcome.remarks)
    assert (facts(other), copies(other)) == (FACTS, own_copies)
    assert ratings(other) == ["Go Dev 7.5", "Root Dev 7.5"]
    assert b"copies" not in table.client.get("/export/bgstats/?game=Root").getvalue()

    options = {"format": "bgstats", "group": table.group.uid, "output": tmp_path / "plays.json"}
    call_command("export_plays", **options)
    assert options["output"].read_bytes() == file
    call_command("export_plays", owner="kit", **options)
    games = json.loads(options["output"].read_text())["games"]
    assert [game["name"] for game in games if "copies" in game] == ["Secret"]
    with pytest.raises(CommandError, match="no player called Nobody"):
        call_command("export_plays", owner="Nobody", **options)

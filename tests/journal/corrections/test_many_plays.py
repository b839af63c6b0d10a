"""Selecting plays, and what each change to many of them does and skips."""

import csv
import io
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from journal.corrections import merging
from journal.corrections.bulk import applying, expansions
from journal.models import Campaign, Change, Night, Place, Play, Player
from journal.nights.versions import version_of
from scorepad.pads import bulk_changes
from tests.helpers.journal.bulk import Preview, address_of, changed, ids
from tests.helpers.journals import everything_in
from tests.helpers.log_forms import facts_in_words
from tests.helpers.markup import words
from tests.helpers.sheet_editor import opened
from tests.helpers.tables import Table, column, fresh, names
from tests.helpers.transfer.logs import bring
from tests.helpers.transfer.samples import bgstats, many_plays, scored


@pytest.fixture
def plays(table):
    """A tie, a game with guests and a blank score, and a solo play of another game."""
    return [
        table.play("Azul", {"Dev": 5, "Mara": 5}, on="2025-03-01"),
        table.play("Azul", {"Dev": 2, "?Ash": 7, "?": ""}, on="2025-03-01"),
        table.play("Go", {"Kit": 1}, on="2025-03-02"),
    ]


def facts(plays):
    return [facts_in_words(play) for play in plays]


def test_all_that_match_join_a_campaign_and_another_games_play_is_skipped(table, plays):
    preview = Preview(table, "campaign", name=" <b>Winter ")
    assert "2 plays will join the campaign “<b>Winter”. “<b>Winter” is new" in preview.words
    assert "1 play will be skipped. “<b>Winter” can belong to only one game" in preview.words
    assert not Campaign.objects.exists()
    assert "Put 2 plays in the campaign “<b>Winter”. Undo" in preview.confirm()
    assert facts(plays) == ["<b>Winter", "<b>Winter", ""]
    assert Campaign.objects.get().game == plays[0].game
    assert "No play will change." in Preview(table, "campaign", name="<B>winter").words


def test_a_preview_says_what_is_overwritten_and_an_empty_name_takes_it_off(table, plays):
    changed(table, "scenario", name="Easy", pick=ids(plays[0]))
    changed(table, "scenario", name="Hard", game="Go")
    preview = Preview(table, "scenario", name="")
    assert "1 play will lose “Easy”. 1 play will lose “Hard”." in preview.words
    preview.confirm()
    assert facts(plays) == ["", "", ""]
    preview.undo()
    assert facts(plays) == ["Easy", "", "Hard"]


def test_a_folded_row_stands_for_all_its_plays(table, plays):
    boxes = re.findall(r'"checkbox" value="([\d.]+)"', table.client.get("/plays/select/").text)
    assert boxes == [ids(plays[2]), ids(*plays[:2])]
    changed(table, "place", name="Club", pick=boxes[1])
    changed(table, "place", name="Home", skip=boxes[1])
    assert facts(plays) == ["Club", "Club", "Home"]


def test_a_night_follows_once_all_its_plays_have_moved(table, plays):
    Night.objects.update(place="Home")
    version = version_of(fresh(plays[0]).night)
    changed(table, "place", name="Club", skip=ids(plays[1]))
    assert [fresh(play).night.place for play in plays] == ["Home", "Home", "Club"]
    assert version_of(fresh(plays[0]).night) != version
    assert "2 plays" in table.read("/plays/?place=Club")


def test_an_expansion_is_added_and_removed_but_never_to_itself(table, plays):
    assert "A game cannot be its own expansion." in changed(table, "add-expansion", name="go").words
    assert facts(plays) == ["Go", "Go", ""]
    preview = changed(table, "remove-expansion", name="Go", skip=ids(plays[0]))
    assert "1 play will be skipped. Go was not in play." in preview.words
    assert facts(plays) == ["Go", "", ""]


def test_the_preview_warns_of_an_expansion_that_is_for_another_game(table, plays):
    table.group.games.create(name="Mosaic", base=plays[0].game)
    assert "1 of these plays is not of Azul, which Mosaic expands." in (
        Preview(table, "add-expansion", name="Mosaic").words
    )
    assert "not of Azul" not in Preview(table, "add-expansion", name="Mosaic", game="Azul").words


def test_an_expansions_rows_follow_it_as_they_do_in_one_play(table, plays, monkeypatch):
    table.group.games.create(name="Depths")
    rows = {"form-0-label": "Gems", "form-1-label": "Pearls", "form-1-kind": "computed"}
    rows |= {"form-1-formula": "2 × [Gems]", "form-1-expansion": "Depths"}
    opened(table.client, "/sheets/new/").send(name="Cave", **rows)
    caves = [table.start("Cave", [name]) for name in ("Dev", "Kit")]
    for play in caves:
        table.type(play, 0, "5", "row.gems")
        table.finish(play)
    monkeypatch.setattr(expansions, "MOST_SCORED_AGAIN", 1)
    for action in ("add-expansion", "remove-expansion"):
        unmentioned = changed(table, action, name="Heights", game="Cave").words
        assert "2 plays will" in unmentioned
        assert "may change" not in unmentioned
    preview = changed(table, "add-expansion", name="Depths")
    assert "1 play has a sheet with rows for an expansion" in preview.words
    assert "1 play will be skipped. Only 1 plays can be scored again" in preview.words
    changed(table, "add-expansion", name="Depths")
    assert [column(play, "score") for play in caves] == [[15], [15]]
    preview.undo()
    assert [column(play, "score") for play in caves] == [[5], [15]]
    assert "may change" in changed(table, "remove-expansion", name="Depths").words
    assert [column(play, "score") for play in caves] == [[5], [5]]


@pytest.mark.parametrize("is_another_log", [False, True])
def test_a_file_does_not_fill_in_what_was_taken_off_until_that_is_undone(table, is_another_log):
    file = bgstats(scored((1, "51", 1), (2, "40", 0), locationRefId=1, board="Grey"))
    bring(table.group, file)
    if is_another_log:
        file = "date,game,location,scenario,Dev,Mara\n2026-02-13,Azul,Home,Grey,51,40"
    play = Play.objects.get()
    preview = changed(table, "place", name="")
    play.scenarios.clear()
    bring(table.group, file)
    assert facts([play]) == ["Grey"]
    preview.undo()
    Play.objects.update(place=None)
    bring(table.group, file)
    assert fresh(play).place.name == "Home"


def test_a_person_is_replaced_except_where_both_played(table, plays):
    lineup = fresh(plays[1]).pad.lineup_revision
    preview = changed(table, "person", old="Dev", new="Mara")
    assert "Mara will replace Dev in 1 play." in preview.words
    assert "1 play will be skipped. Dev did not play." in preview.words
    assert "1 play will be skipped. Mara played too" in preview.words
    assert [names(play) for play in plays] == [["Dev", "Mara"], ["Mara", "Ash", "Guest"], ["Kit"]]
    assert column(plays[1], "score") == [2, 7, None]
    assert fresh(plays[1]).pad.lineup_revision > lineup  # An open pad reloads.


def test_a_guests_seats_go_to_a_player_unless_two_guests_had_the_name(table, plays):
    twins = table.play("Go", {"?Ash+?Ash": 1})
    preview = changed(table, "person", guest="Ash", new="Kit")
    assert "More than one guest was called Ash." in preview.words
    assert (names(plays[1]), names(twins)) == (["Dev", "Kit", "Guest"], ["Ash & Ash"])


def test_plays_are_kept_out_of_the_stats_and_brought_back(table, plays):
    changed(table, "keep-out", game="Azul")
    assert "Azul" not in table.read("/stats/")
    preview = changed(table, "bring-back")
    assert "1 play will be skipped. There is nothing to change." in preview.words
    assert "Azul" in table.read("/stats/")


def test_deleting_leaves_a_game_that_is_under_way(table, plays):
    under_way = table.start("Azul")
    changed(table, "delete", game="Azul")
    assert {*Play.objects.kept()} == {plays[2], under_way}
    assert "Deleted 2 plays." in table.read("/deleted/")


def test_a_night_that_had_only_its_plays_place_is_not_listed_without_them(table, plays):
    changed(table, "place", name="Club")
    Night.objects.filter(date="2025-03-01").update(place="Club")
    Night.objects.filter(date="2025-03-02").update(place="Garden")
    changed(table, "delete")
    assert [night.place for night in Night.objects.worth_listing()] == ["Garden"]
    table.post("play_restore", plays[0])
    assert [night.place for night in Night.objects.worth_listing()] == ["Garden", "Club"]


@pytest.mark.parametrize(
    ("query", "games"), [("pick={}", {"Go"}), ("skip={}", {"Azul"}), ("pick=none", set())]
)
def test_the_export_has_only_the_selected_plays(table, plays, query, games):
    file = table.client.get(f"/export/csv/?{query.format(plays[2].pk)}").getvalue()
    assert {row["game"] for row in csv.DictReader(io.StringIO(file.decode("utf-8-sig")))} == games


def test_a_confirmation_changes_only_what_was_previewed_and_is_still_as_it_was(table, plays):
    preview = Preview(table, "place", name="Club")
    later = table.play("Azul", {"Dev": 1})
    changed(table, "place", name="Home", pick=ids(plays[0]))
    table.post("play_delete", plays[1])
    said = preview.confirm()
    assert "Gave 1 play the place “Club”." in said
    assert "2 plays had been changed in the meantime" in said
    assert facts([*plays, later]) == ["Home", "", "Club", ""]


def test_a_player_who_is_merged_while_a_confirmation_waits_gets_no_seat(table, plays, monkeypatch):
    preview = Preview(table, "person", old="Dev", new=Player.add(table.group, "Kitt").uid)

    def merge_first(*_arguments):
        monkeypatch.undo()
        merging.merge_players(Player.objects.get(name="Kitt"), Player.objects.get(name="Kit"))

    monkeypatch.setattr(bulk_changes, "lock_pads", merge_first)
    preview.confirm()
    assert names(plays[0]) == ["Kit", "Mara"]


def test_a_double_tap_makes_one_change_and_an_old_page_does_not_repeat_it(table, plays):
    preview, other_tab = Preview(table, "delete"), Preview(table, "delete")
    preview.send()
    preview.confirm()
    preview.undo()
    assert "3 plays had been changed in the meantime" in other_tab.confirm()
    assert (Change.objects.count(), Play.objects.kept().count()) == (1, 3)


def test_a_change_that_fails_half_way_leaves_nothing(table, plays, monkeypatch):
    before, preview = everything_in(table.group), Preview(table, "place", name="Club")
    monkeypatch.setattr(applying, "restore_needs", lambda plays: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        preview.send()
    assert everything_in(table.group) == before
    assert (Place.objects.count(), Change.objects.count()) == (0, 0)


def test_another_journals_plays_cannot_be_selected(table, plays):
    other = Table("Outsider")
    own = other.play("Azul", {"Dev": 1})
    preview = Preview(other, "delete", pick=ids(own, *plays))
    assert "1 play will be deleted." in preview.words
    preview.send(plays=ids(own, *plays))
    assert {*Play.objects.kept()} == {*plays}


def test_bad_input_is_explained_and_changes_nothing(table, plays, monkeypatch):
    for query in ("pick=x", "pick=1&skip=2", f"skip={'9' * 19}"):
        assert "The selection cannot be read." in table.refusal(f"/plays/select/?{query}")
    assert "A filter has no “gmae”." in table.refusal(address_of("delete", gmae="Go"))
    for action, query, problem in (
        ("delete", {"pick": ""}, "Select some plays first."),
        ("place", {"name": "x" * 201}, "at most 200 characters"),
        ("add-expansion", {"name": " "}, "This field is required."),
        ("remove-expansion", {"name": "Chess"}, "Choose one from the list."),
        ("person", {"old": "Dev", "new": "dev"}, "Choose two different people."),
        ("person", {"old": "Dev", "guest": "Ash", "new": "Kit"}, "Choose one person to replace."),
    ):
        assert problem in words(table.client.get(address_of(action, **query), follow=True))
    preview = Preview(table, "delete")
    assert "The selection cannot be read." in table.read(preview.send(seen="").url)
    monkeypatch.setattr(applying, "MOST_PLAYS", 2)
    assert "At most 2 plays" in words(table.client.get(address_of("delete"), follow=True))
    assert not Change.objects.exists()


def test_more_plays_take_no_more_queries(table):
    bring(table.group, many_plays(60))
    counts = []
    for query in ({"game": "Game 10", "name": "Home"}, {"name": "Club"}):
        preview = Preview(table, "place", **query)
        with CaptureQueriesContext(connection) as queries:
            preview.send()
        counts.append(len(queries))
    assert Play.objects.filter(place__name="Club").count() == 60
    assert counts[0] == counts[1]

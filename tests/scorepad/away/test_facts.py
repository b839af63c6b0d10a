"""A phone's scenarios, campaign and expansions arrive alike when it sends them and in its file."""

import json

import pytest

from journal.corrections import merging
from journal.models import Campaign, Game, Place, Play, Role, Scenario
from journal.models.fields import new_uid
from scorepad.rules.sheets import Sheet
from tests.helpers.away_plays import away_play, named, send
from tests.helpers.log_forms import facts_in_words
from tests.helpers.tables import Table, column, fresh
from tests.helpers.transfer.logs import TAKE, bring

ROWS = [
    {"key": "gems", "label": "Gems"},
    {"key": "pearls", "label": "Pearls", "formula": "2 × [Gems]", "expansion": "Depths"},
]


@pytest.fixture
def play(table):
    people = [(named("Dev", table.group.players.get()), ""), (named("Kit"), "")]
    return away_play(named("Azul"), people, format=2, started_at=None) | {
        "game": named("Cave"),
        "sheet": Sheet(format=2, key="cave", name="Cave", rows=ROWS).as_data(),
        "cells": {"pad:layout": "rows", "side0:row.gems": "5", "side1:row.gems": "4"},
        "scenarios": [named("Dark"), named("Wet")],
        "campaign": named("Winter"),
        "expansions": [named("Depths")],
    }


def import_file(table, *plays, **options):
    return bring(table.group, json.dumps({"tallynight_away": 1, "plays": plays}), **options)


@pytest.fixture(params=["phone", "file"])
def arrive(request, table):
    """Brings plays home one way or the other, and returns the last."""

    def run(*plays):
        if request.param == "file":
            import_file(table, *plays)
        else:
            for play in plays:
                assert "play" in send(table, play)
        return table.group.plays.get(uid=plays[-1]["id"])

    return run


def next_week(play, **fields):
    return play | {"id": new_uid(), "date": "2025-03-08", **fields}


def counts():
    return [kind.objects.count() for kind in (Game, Scenario, Campaign)]


def rename(record, name):
    record.name = name
    record.save()


def test_plays_share_what_is_new_whether_by_its_id_or_its_name(play, arrive):
    respelt = {
        "scenarios": [named("DARK"), named("dark"), named("wet")],
        "campaign": named(" winter"),
        "expansions": [named("depths"), named("DEPTHS")],
    }
    arrive(play, next_week(play), next_week(play, date="2025-03-15", **respelt))
    assert [*map(facts_in_words, Play.objects.all())] == ["Dark | Wet | Winter | Depths"] * 3
    assert counts() == [2, 2, 1]


def test_what_the_journal_gained_meanwhile_is_used_without_a_question(table, play, arrive):
    game = table.play("Cave", {"Dev": 1}).game
    table.group.games.create(name="DEPTHS")
    Scenario.named("DARK", game)
    Campaign.named("WINTER", game)
    arrived = arrive(play | {"game": named("Cave", game)})
    assert (facts_in_words(arrived), counts()) == ("DARK | Wet | WINTER | DEPTHS", [2, 2, 1])


def test_renames_merges_and_deletions_are_followed(table, play, arrive):
    game = table.play("Cave", {"Dev": 1}).game
    depths, deep, bats = (table.group.games.create(name=n) for n in ("Depths", "Deep", "Bats"))
    dark, winter = Scenario.named("Dark", game), Campaign.named("Winter", game)
    pub, red = Place.named("Pub", game), Role.named("Red", game)
    play |= {"game": named("Cave", game), "place": named("Pub", pub)}
    play |= {"scenarios": [named("Dark", dark)], "campaign": named("Winter", winter)}
    play["expansions"] = [named(each.name, each) for each in (depths, deep, bats)]
    play["sides"][0]["seats"][0]["roles"] = [named("Red", red)]
    merging.merge_games(depths, deep)
    merging.merge_labels(dark, Scenario.named("Night", game))
    for record, name in ((winter, "Frost"), (pub, "Oak"), (red, "Rust"), (bats, "Moths")):
        rename(record, name)
    bats.discard()
    assert facts_in_words(arrive(play)) == "Oak | Night | Frost | Deep | Moths | Dev: Rust"
    assert (counts(), Game.objects.exclude(deleted_at=None).count()) == ([3, 1, 1], 0)


@pytest.mark.parametrize("first", [send, import_file])
def test_what_one_play_brought_is_found_by_the_next_after_a_rename(table, play, arrive, first):
    first(table, play)
    rename(Campaign.objects.get(), "Frost")
    rename(Game.find(table.group, "Depths"), "Deep")
    assert facts_in_words(arrive(next_week(play))) == "Dark | Wet | Frost | Deep"
    assert counts() == [2, 2, 1]


def test_undoing_the_import_takes_them_out(table, play):
    table.post("import_undo", import_file(table, play))
    assert counts() == [0, 0, 0]


def test_no_play_is_its_own_expansion(table, play, arrive):
    game, twin = table.play("Cave", {"Dev": 1}).game, table.group.games.create(name="Cavern")
    play |= {"game": named("Cave", game)}
    play["expansions"] = [play["game"], named("cave"), named("Cavern", twin)]
    merging.merge_games(twin, game)
    arrive(play)
    assert (Play.expansions.through.objects.count(), Game.objects.count()) == (0, 1)
    assert not import_file(table, play).outcome.changes_anything


def test_labels_go_with_a_game_that_was_changed_on_the_phone(table, play, arrive):
    send(table, play)
    arrived = arrive(next_week(play, game=named("Mine")))
    assert facts_in_words(arrived) == "Dark | Wet | Winter | Depths"
    assert {label.game.name for label in (arrived.campaign, *arrived.scenarios.all())} == {"Mine"}
    assert counts() == [3, 4, 2]


def test_labels_go_with_a_game_that_was_merged_at_home(table, play, arrive):
    send(table, play)
    mine = table.play("Mine", {"Dev": 1}).game
    winter = Campaign.named("Winter", mine)
    merging.merge_games(Game.find(table.group, "Cave"), mine)
    arrived = arrive(next_week(play))
    assert (arrived.game, arrived.campaign, counts()) == (mine, winter, [2, 2, 1])


def test_ids_of_another_journal_reach_nothing_of_it(table, play, arrive):
    theirs = Table("Outsider").play("Secret", {"Outsider": 1}).game
    play["scenarios"] = [named("Dark", Scenario.named("Hidden", theirs))]
    play["campaign"] = named("Winter", Campaign.named("Hush", theirs))
    play["expansions"] = [named("Depths", theirs)]
    arrived = arrive(play, next_week(play))
    assert (facts_in_words(arrived), counts()) == ("Dark | Winter | Depths", [3, 2, 2])
    assert arrived.expansions.get().group == arrived.campaign.group == table.group


@pytest.mark.parametrize(
    ("left_out", "expansion", "scores"),
    [
        ("pearls", "Depths", [5, 4]),
        ("pearls", "", [5, 4]),
        ("", "Bats", [15, 12]),
        (None, "", [15, 12]),
        (None, "Bats", [15, 12]),
    ],
)
def test_the_phones_cells_say_which_rows_count(play, arrive, left_out, expansion, scores):
    play["expansions"] = [named(expansion)] if expansion else []
    if left_out is not None:
        play["cells"]["pad:left_out"] = left_out
    arrived = arrive(play)
    assert (column(arrived, "score"), arrived.pad.texts()) == (scores, play["cells"])


def test_more_rows_can_be_left_out_than_another_cell_has_room_for(play, arrive):
    keys = [f"a-long-row-of-the-expansion-{number}" for number in range(35)]
    rows = [ROWS[0], *({"key": key, "label": key, "expansion": "Bats"} for key in keys)]
    play["sheet"] = Sheet(format=2, key="cave", name="Cave", rows=rows).as_data()
    play["cells"]["pad:left_out"] = " ".join(keys)
    assert len(arrive(play).pad.texts()["pad:left_out"]) > 1000


@pytest.mark.parametrize(
    ("fields", "why"),
    [
        ({"scenarios": [named("Dark")] * 101}, "scenarios” is longer than its limit of 100"),
        ({"expansions": [named("Bats")] * 101}, "expansions” is longer than its limit of 100"),
        ({"campaign": named("x" * 201)}, "campaign.name” is longer than its limit of 200"),
        ({"expansions": [named(" ")]}, "expansions.0.name” has a value that cannot be used"),
        ({"cells": {"pad:left_out": "gems"}}, "“gems” is not a choice on this pad"),
    ],
)
def test_what_is_past_a_limit_is_refused_either_way(table, play, fields, why):
    assert why in send(table, play | fields)["problem"]
    assert why in import_file(table, play | fields).outcome.left_out[0][1]
    assert counts() == [0, 0, 0]


def test_the_same_play_gains_them_unless_they_were_taken_off(table, play):
    same = send(table, play | {"scenarios": [], "campaign": None, "expansions": []})["play"]["uid"]
    Play.objects.all().mark_cleared("campaign")
    second = play | {"id": new_uid(), "expansions": [*play["expansions"], named("Bats")]}
    send(table, second, {second["id"]: send(table, second)["question"]["same"]})
    kept = Play.objects.kept().get()
    assert (kept.uid, facts_in_words(kept)) == (same, "Dark | Wet | Bats | Depths")


def test_the_same_play_under_its_expansions_name_does_not_gain_itself(table, play):
    depths = play["expansions"][0]
    same = send(table, play | {"game": depths, "expansions": []})["play"]["uid"]
    second = play | {"id": new_uid()}
    send(table, second, {second["id"]: same})
    assert facts_in_words(Play.objects.kept().get()) == "Dark | Wet | Winter"


@pytest.mark.parametrize(
    "correction",
    [
        {"scenarios": [named("Dark")]},
        {"campaign": named("Summer")},
        {"campaign": None},
        {"expansions": [named("Depths"), named("Bats")]},
        {"expansions": []},
    ],
)
def test_a_correction_made_after_saving_the_file_is_noticed(table, play, correction):
    import_file(table, play)
    assert send(table, play | correction)["question"]["about"] == "play"


def test_a_rename_at_home_is_no_correction(table, play):
    game = table.play("Cave", {"Dev": 1}).game
    winter = Campaign.named("Winter", game)
    play |= {"game": named("Cave", game), "campaign": named("Winter", winter)}
    play["expansions"].append(named("Cave"))
    import_file(table, play)
    rename(winter, "Frost")
    rename(Game.find(table.group, "Depths"), "Deep")
    assert send(table, play)["play"]["uid"] == play["id"]


def test_a_later_file_that_leaves_an_expansion_out_is_scored_without_it(table, play):
    import_file(table, play)
    play["cells"]["pad:left_out"] = "pearls"
    import_file(table, play | {"expansions": []}, choices=TAKE)
    corrected = fresh(Play.objects.get())
    assert (column(corrected, "score"), corrected.expansions.count()) == ([5, 4], 0)

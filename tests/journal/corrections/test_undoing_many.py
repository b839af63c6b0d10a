"""One Undo puts back whatever nobody has changed since."""

import pytest
from django.urls import reverse

from journal.corrections import merging, undoing
from journal.models import Change, Game, Night, Place, Play, Player
from scorepad.transfer.writing.undoing import undo as undo_import
from tests.helpers.forms import OpenForm
from tests.helpers.journal.bulk import changed, ids
from tests.helpers.journals import everything_in
from tests.helpers.log_forms import facts_in_words
from tests.helpers.tables import fresh, names
from tests.helpers.transfer.logs import bring
from tests.helpers.transfer.samples import many_plays


@pytest.fixture
def plays(table):
    Player.add(table.group, "Kit")
    table.group.games.create(name="Mosaic")
    return [
        table.play("Azul", {"Dev": 5, "Mara": 3}, on="2025-03-01"),
        table.play("Azul", {"Dev": 2, "?Ash": 7}, on="2025-03-02"),
    ]


def test_undo_leads_back_to_the_plays_that_were_asked_for(table, plays):
    table.play("Go", {"Dev": 1, "Mara": 2})
    page = changed(table, "keep-out", game="Azul", player="Mara").undo()
    assert "1 play of Azul." in page


def test_each_action_is_undone_exactly(table, plays):
    Night.objects.update(place="Home")
    for action, name in (("place", "Home"), ("campaign", "Winter"), ("add-expansion", "Mosaic")):
        changed(table, action, name=name, pick=ids(plays[0]))
    changed(table, "keep-out", pick=ids(plays[1]))
    Play.objects.filter(pk=plays[0].pk).update(tags=["Cup", "Final"])
    before = everything_in(table.group)
    for action, answers in (
        *((action, {"name": "Other"}) for action in ("place", "campaign", "scenario", "add-tag")),
        ("remove-tag", {"name": "Cup"}),
        *((action, {"name": "Mosaic"}) for action in ("add-expansion", "remove-expansion")),
        *((action, {}) for action in ("keep-out", "bring-back", "delete")),
        ("place", {"name": ""}),
        ("person", {"old": "Dev", "new": "Kit"}),
        ("person", {"guest": "Ash", "new": "Kit"}),
    ):
        preview = changed(table, action, **answers)
        assert everything_in(table.group) != before, action
        assert "Undone:" in preview.undo()
        assert everything_in(table.group) == before, action


def test_a_play_that_was_changed_since_is_left_and_a_second_undo_does_nothing(table, plays):
    preview = changed(table, "place", name="Club")
    changed(table, "place", name="Home", pick=ids(plays[0]))
    assert "1 play had been changed in the meantime" in preview.undo()
    assert [*map(facts_in_words, plays)] == ["Home", ""]
    changed(table, "place", name="Club")
    preview.undo()
    assert [*map(facts_in_words, plays)] == ["Club", "Club"]


def test_an_undo_that_can_put_nothing_back_is_kept_for_later(table, plays):
    first, second = changed(table, "place", name="Club"), changed(table, "place", name="Home")
    assert "Undo the later change first." in first.undo()
    second.undo()
    first.undo()
    assert [*map(facts_in_words, plays)] == ["", ""]


def test_an_old_place_that_was_merged_since_comes_back_as_the_one_that_was_kept(table, plays):
    changed(table, "place", name="Flat")
    preview = changed(table, "place", name="Club")
    merging.merge_labels(Place.objects.get(name="Flat"), table.group.places.create(name="Home"))
    preview.undo()
    assert [*map(facts_in_words, plays)] == ["Home", "Home"]


@pytest.mark.parametrize("kept", ["Flat", "Hall"])
def test_a_new_place_is_followed_through_a_merge_that_can_still_be_undone(table, plays, kept):
    Night.objects.update(place="Flat")
    changed(table, "place", name="Flat")
    preview = changed(table, "place", name="Club")
    merge = merging.merge_labels(Place.objects.get(name="Club"), Place.named(kept, plays[0].game))
    assert "Undone:" in preview.undo()
    undoing.undo(Change.objects.get(pk=merge.pk))
    assert [*map(facts_in_words, plays)] == ["Flat", "Flat"]
    assert [fresh(play).night.place for play in plays] == ["Flat", "Flat"]


def test_a_play_that_was_moved_by_hand_is_not_taken_for_a_merged_one(table, plays):
    preview = changed(table, "place", name="Club")
    changed(table, "place", name="Hall", pick=ids(plays[0]))
    merging.merge_labels(*(Place.objects.get(name=name) for name in ("Club", "Hall")))
    preview.undo()
    assert [*map(facts_in_words, plays)] == ["Hall", ""]


@pytest.mark.parametrize("kept", ["Dev", "Kat"])
def test_a_new_person_is_followed_through_a_merge_that_can_still_be_undone(table, plays, kept):
    preview = changed(table, "person", old="Dev", new="Kit")
    merge = merging.merge_players(*(Player.named(table.group, name) for name in ("Kit", kept)))
    assert "Undone:" in preview.undo()
    undoing.undo(Change.objects.get(pk=merge.pk))
    assert [*map(names, plays)] == [["Dev", "Mara"], ["Dev", "Ash"]]


def test_a_new_expansion_is_followed_through_a_merge(table, plays):
    changed(table, "add-expansion", name="Mosaic", pick=ids(plays[0]))
    preview = changed(table, "add-expansion", name="Mozaic")
    merging.merge_games(*(Game.find(table.group, name) for name in ("Mozaic", "Mosaic")))
    preview.undo()
    assert [*map(facts_in_words, plays)] == ["Mosaic", ""]


def test_a_night_gets_its_place_back_under_the_names_that_places_have_now(table, plays):
    Night.objects.update(place="Flat")
    changed(table, "place", name="Flat")
    preview = changed(table, "place", name="Clbu")
    for before, after in (("Clbu", "Club"), ("Flat", "Home")):
        place = Place.objects.get(name=before)
        OpenForm(table.client, reverse("place_edit", args=[place.uid]), "seen").send(name=after)
    assert [fresh(play).night.place for play in plays] == ["Club", "Club"]
    preview.undo()
    assert [*map(facts_in_words, plays)] == ["Home", "Home"]
    assert [fresh(play).night.place for play in plays] == ["Home", "Home"]


@pytest.mark.parametrize("action", ["place", "campaign"])
def test_an_old_name_comes_back_though_undoing_an_import_erased_it_as_unused(table, plays, action):
    changed(table, action, name="Old", pick=ids(plays[0]))
    preview = changed(table, action, name="New")
    undo_import(bring(table.group, many_plays(1)))
    assert "in the meantime" not in preview.undo()
    assert [*map(facts_in_words, plays)] == ["Old", ""]


def test_a_campaign_comes_back_in_its_plays_own_game_after_a_merge_was_undone(table, plays):
    other = table.play("Asul", {"Dev": 1})
    merge = merging.merge_games(other.game, plays[0].game)
    changed(table, "campaign", name="Winter")
    preview = changed(table, "campaign", name="")
    undoing.undo(merge)
    preview.undo()
    assert (fresh(other).campaign.name, fresh(other).campaign.game) == ("Winter", other.game)


def test_nobody_comes_back_to_a_play_that_they_sit_in_again(table, plays):
    preview = changed(table, "person", old="Dev", new="Kit")
    changed(table, "person", old="Mara", new="Dev")
    preview.undo()
    assert [*map(names, plays)] == [["Kit", "Dev"], ["Dev", "Ash"]]


def test_deleted_plays_come_back_with_their_game_and_a_night(table, plays):
    preview = changed(table, "delete")
    table.post("night_delete", plays[0].night)
    table.post("game_delete", plays[0].game)
    assert Game.objects.get(name="Azul").deleted_at
    preview.undo()
    assert Play.objects.kept().filter(night__deleted_at=None, game__deleted_at=None).count() == 2
    assert "Azul" in table.read("/stats/")


def test_a_play_that_was_restored_and_deleted_again_stays_deleted(table, plays):
    preview = changed(table, "delete")
    table.post("play_restore", plays[0])
    table.post("play_delete", plays[0])
    preview.undo()
    assert [*Play.objects.kept()] == [plays[1]]
    assert Change.objects.get().undone_at

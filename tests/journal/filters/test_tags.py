"""Plays, people and places take tags, and one chip finds the plays that any of them touch."""

from urllib.parse import urlencode

import pytest
from django.test import Client

from journal.corrections import merging, undoing
from journal.models import Group, Link, Place, Play, Player
from tests.helpers.forms import editing
from tests.helpers.journal.bulk import Preview, address_of, changed, ids
from tests.helpers.journal.history import links_in, listed_plays
from tests.helpers.markup import words
from tests.helpers.tables import fresh, side_key


@pytest.fixture
def plays(table):
    plays = [
        table.play("Azul", {"Dev": 5, "Mara": 5}, on="2025-03-01"),
        table.play("Azul", {"Dev": 2, "?Ash": ""}, on="2025-03-02"),
        table.play("Go", {"Kit": 1}, on="2025-03-03"),
        table.play("Azul", {"Dev": 1}, on="2025-03-04"),
        table.play("Azul", {"Dev": 3}, on="2025-03-05"),
    ]
    changed(table, "place", name="Pub", pick=ids(plays[1]))
    return plays


def tag(table, record, text):
    editing(table.client, f"{record._meta.model_name}_edit", record).send(tags=text)


def tags_of(record):
    return type(record)._base_manager.get(pk=record.pk).tags


def found(table, plays, *tags):
    listed = listed_plays(table.client, f"/plays/?{urlencode({'tag': tags}, doseq=True)}")
    return [index for index, play in enumerate(plays) if play.uid in listed]


def holders(table, plays):
    return Player.find(table.group, "Mara"), Place.objects.get(), plays[2].game, plays[3]


def test_a_play_has_its_own_tags_and_those_of_its_people_place_and_game(table, plays):
    assert found(table, plays, "none") == [0, 1, 2, 3, 4]
    for count, record in enumerate(holders(table, plays), 1):
        tag(table, record, f"Club, only {count}")
        assert found(table, plays, "CLUB") == [*range(count)]
    assert found(table, plays, "none") == [4]
    assert found(table, plays, "only 1", "only 4", "none") == [0, 3, 4]
    tag(table, Player.find(table.group, "Mara"), "")
    assert found(table, plays, "club") == [1, 2, 3]


def test_tags_are_offered_but_another_journals_are_unknown(table, plays):
    tag(table, Player.find(table.group, "Mara"), "Club")
    other = Player.add(Group.objects.create(), "Zed")
    Player.objects.filter(pk=other.pk).update(tags=["Clan"])
    offers = table.read("/history/offers/?q=cl")
    assert "Club" in offers
    assert "Clan" not in offers
    assert "No tag" in table.read("/history/offers/?q=no+tag")
    assert "Nothing has the tag “Clan”." in words(table.client.get("/plays/?tag=Clan"))


@pytest.mark.parametrize("text", ["<b>R&D</b>", "None"])
def test_each_page_links_its_tags_to_their_plays(table, plays, text):
    mara, pub, _game, play = holders(table, plays)
    for record in (mara, pub, play):
        tag(table, record, text)
        address = links_in(table.client.get(record.get_absolute_url()))[text]
    assert listed_plays(table.client, address) == [plays[n].uid for n in (3, 1, 0)]
    assert f"{text} tag 3 plays" in table.read(f"/history/offers/?{urlencode({'q': text})}")
    changed(table, "add-tag", name=text.lower())
    assert tags_of(plays[4]) == [text]


def test_a_guest_sees_no_tags(table):
    play = table.play("Azul", {"Dev": 1})
    tag(table, play, "Grudge")
    guest = Client()
    guest.post(Link.for_guests(play.night).path, {"side": side_key(play, 0)})
    page = guest.get(play.get_absolute_url())
    assert (page.status_code, "Grudge" in page.text) == (200, False)


def test_every_form_has_the_same_limits_and_keeps_what_another_device_saved(table, plays):
    for record in holders(table, plays):
        route = f"{record._meta.model_name}_edit"
        stale = editing(table.client, route, record)
        tag(table, record, ' Old  friends, OLD FRIENDS,, "Yes, please"')
        stale.send()
        for text in ("x" * 61, ", ".join(map(str, range(21)))):
            refused = editing(table.client, route, record).send(tags=text)
            assert "Give 20 tags at most, of up to 60 characters each." in words(refused)
        editing(table.client, route, record).send(tags=None)
        assert tags_of(record) == ["Old friends", "Yes, please"]


def test_undoing_a_places_tags_leads_back_to_it(table, plays):
    tag(table, pub := Place.objects.get(), "Cosy")
    assert table.post("change_undo", table.group.changes.first()).url == pub.get_absolute_url()
    assert tags_of(pub) == []


def test_a_merge_keeps_the_tags_of_both_and_its_undo_parts_them(table, plays):
    people = [Player.find(table.group, name) for name in ("Kit", "Mara")]
    places = [Place.objects.get(), table.group.places.create(name="Inn")]
    for merge, (one, into) in ((merging.merge_players, people), (merging.merge_labels, places)):
        tag(table, one, "club, Work")
        tag(table, into, "Émigrés, Club")
        change = merge(one, into)
        assert tags_of(into) == ["Émigrés", "Club", "Work"]
        undoing.undo(change)
        assert (tags_of(one), tags_of(into)) == (["club", "Work"], ["Émigrés", "Club"])


def test_a_tag_is_added_to_many_plays_that_lack_it_and_have_room(table, plays):
    tag(table, plays[0], "Cup")
    tag(table, plays[1], ", ".join(map(str, range(20))))
    preview = changed(table, "add-tag", name="cup")
    assert "3 plays will get the tag “Cup”." in preview.words
    assert "1 play will be skipped. There is nothing to change." in preview.words
    assert "1 play will be skipped. A play takes 20 tags at most." in preview.words
    assert found(table, plays, "Cup") == [0, 2, 3, 4]
    tag(table, plays[2], "Cup, Final")
    tag(table, plays[3], "Friendly")
    assert "1 play had been changed in the meantime" in preview.undo()
    assert [fresh(play).tags for play in plays[2:]] == [["Final"], ["Friendly"], []]


def test_a_tag_is_removed_only_from_plays_that_have_it_themselves(table, plays):
    tag(table, Player.find(table.group, "Mara"), "Cup")
    for play in plays[3:]:
        tag(table, play, "cup, Final")
    preview = changed(table, "remove-tag", name="Cup", tag="Cup")
    assert "1 play will be skipped. The tag “Cup” is not on the play itself." in preview.words
    tag(table, plays[4], "Rainy")
    preview.undo()
    assert [fresh(play).tags for play in plays[3:]] == [["cup", "Final"], ["Rainy", "cup"]]


@pytest.mark.parametrize(("action", "answers"), [("remove-tag", {"name": "Cup"}), ("delete", {})])
def test_the_list_still_opens_when_a_tag_has_lost_its_last_play(table, plays, action, answers):
    tag(table, plays[0], "Cup")
    preview = Preview(table, action, tag="Cup", **answers)
    assert "Nothing has the tag" not in preview.confirm()
    preview.undo()
    assert found(table, plays, "Cup") == [0]


@pytest.mark.parametrize("text", ["Cup, Final", ","])
def test_many_plays_take_one_tag_at_a_time(table, plays, text):
    assert "Give one tag at a time." in table.read(address_of("add-tag", name=text))
    assert not Play.objects.exclude(tags=[])

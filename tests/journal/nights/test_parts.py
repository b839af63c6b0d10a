import pytest
from django.test import Client
from django.urls import reverse

from journal.keepsakes.pictures import subjects
from journal.models import Link, Night, Place, Play
from tests.helpers.forms import editing
from tests.helpers.markup import words
from tests.helpers.tables import Table

OF_THE_NIGHT = ("Birthday", "Cake", "Uma")
OF_HOME = ("Home", "Skyjo", "Mara", "Whisky")


def put(play, name):
    place = Place.named(name, play.game) if name else None
    Play.objects.filter(pk=play.pk).update(place=place)
    play.place = place
    return play


def share_path(play):
    return reverse("night_part_share", args=[play.night.uid, play.place.uid])


@pytest.fixture
def club(table):
    return put(table.play("Azul", {"Dev": 2, "Kit": 1}), "Club")


@pytest.fixture
def home(table, club):
    play = put(table.play("Skyjo", {"Dev": 1, "Mara": 2}), "Home")
    editing(table.client, "play_edit", play).send(notes="Whisky")
    editing(table.client, "night_edit", play.night).send(
        title="Birthday", notes="Cake", newcomers="Uma"
    )
    return play


@pytest.fixture
def link(table, club, home):
    table.client.post(share_path(club), {"make": "recap"})
    return Link.objects.get(kind="recap")


def test_a_night_groups_its_plays_by_place(table, club, home):
    put(table.play("Go", {"Dev": 1}), "Club")
    table.play("Hive", {"Dev": 1})
    Play.objects.filter(game__name="Hive").update(place=None)
    page = table.read(club.night)
    order = ["Club", "Azul", "Go ", "Home", "Skyjo", "No place given", "Hive"]
    assert sorted(order, key=page.index) == order
    markup = table.client.get(club.night.get_absolute_url()).text
    assert share_path(club) in markup
    assert share_path(home) in markup


def test_a_night_at_one_place_has_no_parts(table, club):
    put(table.play("Go", {"Dev": 1}), "")
    assert "night-part" not in table.client.get(club.night.get_absolute_url()).text
    assert "· Club" in table.read(club.night)


def test_a_parts_link_shows_nothing_of_the_rest(table, club, home, link, client):
    for play in (club, home):
        table.add_photo(play)
    own, other = club.photos.get(), home.photos.get()
    page = client.get(link.path).text
    assert all(word in page for word in ("Azul", "Kit", "Club", own.uid))
    assert [word for word in (*OF_THE_NIGHT, *OF_HOME, other.uid) if word in page] == []
    content = subjects.of_night(client.get(link.path).context["part"], for_member=False)
    assert (content.photos, content.names) == ([own], {"Dev", "Kit"})
    assert [word for word in (*OF_THE_NIGHT, *OF_HOME) if word in content.as_text()] == []
    drawn = client.get(f"{link.path}picture.jpg").content
    assert drawn != client.get(f"{Link.for_recap(club.night).path}picture.jpg").content
    assert client.get(f"{link.path}{own.uid}/small/").status_code == 200
    assert client.get(f"{link.path}{other.uid}/small/").status_code == 404
    home.photos.update(play=None, night=home.night)
    assert client.get(f"{link.path}{other.uid}/small/").status_code == 404


def test_the_whole_nights_link_is_another_and_each_is_revoked_alone(table, club, link, client):
    table.client.post(share_path(club), {"make": "recap"})
    table.post("night_share", club.night, make="recap")
    whole = Link.objects.exclude(pk=link.pk).get(kind="recap")
    page = words(client.get(whole.path))
    assert all(word in page for word in ("Azul", *OF_THE_NIGHT, *OF_HOME))
    assert link.token not in table.client.get(reverse("night_share", args=[club.night.uid])).text
    table.post("night_share", club.night, revoke="recap")
    assert [*Link.objects.usable().filter(kind="recap")] == [link]
    whole = Link.for_recap(club.night)
    table.client.post(share_path(club), {"revoke": "recap"})
    assert [*Link.objects.usable().filter(kind="recap")] == [whole]


def test_a_part_that_its_plays_left_shows_nothing_and_can_be_revoked(table, club, link, client):
    path = share_path(club)
    put(club, "Home")
    assert client.get(link.path).status_code == 404
    assert client.get(f"{link.path}picture.jpg").status_code == 404
    assert path in table.client.get(table.group.get_absolute_url()).text
    assert link.token in table.client.get(path).text


def test_a_part_stays_a_part_when_the_other_is_deleted(table, home, link, client):
    table.post("play_delete", home)
    page = client.get(link.path).text
    assert "Azul" in page
    assert [word for word in OF_THE_NIGHT if word in page] == []


@pytest.mark.parametrize("names", [("Club", "Home"), ("Home", "Club")])
def test_merging_two_parts_revokes_their_links_until_it_is_undone(table, link, client, names):
    one, other = (Place.objects.get(name=name) for name in names)
    table.post("place_merge", one, other=other.uid)
    assert client.get(link.path).status_code == 404
    table.post("change_undo", table.group.changes.first())
    assert "Azul" in client.get(link.path).text
    assert "Skyjo" not in client.get(link.path).text


def test_a_link_follows_its_place_to_another_name(table, club, link, client):
    table.post("place_merge", club.place, other=Place.named("Hall", club.game).uid)
    assert "· Hall" in words(client.get(link.path))
    assert link.token in table.client.get(share_path(club)).text
    editing(table.client, "night_edit", club.night).send(place="Pub")
    assert "· Pub" in words(client.get(link.path))
    editing(table.client, "night_edit", club.night).send(place="Home")
    assert client.get(link.path).status_code == 404


def test_a_link_goes_with_its_place(club, link, client):
    place = club.place
    put(club, "")
    place.delete()
    assert client.get(link.path).status_code == 404


def test_a_guest_gets_the_pictures_of_that_nights_parts_only(table, club, home):
    guest, night = Client(), Night.objects.get()
    guest.post(Link.for_guests(night).path)
    path = reverse("night_part_picture", args=[night.uid, club.place.uid])
    assert path in guest.get(night.get_absolute_url()).text
    elsewhere = Place.named("Elsewhere", club.game)
    assert guest.get(path.replace(club.place.uid, elsewhere.uid)).status_code == 404
    foreign = Place.named_within("Theirs", group_id=Table("Other").group.pk)
    assert table.client.get(path.replace(club.place.uid, foreign.uid)).status_code == 404

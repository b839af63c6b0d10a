"""A kept view's link shows its plays and their figures, and nothing else."""

import re

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from journal.models import Link, Night, Photo, Play, User
from tests.helpers.forms import OpenForm, editing
from tests.helpers.journal.stored_filters import keep
from tests.helpers.markup import words
from tests.helpers.shelf.shelves import played
from tests.helpers.transfer.logs import bring

EVERYTHING = {"shows_notes": "on", "shows_photos": "on"}


def evening(table, on, *games):
    """A night whose every note and caption says what it belongs to."""
    for game in games:
        rival = "Secret friend" if game == "Secret" else "Mara"
        play = table.play(game, {"Dev": 2, rival: 1}, on=on)
        Play.objects.filter(pk=play.pk).update(notes=f"Note-of-{game}")
        table.add_photo(play)
        play.photos.update(caption=f"Photo-of-{game}")
    label = "-".join(games)
    Night.objects.filter(pk=play.night_id).update(title=f"Title-{label}", notes=f"Night-{label}")
    photo = play.photos.get()
    photo.pk, photo.uid, photo.play, photo.night = None, f"of{play.night_id}", None, play.night
    photo.caption = f"Table-{label}"
    photo.save()


@pytest.fixture
def view(table):
    evening(table, "2025-03-01", "Azul")
    evening(table, "2025-03-02", "Go", "Secret")
    evening(table, "2025-03-03", "Secret")
    table.group.name = "Secret journal"
    table.group.save()
    return keep(table.group, "without=Secret friend")


def share(table, view, **choices):
    table.post("view_share", view, make="", **choices)
    return view.links.usable().get()


def everything_behind(link, client=None, query=""):
    paths = [link.path, f"{link.path}plays/", f"{link.path}?all=board", f"{link.path}?all=games"]
    responses = [(client or Client()).get(f"{p}{'&' if '?' in p else '?'}{query}") for p in paths]
    assert {response.status_code for response in responses} == {200}
    return " ".join(response.text for response in responses)


def photos_behind(link):
    def is_sent(photo):
        address = reverse("view_photo", args=[link.token, photo.uid, "small"])
        return Client().get(address).status_code == 200

    return {photo.caption for photo in Photo.objects.all() if is_sent(photo)}


def test_a_link_shows_the_plays_and_figures_as_they_are_now(table, view):
    link = share(table, view)
    page = words(Client().get(link.path))
    assert "Thursdays 2 plays 2 nights 2 games" in page
    assert "Dev won 2 of 2" in page
    played(table, "Hive", "Kit Dev")
    table.post("play_delete", Play.objects.get(game__name="Go"))
    assert re.findall("Hive|Go|Azul", words(Client().get(f"{link.path}plays/"))) == ["Hive", "Azul"]


def test_plays_outside_the_view_change_nothing_on_its_pages(table, view):
    link = share(table, view, **EVERYTHING)
    before = everything_behind(link)
    for game, on in (("Azul", "2024-01-01"), ("Go", "2025-03-02"), ("Hive", "2026-01-01")):
        table.play(game, {"Mara": 99, "Dev": 1, "Secret friend": 5}, on=on)
    assert everything_behind(link) == before
    assert "Secret" not in before


@pytest.mark.parametrize(
    ("choices", "texts"),
    [
        ({}, set()),
        ({"shows_notes": "on"}, {"Note-of-Azul", "Note-of-Go", "Title-Azul", "Night-Azul"}),
        ({"shows_photos": "on"}, {"Photo-of-Azul", "Photo-of-Go", "Table-Azul"}),
    ],
)
def test_notes_and_photos_show_if_chosen_and_a_nights_only_if_it_is_whole(
    table, view, choices, texts
):
    link = share(table, view, **choices)
    shown = re.findall(r"(?:Note-of|Photo-of|Title|Night|Table)-[\w-]+", everything_behind(link))
    assert set(shown) == texts
    assert photos_behind(link) == (texts if "shows_photos" in choices else set())


def test_a_deleted_photo_and_a_night_with_a_game_under_way_are_not_shown(table, view):
    link = share(table, view, **EVERYTHING)
    Photo.objects.filter(caption="Photo-of-Go").update(deleted_at=timezone.now())
    table.start("Secret", ["Dev"]).move_to(Night.objects.get(date="2025-03-01"))
    assert photos_behind(link) == {"Photo-of-Azul"}
    assert not re.search("Secret|Night-|Table-|Photo-of-Go", everything_behind(link))


def test_the_words_that_a_view_looks_for_stay_hidden(table, view):
    link = share(table, keep(table.group, "q=Night-Go-Secret&game=Go"))
    markup = everything_behind(link)
    assert ("<strong>1</strong> play" in markup, "Secret" in markup) == (True, False)


@pytest.mark.parametrize("query", ["game=Secret", "q=Note-of-Go", "without=Dev", "start=soon"])
def test_a_filter_in_the_address_changes_nothing(table, view, query):
    link = share(table, view)
    for path in (link.path, f"{link.path}plays/"):
        assert words(Client().get(f"{path}?{query}")) == words(Client().get(path))


def test_its_pages_lead_only_to_each_other_and_are_private(table, view):
    link = share(table, view, **EVERYTHING)
    markup = re.sub(r"<a [^>]* hidden>", "", everything_behind(link))
    addresses = re.findall(r'(?:href|src|action|hx-get|data-large)="(/(?!static)[^"]*)"', markup)
    assert {each for each in addresses if not each.startswith(link.path)} == {reverse("manifest")}
    assert 'class="tabs"' not in everything_behind(link, table.client)
    response, recap = (
        Client().get(each.path) for each in (link, Link.for_recap(Night.objects.last()))
    )
    for header in ("X-Robots-Tag", "Cache-Control", "Referrer-Policy", "Content-Security-Policy"):
        assert response[header] == recap[header]


def test_a_long_list_comes_in_pages_and_gives_a_nights_notes_once(table):
    rows = "".join(f"2025-03-01,Go,{score},0\n" for score in range(1, 31))
    bring(table.group, f"date,game,Dev,Mara\n{rows}")
    Night.objects.update(notes="Marathon")
    plays = f"{share(table, keep(table.group, 'game=Go'), **EVERYTHING).path}plays/"
    first = Client().get(plays).text
    rest = Client().get(plays + re.search(r'href="(\?after=\d+)"', first)[1]).text
    assert [(page.count("play-card"), "Marathon" in page) for page in (first, rest)] == [
        (24, True),
        (6, False),
    ]
    assert "?after" not in rest


def test_a_view_has_one_link_which_is_listed_changed_and_revoked(table, view):
    link = share(table, view)
    assert share(table, view) == link
    assert "Links to views" in table.read(table.group)
    one, other = (OpenForm(table.client, view.get_absolute_url(), "revoke") for _ in range(2))
    one.send(shows_notes="on")
    other.send(shows_photos="on")
    assert view.links.values_list("shows_notes", "shows_photos").get() == (True, True)
    one.send(revoke="")
    other.send(shows_notes="on")
    assert "has been revoked since" in table.read(view)
    assert (Client().get(link.path).status_code, view.links.usable().count()) == (404, 0)
    assert "Links to views" not in table.read(table.group)
    assert share(table, view).token != link.token


def test_a_link_ends_with_its_view_its_journal_or_its_makers_removal(table, view):
    editing(table.admit("Kit"), "view", view, "make").send(make="")
    link = view.links.get()

    def works():
        return Client().get(link.path).status_code == 200

    for record in (view, table.group):
        record.discard()
        assert not works()
        record.restore()
        assert works()
    departure = User.objects.get(username="Kit").memberships.get().remove()
    assert not works()
    departure.undo()
    assert works()


def test_undoing_a_removal_does_not_bring_back_a_link_that_was_replaced(table, view):
    editing(table.admit("Kit"), "view", view, "make").send(make="", **EVERYTHING)
    departure = User.objects.get(username="Kit").memberships.get().remove()
    link = share(table, view)
    departure.undo()
    assert list(view.links.usable()) == [link]


def test_its_totals_are_those_of_its_list_with_plays_that_are_kept_out_of_the_stats(table, view):
    Play.objects.filter(game__name="Go").update(in_stats=False)
    table.group.revise()
    page = words(Client().get(share(table, view).path))
    assert "2 plays 2 nights 2 games" in page
    assert "kept out of the stats" in page
    assert "Dev won 1 of 1" in page

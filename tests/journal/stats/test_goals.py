"""Challenges and seasons."""

import io
import json
import re
from zipfile import ZipFile

import pytest

from journal.goals.challenges import progress_of
from journal.goals.seasons import table_of
from journal.models import Challenge, Copy, Game, Group, Player, Season
from journal.stats.history.cache import history_of
from tests.helpers.forms import OpenForm, editing
from tests.helpers.journal.history import listed_plays
from tests.helpers.journal.stored_filters import conditions_in
from tests.helpers.markup import words
from tests.helpers.shelf.shelves import days_on, played, shelve
from tests.helpers.transfer.logs import archived, bring


def add(table, noun, **fields):
    period = {"starts_on": days_on(table, -30), "ends_on": days_on(table, 30)}
    form = OpenForm(table.client, f"/{noun}s/new/", "starts_on")
    return form.send(**{"name": "Spring", **period, **fields})


@pytest.fixture
def games(table):
    for name in ("Azul", "Hive", "Root"):
        shelve(table, name)
    for game, people, days_ago in (
        ("Azul", "Dev Mara", 31),
        *[("Azul", "Dev Mara", 30)] * 3,
        ("Hive", "Dev Kit", 5),
        ("Go", "Mara Kit", 4),
    ):
        played(table, game, people, days_ago)
    return dict(table.group.games.values_list("name", "uid"))


@pytest.mark.parametrize(
    ("rule", "progress"),
    [
        ({"kind": "games", "game_count": 2, "play_count": 2}, "3 of 4"),
        ({"kind": "games", "game_count": "", "play_count": 2, "games": "Hive Root"}, "1 of 4"),
        ({"kind": "games", "game_count": 5, "play_count": 2, "player": "Kit"}, "2 of 10"),
        ({"kind": "plays", "total": 20}, "5 of 20"),
        ({"kind": "plays", "total": 4}, "🏆 4 of 4"),
        ({"kind": "new", "game_count": 5}, "2 of 5"),
        ({"kind": "new", "game_count": 5, "player": "Mara"}, "1 of 5"),
        ({"kind": "unplayed"}, "1 of 2"),
    ],
)
def test_a_challenge_counts_by_its_rule_within_its_period(table, games, rule, progress):
    listed = [games[name] for name in rule.get("games", "").split()]
    assert f" {progress} " in table.read(add(table, "challenge", **rule | {"games": listed}).url)


def test_a_result_says_when_it_moved_a_challenge(table):
    add(table, "challenge", kind="games", game_count=2, play_count=1)
    first, again, last = (played(table, game) for game in ("Azul", "Azul", "Hive"))
    assert "Spring moves on to 1 of 2." in table.read(first)
    assert "Spring" not in table.read(again)
    assert "That completes Spring." in table.read(last)
    table.post("play_delete", first)
    assert "Spring moves on to 1 of 2." in table.read(again)
    table.post("challenge_delete", table.group.challenges.get())
    assert "Spring moves" not in table.read(again)


@pytest.mark.parametrize(
    ("fields", "problem"),
    [
        ({"game_count": ""}, "This kind of challenge needs this number."),
        ({"play_count": 10**9}, "less than or equal to 10000"),
        ({"ends_on": "2001-01-01"}, "This is before the first date."),
    ],
)
def test_a_challenge_that_makes_no_sense_is_refused(table, fields, problem):
    assert problem in words(add(table, "challenge", **fields))
    assert not table.group.challenges.exists()


def points(table):
    rows = table_of(Season.objects.get(), history_of(table.group))
    return [(row.rank, row.player.name, row.points) for row in rows]


@pytest.mark.parametrize(
    ("scores", "expected"),
    [
        ({"A": 2, "B": 1}, [(1, "A", 10), (2, "B", 0)]),
        ({"A": 3, "B": 2, "C": 1}, [(1, "A", 10), (2, "B", 5), (3, "C", 0)]),
        ({"A": 3, "B": 3, "C": 1}, [(1, "A", 7.5), (1, "B", 7.5), (3, "C", 0)]),
        ({"?": 9, "A": 3, "B": 1}, [(1, "A", 5), (2, "B", 0)]),
        ({"A+B": 3, "C": 1}, [(1, "A", 10), (1, "B", 10), (3, "C", 0)]),
        ({"A": 3}, []),
    ],
)
def test_a_play_is_worth_five_points_a_head_at_any_table(table, scores, expected):
    add(table, "season")
    table.play("Azul", scores)
    assert points(table) == expected


def test_a_season_counts_its_games_and_dates_and_its_champion_stays_on_record(table, games):
    page = add(table, "season", games=[games["Azul"], games["Go"]]).url
    assert points(table) == [(1, "Dev", 30), (2, "Mara", 10), (3, "Kit", 0)]
    dev = Player.find(table.group, "Dev")
    assert ("Dev leads." in table.read(page), "Spring" in table.read(dev)) == (True, False)
    Season.objects.update(ends_on=days_on(table, -1))
    for _ in range(4):
        played(table, "Azul", "Mara Dev")
    assert "🏆 Dev is the champion." in table.read(page)
    assert "Spring" in table.read(dev)


def test_a_challenge_is_named_after_its_rule_and_back_and_save_makes_no_second(table):
    for _ in range(2):
        add(table, "challenge", name="", kind="new", game_count=5)
    assert [str(each) for each in table.group.challenges.all()] == ["5 new games"]


@pytest.mark.parametrize(
    ("rule", "name"),
    [
        ({"kind": "games", "game_count": 10, "play_count": 3}, "3×3"),
        ({"kind": "games", "game_count": 2, "play_count": 3}, "2×3"),
        ({"kind": "new", "game_count": 10}, "Games that are new to us"),
    ],
)
def test_an_automatic_name_asks_for_no_more_games_than_are_listed(table, games, rule, name):
    add(table, "challenge", name="", games=[games[n] for n in ("Azul", "Hive", "Root")], **rule)
    assert str(Challenge.objects.get()) == name


@pytest.mark.parametrize(("typed", "name"), [("", "50 plays"), ("10×10", "10×10")])
def test_only_an_automatic_name_follows_the_rule_here_and_in_an_archive(table, typed, name):
    add(table, "challenge", name=typed)
    bring(other := Group.objects.create(), archived(table.group))
    other.admit(table.owner)
    for challenge in Challenge.objects.all():
        editing(table.client, "challenge_edit", challenge).send(kind="plays", total=50)
    assert [str(each) for each in Challenge.objects.all()] == [name, name]


def test_a_deleted_challenge_is_found_by_its_automatic_name(table):
    add(table, "challenge", name="", kind="plays", total=50)
    table.post("challenge_delete", Challenge.objects.get())
    table.read("/")
    assert "50 plays" in table.read("/deleted/?q=50")


def test_an_older_archives_automatic_names_follow_their_rules(table):
    year = {"starts_on": "2025-01-01", "ends_on": "2025-12-31", "kind": "games", "game_count": 3}
    names = ("10×3", "100 Partien", "Our 10×3")
    challenges = [{"id": name, "name": name, "play_count": 3, **year} for name in names]
    journal = {"format": 2, "games": [{"id": "go", "name": "Go"}], "challenges": challenges}
    with ZipFile(file := io.BytesIO(), "w") as contents:
        contents.writestr("journal.json", json.dumps(journal))
    bring(table.group, file.getvalue())
    assert [str(each) for each in Challenge.objects.all()] == ["3×3", "3×3", "Our 10×3"]


def test_a_deleted_game_leaves_its_goals_until_it_is_restored(table, games):
    typo = shelve(table, "Asul", None)
    listed = [games["Azul"], typo.uid]
    challenge = add(table, "challenge", name="", play_count=1, games=listed).url
    season = add(table, "season", games=listed).url
    table.post("game_delete", typo)
    table.read("/")
    for page in (challenge, season):
        assert "Asul" not in table.read(page) + table.read(f"{page}edit/")
        OpenForm(table.client, f"{page}edit/", "starts_on").send(ends_on=days_on(table, 9))
    assert "1×1 Play one game. 🏆 1 of 1" in table.read(challenge)
    table.post("game_restore", typo)
    assert "2×1 Play 2 games. 1 of 2" in table.read(challenge)
    assert "Azul and Asul count." in table.read(season)


def test_a_goal_whose_only_game_is_deleted_does_not_count_every_game(table, games):
    typo = shelve(table, "Asul", None)
    challenge = add(table, "challenge", games=[typo.uid]).url
    season = add(table, "season", games=[typo.uid]).url
    table.post("game_delete", typo)
    assert "No game fits this challenge" in table.read(challenge)
    assert "Its games have been deleted. No contest" in table.read(season)


def lines(challenge):
    progress = progress_of(Challenge.objects.get(pk=challenge.pk), history_of(challenge.group))
    return [(game.name, plays) for game, plays in progress.lines]


def roots_copy():
    return Copy.objects.get(game__name="Root")


SHELF_CHANGES = {
    "bought": lambda t: OpenForm(t.client, "/games/new/", "names").send(names="Oath"),
    "imported": lambda t: bring(t.group, "game,bgg_id,status,owner\nOath,,owned,Dev\n"),
    "sold": lambda t: editing(t.client, "copy_edit", roots_copy()).send(status="had"),
    "given": lambda t: editing(t.client, "copy_edit", roots_copy()).send(player="Mara"),
    "taken off": lambda t: t.post("copy_delete", roots_copy()),
}


@pytest.mark.parametrize("change", SHELF_CHANGES)
def test_only_a_running_challenge_follows_the_shelf(table, games, change):
    for last_day in (-1, 0):
        add(table, "challenge", kind="unplayed", player="Dev", ends_on=days_on(table, last_day))
    running, ended = Challenge.objects.all()
    SHELF_CHANGES[change](table)
    assert lines(ended) == [("Hive", 1), ("Root", 0)] != lines(running)


def test_an_ended_challenge_keeps_its_shelf_until_it_runs_again(table, games):
    add(table, "challenge", kind="unplayed", ends_on=days_on(table, -1))
    ended = Challenge.objects.get()
    for change in ("sold", "bought"):
        SHELF_CHANGES[change](table)
    played(table, "Go").expansions.add(Game.objects.get(name="Root"))
    editing(table.client, "challenge_edit", ended).send(name="Winter")
    bring(other := Group.objects.create(), archived(table.group))
    assert lines(ended) == lines(other.challenges.get()) == [("Hive", 1), ("Root", 0)]
    editing(table.client, "challenge_edit", ended).send(ends_on=days_on(table, 5))
    assert lines(ended) == [("Hive", 1), ("Oath", 0)]


@pytest.fixture
def places(table, games):
    """Azul and Go were played at the Crown."""
    crown = table.group.places.create(name="Crown")
    table.group.plays.exclude(game__name="Hive").update(place=crown)
    table.group.revise()


@pytest.mark.parametrize(
    ("rule", "progress"),
    [
        ({"kind": "plays", "total": 9, "places": "Crown"}, "4 of 9"),
        ({"kind": "plays", "total": 9, "player": ["Mara", "Kit"]}, "1 of 9"),
        ({"kind": "plays", "total": 9, "player": "Kit", "places": "Crown"}, "1 of 9"),
        ({"kind": "new", "game_count": 5, "places": "Crown"}, "1 of 5"),
        ({"kind": "unplayed", "player": ["Dev", "Kit"]}, "1 of 3"),
    ],
)
def test_a_challenge_keeps_to_its_people_and_places(table, places, rule, progress):
    assert f" {progress} " in table.read(add(table, "challenge", **rule).url)


def test_a_season_keeps_to_its_people_and_places(table, places):
    page = add(table, "season", player="Kit", places="Crown").url
    assert points(table) == [(1, "Mara", 10), (2, "Kit", 0)]
    assert "With Kit · Crown ·" in table.read(page)


def test_a_goal_takes_any_filter_from_its_address_and_an_edit_drops_only_what_is_unticked(
    table, places
):
    address = "/seasons/new/?place=Crown&place=none&without=Kit&player=Dev&only=yes&end=2999-01-01"
    OpenForm(table.client, address, "starts_on").send(name="Spring")
    season = Season.objects.get()
    others = ["place=none", "without=Kit", "only=yes"]
    assert conditions_in(season) == ["player=Dev", "place=Crown", *others]
    assert season.ends_on.year == 2999
    one, other = (editing(table.client, "season_edit", season) for _ in range(2))
    one.send(others=one.values["others"][1:], player=None)
    other.send(games=[Game.find(table.group, "Go").uid])
    assert conditions_in(season) == ["place=Crown", "without=Kit", "game=Go"]


def test_saving_a_goal_whose_only_game_is_deleted_does_not_make_it_count_every_game(table, games):
    typo = shelve(table, "Asul", None)
    add(table, "season", games=[typo.uid])
    table.post("game_delete", typo)
    editing(table.client, "season_edit", Season.objects.get()).send(name="Summer")
    assert points(table) == []


@pytest.mark.parametrize(
    ("noun", "rule", "lengths"),
    [
        ("challenge", {"kind": "games", "game_count": 2, "play_count": 2}, [3, 2, 1]),
        ("challenge", {"kind": "plays", "total": 4}, [4, 3, 1, 1]),
        ("challenge", {"kind": "new", "game_count": 5}, [2, 1, 1]),
        ("season", {"places": "Crown"}, [3, 4, 1]),
    ],
)
def test_each_count_of_a_goal_leads_to_the_plays_that_it_counted(
    table, places, noun, rule, lengths
):
    page = add(table, noun, **rule).url
    addresses = re.findall(f'href="({page}plays/[^"]*)"', table.client.get(page).text)
    assert [len(listed_plays(table.client, address)) for address in addresses] == lengths


def test_a_form_that_was_open_while_its_only_game_was_deleted_keeps_that_game(table, games):
    typo = shelve(table, "Asul", None)
    add(table, "season", games=[typo.uid])
    form = editing(table.client, "season_edit", Season.objects.get())
    table.post("game_delete", typo)
    form.send(name="Summer")
    assert (Season.objects.get().name, points(table)) == ("Summer", [])

"""A filter that cannot be read says why. It never gives an empty or a whole list."""

import pytest
from django.core.management import CommandError, call_command

from journal.corrections.merging import merge_players
from journal.models import Game, Player
from tests.helpers.journal.history import links_in, listed_plays
from tests.helpers.tables import Table


@pytest.fixture
def play(table):
    table.play("Go", {"Dev": 1, "Kit": 2})
    return table.play("Azul", {"Dev": 1, "Tomás": 2})


@pytest.mark.parametrize(
    ("query", "problem"),
    [
        ("game=Azull", "There is no game “Azull” in this journal."),
        ("game=none", "There is no game “none”"),
        ("winner=Nobody", "There is no player “Nobody”"),
        ("place=Inn", "There is no place “Inn”"),
        ("tag=Heavy", "Nothing has the tag “Heavy”."),
        ("players=two", "“two” is not a number of players"),
        ("players=0", "“0” is not a number of players"),
        ("start=2026-02-30", "year-month-day"),
        ("start=2026-02-03&end=2026-02-02", "The last date is before the first."),
        ("mode=teams", "It takes competitive, coop or solo."),
        ("ahead=Dev", "two people with a slash between them"),
        ("level=Dev/Nobody", "There is no player “Nobody”"),
        ("role_of=Dev", "a role and a person with a slash between them"),
        ("role_of=Cats/Dev", "There is no role “Cats”"),
        ("turn=0", "“0” is not a place in the turn order"),
        ("between=2026-03-03/2026-03-09", "two plays by date and position"),
        ("between=2026-02-30.1/2026-03-09.1", "two plays by date and position"),
        ("between=2026-03-03.2/2026-03-03.1", "The last play is before the first."),
        ("row=oak", "No score sheet here has a row “oak”."),
        ("only=yes", "needs at least one “player”"),
        ("gmae=Azul", "A filter has no “gmae”."),
        ("game=Az%00ul", "cannot hold the character NUL"),
        ("q=a%00", "cannot hold the character NUL"),
        pytest.param("q=" + "a" * 201, "at most 200 characters", id="a long value"),
        pytest.param("&".join(["players=2"] * 51), "at most 50 conditions", id="many conditions"),
    ],
)
def test_the_page_the_download_and_the_command_name_the_fault(table, play, query, problem):
    for path in ("/plays/", "/export/csv/"):
        assert problem in table.refusal(f"{path}?{query}")
    with pytest.raises(CommandError, match=problem):
        call_command("export_plays", "--filter", query)


def test_going_on_leaves_out_only_the_faulty_part(table, play):
    refusal = table.client.get("/plays/?game=Azul&game=Azull&player=Dev")
    assert links_in(refusal)["Go on without it"] == "/plays/?game=Azul&player=Dev"


@pytest.mark.parametrize(
    "query", ["player=+TOMÁS+", "game=azul&place=&q=", "winner=Tomás&without=kit"]
)
def test_a_name_may_be_typed_as_people_type_it(table, play, query):
    assert listed_plays(table.client, f"/plays/?{query}") == [play.uid]


def test_namesakes_need_an_id(table, play):
    first, second = Player.find(table.group, "Tomás"), Player.add(table.group, "Tomás")
    assert f"{first.uid} or {second.uid}" in table.refusal("/plays/?player=Tomás")
    assert listed_plays(table.client, f"/plays/?player={first.uid}") == [play.uid]


def test_a_merged_player_stands_for_the_survivor(table, play):
    tomas, kit = (Player.find(table.group, name) for name in ("Tomás", "Kit"))
    merge_players(tomas, kit)
    for text in (tomas.uid, "Tomás", "Kit"):
        assert len(listed_plays(table.client, f"/plays/?player={text}")) == 2


def test_a_deleted_game_and_another_journals_are_unknown(table, play):
    theirs = Table("Ann").play("Secret", {"Ann": 1}).game
    deleted = Game.objects.create(group=table.group, name="Gone")
    deleted.discard()
    for text in (theirs.uid, "Secret", deleted.uid, "Gone"):
        assert f"There is no game “{text}”" in table.refusal(f"/plays/?game={text}")


def test_an_archive_takes_no_filter(table, play):
    assert "Only a file of plays" in table.refusal("/export/archive/?game=Azul")
    with pytest.raises(CommandError, match="takes no --filter"):
        call_command("export_plays", "--format", "archive", "--filter", "game=Azul")


@pytest.mark.parametrize(
    ("query", "problem"),
    [
        ("game=", "no value"),
        ("", "no value"),
        ("journal=x", "another journal"),
        ("game=\udcff", "no game"),
    ],
)
def test_the_command_does_not_take_a_slip_for_every_play(table, play, query, problem):
    with pytest.raises(CommandError, match=problem):
        call_command("export_plays", "--filter", query)

"""Reading through the API, and the errors that any of its addresses can give."""

import json
from unittest import mock

import pytest
from django.core.management import call_command
from django.db import OperationalError, connection
from django.test.utils import CaptureQueriesContext

from journal.models import Play
from tests.helpers.api import Program, fault, side
from tests.helpers.paths import ROOT
from tests.helpers.servers import succeed


def pages_of(program, path):
    while path:
        page = program.get(path)
        yield page["results"]
        path = page["next"]


def test_pages_hold_each_play_once_while_plays_come_and_go(program):
    def log(time):
        return program.logged([side("Dev")], date="2025-03-01", time=time)["id"]

    ids = [log(f"2{hour}:00") for hour in range(4)] + [program.logged([side("Dev")])["id"]]
    pages = pages_of(program, "/api/plays/?limit=2&player=Dev")
    first = next(pages)
    earliest = log("18:00")  # It moves every other play of that night along.
    program.logged([side("Dev")])
    second = next(pages)
    program.client.delete(f"/api/plays/{second[-1]['id']}/")
    found = [play["id"] for page in (first, second, *pages) for play in page]
    assert found == [*ids[::-1], earliest]


def test_a_real_journal_is_read_whole_in_a_few_queries(sample_owner):
    group = sample_owner.memberships.first().group
    program = Program(mock.Mock(group=group, owner=sample_owner), can_write=False)
    plays = [play for page in pages_of(program, "/api/plays/?limit=200") for play in page]
    stored = group.plays.finished().newest_first()
    assert [play["id"] for play in plays] == [play.uid for play in stored]
    nights = [night for page in pages_of(program, "/api/nights/?limit=30") for night in page]
    assert [uid for night in nights for uid in night["plays"][::-1]] == [p["id"] for p in plays]
    for path in ("plays/?limit=200", "nights/?limit=200", "games/", "players/", "figures/"):
        with CaptureQueriesContext(connection) as queries:
            program.get(f"/api/{path}")
        assert len(queries) <= 15, path


def test_figures_count_what_the_filter_finds(program, table):
    for scores in ({"Dev": 2, "Mara": 1}, {"Dev": 2, "Mara": 3}, {"Dev": 5, "Mara": 3}):
        table.play("Go", scores)
    table.play("Azul", {"Dev": 0, "Mara": 1})
    figures = program.get("/api/figures/?game=Go")
    assert (figures["plays"], figures["nights"]) == (3, 1)
    assert [
        (each["name"], each["wins"], each["win_percent"], each["expected_wins"])
        for each in figures["players"]
    ] == [("Dev", 2, 67, "1.5"), ("Mara", 1, 33, "1.5")]
    assert [game["name"] for game in program.get("/api/games/")["results"]] == ["Azul", "Go"]
    assert [each["name"] for each in program.get("/api/players/")["results"]] == ["Dev", "Mara"]


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("plays/?start=soon", (400, "start")),
        ("nights/?palyer=Dev", (400, "palyer")),
        ("figures/?only=yes", (400, "only")),
        ("games/?player=Dev", (400, "player")),
        ("plays/?limit=201", (422, "limit")),
        ("plays/?before=2025-13-01.1.a", (422, "before")),
        ("plays/?before=x", (422, "before")),
        ("plays", (404, "path")),
        ("plays/nothing/", (404, "id")),
        ("arboretum/score/", (405, "method")),
        ("", (404, "path")),
        ("docs", (404, "path")),
    ],
)
def test_a_bad_address_gets_json_that_names_the_cause(program, path, expected):
    assert fault(program.client.get(f"/api/{path}")) == expected


def test_the_api_is_not_loaded_until_it_is_asked_for(tmp_path):
    code = "import sys, scorepad.config.urls; print('ninja' in sys.modules)"
    assert succeed(tmp_path, "shell", "--no-imports", "-c", code) == "False\n"


def test_a_bad_body_gets_json_that_names_the_cause(program):
    assert fault(program.post("/api/plays/", "{")) == (400, "body")
    assert fault(program.post("/api/plays/", "[" * 100_000)) == (400, "body")
    assert fault(program.post("/api/plays/", "[]")) == (422, "body")
    assert fault(program.post("/api/plays/", " " * 500_001)) == (413, "body")
    assert fault(program.client.post("/api/plays/", "x", "multipart/form-data")) == (400, None)


def test_a_database_that_is_down_is_reported_as_json(program):
    program.client.raise_request_exception = False
    with mock.patch.object(Play.objects, "finished", side_effect=OperationalError):
        assert fault(program.client.get("/api/plays/")) == (503, None)


def test_arboretum_is_scored_as_the_command_scores_it(table, capsys):
    program, path = Program(table, can_write=False), "/api/arboretum/score/"
    example = ROOT / "scorepad/rules/arboretum/example.json"
    call_command("score_arboretum", example, json=True)
    printed = json.loads(capsys.readouterr().out)
    assert program.post(path, example.read_text()).json() == {**printed, "warnings": []}
    assert program.post(path, {"players": [{"grid": "OA1", "hand": ""}]}).json()["warnings"]
    assert fault(program.post(path, {"players": [{"grid": "OA9", "hand": ""}]})) == (422, "players")
    for player in ({"grid": ""}, {"grid": "", "hand": {}}):
        assert fault(program.post(path, {"players": [player]})) == (422, "players.0.hand")

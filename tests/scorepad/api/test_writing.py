"""Logging plays and adding photos through the API."""

import pytest

from journal.models import Play, Player
from journal.signals import changed
from tests.helpers.api import FACTS, TWO, Program, fault, names_in, result, side
from tests.helpers.journal.erasing import erase
from tests.helpers.journals import everything_in
from tests.helpers.tables import Table, picture


@pytest.mark.parametrize(
    ("sides", "fields", "won", "decided_by"),
    [
        (TWO, {}, [False, True], "score"),
        (TWO, {"win_rule": "lowest"}, [True, False], "score"),
        ([side("Dev", -1), side("?", -2)], {"win_rule": "lowest"}, [False, True], "score"),
        ([side("Dev", 5), side("Mara", 5)], {}, [True, True], "score"),
        ([side("Dev", 5, won=True), side("Mara", 9)], {}, [True, False], "hand"),
        ([side("Dev+?Ash"), side("Mara+Kit", won=True)], {}, [False, True], "hand"),
        ([side("Dev"), side("Mara")], {}, [None, None], None),
        (TWO, {"ending": "draw"}, [False, False], "draw"),
        (TWO, {"ending": "abandoned"}, [None, None], "abandoned"),
        ([side("Dev+Mara", 30, won=False)], {"is_coop": True}, [False], "hand"),
        ([side("Dev", 30, won=True)], {}, [True], "hand"),
    ],
)
def test_a_play_is_ranked_by_the_pages_rules(program, sides, fields, won, decided_by):
    play = program.logged(sides, **fields)
    assert [each["won"] for each in play["sides"]] == won
    assert play["decided_by"] == decided_by
    assert program.corrected(play["id"], game="Azul") == play
    assert (
        program.corrected(
            play["id"], sides=[s | {"won": w} for s, w in zip(sides, won, strict=True)]
        )
        == play
    )


def test_every_fact_is_stored_and_none_is_guessed_for_the_next_play(program):
    seat = {"player": "Dev", "roles": ["Cats, wild"], "turn": 1}
    play = program.logged([{"seats": [seat]}], **FACTS)
    assert {name: names_in(play[name]) for name in FACTS} == {
        name: names_in(value) for name, value in FACTS.items()
    }
    (stored,) = program.corrected(play["id"], sides=[side("Dev", 3)])["sides"][0]["seats"]
    assert (names_in(stored["roles"]), stored["turn"]) == (["Cats, wild"], 1)
    following = program.logged(TWO, date=FACTS["date"])
    assert (following["place"], following["expansions"]) == (None, [])


def test_scores_are_exact_in_any_language(program, table):
    table.client.post("/account/language/", {"language": "de"})
    body = '{"game": "Go", "sides": [{"seats": [{"player": "Dev"}], "score": 999999999.9999},'
    body += '{"seats": [{"player": "Mara"}], "score": "1.234"}]}'
    play = program.post("/api/plays/", body, headers={"Accept-Language": "de"}).json()
    assert result(play) == {"Dev": ("999999999.9999", True), "Mara": ("1.234", False)}


@pytest.mark.parametrize(
    ("fields", "field"),
    [
        ({"sides": []}, "sides"),
        ({"sides": [side("Dev", "1e999999999")]}, "sides.0.score"),
        ({"sides": [side("Dev", 0.00001)]}, "sides.0.score"),
        ({"sides": [side("Dev", True)]}, "sides.0.score"),
        ({"sides": [side("New"), side("new")]}, "sides.1.seats.0.player"),
        ({"sides": [side("a" * 20)]}, "sides.0.seats.0.player"),
        ({"sides": [side("a\0")]}, "sides.0.seats.0.player"),
        ({"sides": [{"seats": [{}]}]}, "sides.0.seats.0"),
        ({"sides": [side("+".join("?" * 11)), side("+".join("?" * 10))]}, "sides"),
        ({"sides": [side("Dev", 1), side("Mara", 2, won=False)]}, "sides.1.won"),
        ({"sides": [side("Dev", won=True), side("Mara")], "ending": "draw"}, "ending"),
        ({"is_coop": True}, "sides"),
        ({"win_rule": "no_points"}, "win_rule"),
        ({"game": " "}, "game"),
        ({"date": "2999-01-01"}, "date"),
        ({"date": 0}, "date"),
        ({"notes": "\0"}, "notes"),
        ({"notes": "\ud800"}, "notes"),
        ({"expansions": ["a" * 20]}, "expansions.0"),
        ({"place": "a" * 20}, "place"),
        ({"minuts": 5}, "minuts"),
    ],
)
def test_a_refusal_names_its_field_and_stores_nothing(program, table, fields, field):
    before = everything_in(table.group)
    assert fault(program.log(**{"sides": TWO, **fields})) == (422, field)
    assert everything_in(table.group) == before


def test_a_text_of_the_wrong_shape_is_refused_in_words(program):
    for response, words in [
        (program.log(TWO, time="7:30"), "Write a time as 19:30."),
        (program.log(TWO, id="a b"), "An id is 1 to 100 letters"),
        (program.log(TWO, place="a\0"), "A text cannot hold the null character."),
        (program.client.get("/api/plays/a.b/"), "An id is 1 to 100 letters"),
        (program.client.get("/api/plays/?before=x"), "Take this from the last page's “next”."),
    ]:
        (error,) = response.json()["errors"]
        assert error["message"].startswith(words)


def test_a_name_that_two_players_have_needs_an_id(program, table):
    second = Player.add(table.group, "Dev")
    assert fault(program.log([side("Dev")])) == (422, "sides.0.seats.0.player")
    assert program.logged([side(second.uid)])["sides"][0]["seats"][0]["player"] == second.uid


def test_a_play_that_is_sent_again_is_stored_once_even_after_it_has_gone(program, table):
    play = program.logged(TWO, id="mine")
    for known_as in ("mine", play["id"]):
        again = program.log([side("Kit")], id=known_as)
        assert (again.status_code, again.json()) == (200, play)
    assert program.client.delete("/api/plays/mine/").status_code == 204
    assert fault(program.client.get("/api/plays/mine/")) == (404, "id")
    assert fault(program.log(TWO, id="mine")) == (409, "id")
    erase(table, Play.objects.get())
    assert fault(program.log(TWO, id="mine")) == (409, "id")
    assert not Play.objects.exists()


def test_an_id_that_another_journal_has_is_treated_like_any_other(program):
    other = Program(Table("Outsider"))
    theirs = other.logged([side("Secret")], id="mine")
    for play_id in ("mine", theirs["id"]):
        play = program.logged(TWO, id=play_id)
        assert play["id"] not in (play_id, theirs["id"])
        assert program.log(TWO, id=play_id).json() == program.get(f"/api/plays/{play_id}/") == play
    assert other.get("/api/plays/")["results"] == [theirs]
    stranger = theirs["sides"][0]["seats"][0]["player"]
    assert fault(program.log([side(stranger)])) == (422, "sides.0.seats.0.player")
    assert fault(program.log(TWO, game=theirs["game"]["id"])) == (422, "game")


@pytest.mark.parametrize("path", ["/api/plays/", "/api/arboretum/score/"])
def test_a_form_in_place_of_json_is_refused(program, path):
    assert fault(program.client.post(path, {"game": "Azul"})) == (400, "body")


def test_each_write_is_announced_but_scoring_is_not(
    program, table, django_capture_on_commit_callbacks
):
    heard = []

    def hear(group, **_):
        heard.append(group)

    def is_announced(send, *arguments, **fields):
        heard.clear()
        with django_capture_on_commit_callbacks(execute=True):
            assert send(*arguments, **fields).status_code < 300
        return set(heard) == {table.group.pk} if heard else None

    changed.connect(hear)
    assert is_announced(program.log, TWO, id="a")
    assert is_announced(program.correct, "a", notes="Close")
    assert is_announced(program.client.post, "/api/plays/a/photos/", {"photo": picture()})
    assert is_announced(program.client.delete, "/api/plays/a/")
    cards = {"players": [{"grid": "OA1", "hand": ""}]}
    assert is_announced(program.post, "/api/arboretum/score/", cards) is None


def test_a_file_that_is_no_photo_is_refused(program):
    program.logged(TWO, id="a")
    text = picture(kind="PDF")
    assert fault(program.client.post("/api/plays/a/photos/", {"photo": text})) == (422, "photo")
    assert fault(program.client.post("/api/plays/a/photos/", {})) == (422, "photo")


def test_nothing_that_is_sent_with_a_photo_is_passed_over(program):
    program.logged(TWO, id="a")
    for sent, field in [
        ({"photo": [picture(), picture()]}, "photo"),
        ({"photo": picture(), "caption": "The end"}, "caption"),
    ]:
        assert fault(program.client.post("/api/plays/a/photos/", sent)) == (422, field)
    assert program.get("/api/plays/a/")["photos"] == []

"""Logging, correcting and deleting plays through the API."""

import pytest

from journal.models import Play, Player
from journal.signals import changed
from scorepad.models import Pad
from tests.helpers.api import Program, fault, result, side
from tests.helpers.journal.erasing import erase
from tests.helpers.journals import everything_in
from tests.helpers.tables import Table, column, picture, side_key

TWO = [side("Dev", 10), side("Mara", 12)]
FACTS = {
    "date": "2025-03-01",
    "time": "19:30",
    "place": "The club",
    "minutes": 45,
    "rounds": 3,
    "scenarios": ["North; cold", "South"],
    "campaign": "Winter",
    "expansions": ["Tiles, more", "Glass"],
    "tags": ["Cup, 2025"],
    "notes": "Close.",
    "in_stats": False,
}


def names_in(value):
    if isinstance(value, list):
        return sorted(map(names_in, value))
    return value["name"] if isinstance(value, dict) else value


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


def test_a_correction_writes_only_what_it_names(program):
    play = program.logged(TWO, **FACTS)
    blanks = {"time": None, "place": None, "minutes": None, "rounds": None, "campaign": None}
    blanks |= {"scenarios": [], "expansions": [], "tags": [], "notes": "", "in_stats": True}
    for name, value in blanks.items():
        play[name] = value
        assert program.corrected(play["id"], **{name: value}) == play, name


def test_a_play_keeps_its_facts_and_result_in_another_game_on_another_day(program):
    play = program.logged(TWO, win_rule="lowest", **FACTS)
    moved = program.corrected(play["id"], game="Go", date="2025-04-01")
    assert (moved["game"]["name"], moved["date"]) == ("Go", "2025-04-01")
    assert result(moved) == result(play)
    assert all(names_in(moved[name]) == names_in(play[name]) for name in FACTS.keys() - {"date"})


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


def test_a_corrected_score_reaches_the_pad_and_the_others_keep_their_sums(program, table):
    play = table.play("Go", {"Dev": "4 + 6", "Mara": 12})
    corrected = program.corrected(play.uid, sides=[side("Dev", 10), side("Mara", 8)])
    assert result(corrected) == {"Dev": ("10", True), "Mara": ("8", False)}
    texts = Pad.objects.get().texts()
    assert [texts[f"{side_key(play, index)}:total"] for index in (0, 1)] == ["4 + 6", "8"]


@pytest.mark.parametrize(
    ("sides", "expected"),
    [
        ([side("Dev", 10), side("Kit", 12)], {"Dev": ("10", False), "Kit": ("12", True)}),
        ([side("Mara", 1), side("Dev", 2)], {"Dev": ("2", True), "Mara": ("1", False)}),
        ([side("Dev+Mara", 10), side("?", 3)], {"Dev+Mara": ("10", True), "": ("3", False)}),
        ([side("Dev", 10), side("Mara")], {"Dev": ("10", True), "Mara": (None, False)}),
        ([side("Mara", 12)], {"Mara": ("12", None)}),
    ],
)
def test_sides_replace_the_result_with_or_without_a_pad(program, table, sides, expected):
    for uid in (program.logged(TWO)["id"], table.play("Go", {"Dev": 10, "Mara": 12}).uid):
        assert result(program.corrected(uid, sides=sides)) == expected


def test_no_correction_changes_a_winner_by_accident(program, table):
    play = table.play("Go", {"Dev": 10, "Mara": 12}, winners=["Dev"])
    unscored = [side("Dev", 10, won=True), {"seats": [{"player": "Kit"}]}]
    assert fault(program.correct(play.uid, sides=TWO, notes="Lost")) == (422, "sides")
    assert fault(program.correct(play.uid, sides=unscored)) == (422, "sides.1.score")
    assert fault(program.correct(play.uid, is_coop=True)) == (422, "sides")
    assert fault(program.correct(play.uid, win_rule="no_points")) == (422, "win_rule")
    assert program.corrected(play.uid, game="Chess")["notes"] == ""
    assert column(play, "won") == [True, False]
    program.corrected(play.uid, sides=[side("Dev", 10), side("Mara", 12, won=True)])
    assert column(play, "won") == [False, True]


@pytest.mark.parametrize("won", [True, False])
def test_a_co_ops_verdict_is_not_lost_with_a_new_score(program, won):
    uid = program.logged([side("Dev+Mara", 3, won=won)], is_coop=True)["id"]
    assert fault(program.correct(uid, sides=[side("Dev+Mara", 4)])) == (422, "sides")
    corrected = program.corrected(uid, sides=[side("Dev+Mara", 4, won=won)])
    assert result(corrected) == {"Dev+Mara": ("4", won)}
    apart = program.corrected(uid, is_coop=False, sides=[side("Dev", 4, won=None), side("Mara", 5)])
    assert result(apart) == {"Dev": ("4", False), "Mara": ("5", True)}
    together = program.corrected(uid, is_coop=True, sides=[side("Dev+Mara", 9, won=won)])
    assert result(together) == {"Dev+Mara": ("9", won)}


@pytest.mark.parametrize("path", ["/api/plays/", "/api/arboretum/score/"])
def test_a_form_in_place_of_json_is_refused(program, path):
    assert fault(program.client.post(path, {"game": "Azul"})) == (400, "body")


def test_a_co_op_game_becomes_a_contest_only_when_it_is_told_to(program):
    together = [side("Dev+Mara", won=True)]
    program.logged(together, is_coop=True)
    assert fault(program.log([side("Dev", won=True), side("Mara", won=True)])) == (422, "sides")
    assert program.logged(together)["is_coop"]
    assert not program.logged(TWO, is_coop=False)["is_coop"]


@pytest.mark.parametrize("score", [None, 7])
def test_a_loss_for_everyone_is_not_lost_to_a_correction(program, table, score):
    play = table.play("Go", {"Dev": score or "", "Mara": ""}, winners=[])
    all_lost = [side("Dev", score, won=False), side("Kit", won=False)]
    for change in ({"win_rule": "lowest"}, {"sides": all_lost}):
        assert program.correct(play.uid, **change).status_code == 200
        assert column(play, "won") == [False, False]
    assert program.logged(all_lost, ending="abandoned")["decided_by"] == "abandoned"


def test_the_ids_in_an_answer_can_be_sent_back(program):
    first = program.logged([{"seats": [{"player": "Dev", "roles": ["Cats"]}]}], **FACTS)
    (role,) = first["sides"][0]["seats"][0]["roles"]
    second = program.logged(
        [{"seats": [{"player": "Dev", "roles": [role["id"]]}]}],
        place=first["place"]["id"],
        campaign=first["campaign"]["id"],
        scenarios=[each["id"] for each in first["scenarios"]],
    )
    for name in ("sides", "place", "campaign", "scenarios"):
        assert second[name] == first[name], name


def test_a_play_with_a_sheet_takes_facts_but_no_result(program, table):
    play = table.start("Go", ["Dev", "Mara"])
    table.write(play, "pad:layout", "rounds")
    table.type(play, 0, "3 + 4", "round.1")
    assert fault(program.correct(play.uid, minutes=5)) == (404, "id")
    table.finish(play)
    assert fault(program.correct(play.uid, sides=TWO)) == (422, "sides")
    line = {"row": "round.1", "label": "Round 1", "text": "3 + 4", "value": "7"}
    assert program.corrected(play.uid, minutes=5)["sides"][0]["breakdown"] == [line]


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

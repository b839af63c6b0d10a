"""Correcting plays through the API."""

import pytest

from scorepad.models import Pad
from tests.helpers.api import FACTS, TWO, fault, names_in, result, side
from tests.helpers.tables import column, side_key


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

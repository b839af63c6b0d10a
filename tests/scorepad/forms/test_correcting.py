import datetime

import pytest

from journal.models import Play
from tests.helpers.log_forms import correcting, facts_in_words, logging
from tests.helpers.tables import column, fresh, names
from tests.helpers.transfer.logs import bring, results
from tests.helpers.transfer.samples import bgstats, scored

DAY = "2026-02-13"


def test_a_correction_changes_the_game_the_day_the_people_and_the_winner(table):
    play = logging(table).row("Dev", score="9", roles="Red").row("Mara", score="5").save()
    assert "/correct/" in table.client.get(play.get_absolute_url()).text
    form = correcting(table, play).tick("Mara", False).press(add="player", newcomer="Kit")
    play = form.row("Kit", score="12").answer(other_game="Go", other_day=DAY).save()
    assert results(table.group) == [f"{DAY} Go: Dev 9, Kit 12 won"]
    assert play.seats()[0].roles.get().game == play.game


@pytest.mark.parametrize("has_a_pad", [False, True])
def test_two_corrections_at_once_both_count_or_ask(table, has_a_pad):
    if has_a_pad:
        play = table.play("Go", {"Dev": 9, "Mara": 5})
    else:
        play = logging(table, "Go").row("Dev", score="9").row("Mara", score="5").save()
    one, two, three = (correcting(table, play) for _ in range(3))
    one.row("Mara", score="15", roles="White").facts(place="Inn").save()
    two.row("Dev", roles="Black").facts(minutes=30).answer(notes="Close").save()
    assert facts_in_words(play) == "Inn | 30 min | Dev: Black | Mara: White"
    assert (column(play, "score"), column(play, "won")) == ([9, 15], [False, True])
    assert "for Mara meanwhile, to “15”" in three.row("Mara", score="6").refusal()
    assert column(three.save(), "score") == [9, 6]
    assert fresh(play).notes == "Close"


def test_a_play_with_a_pad_keeps_its_cells_true_when_its_people_change(table):
    play = table.play("Go", {"Dev": 9, "Mara": 5, "Kit": 3})
    correcting(table, play).tick("Mara", False).save()
    table.post("pad_reopen", play)
    table.type(play, 1, "30")
    assert (names(play), column(play, "score")) == (["Dev", "Kit"], [9, 30])


def test_details_alone_leave_an_imported_result_as_it_was_given(table):
    lines = (1, "big", 1, {"rank": 1}), (2, "7", 0, {"rank": 3}), (3, "5", 0, {"rank": 2})
    bring(table.group, bgstats(scored(*lines)))
    play = correcting(table, Play.objects.get()).row("Dev", roles="Red").save()
    assert (column(play, "rank"), play.decided_by) == ([1, 3, 2], "imported")
    play = correcting(table, play).row("Mara", score="8").save()
    assert (column(play, "score_text"), column(play, "won")[0]) == (["big", "8", "5"], True)


def test_a_play_with_a_sheet_takes_details_and_keeps_its_rows(table):
    play = table.start("Skyjo", ["Dev", "Mara"], "lowest")
    table.write(play, "pad:layout", "rounds")
    for side, text in enumerate("47"):
        table.type(play, side, text, "round.1")
    before = column(table.finish(play), "breakdown")
    play = correcting(table, play).row("Mara", turn=1).answer(other_day=DAY).save()
    assert (column(play, "breakdown"), play.night.date) == (before, datetime.date(2026, 2, 13))
    assert "Mara went first" in table.read(play)


@pytest.mark.parametrize("lines", [[], [(1, "5", 1), (2, "7", 0)]])
def test_an_odd_imported_coop_play_takes_a_place_and_stays_as_it_was(table, lines):
    bring(table.group, bgstats(scored(*lines, gameRefId=2)))
    before = results(table.group)
    assert facts_in_words(correcting(table, Play.objects.get()).facts(place="Inn").save()) == "Inn"
    assert results(table.group) == before


def test_another_game_brings_its_own_rules(table):
    play = logging(table).row("Dev", score="10").row("Mara", score="40").save()
    assert column(correcting(table, play).answer(other_game="Skyjo").save(), "won") == [True, False]


def test_a_trophy_from_the_scores_gives_way_to_one_that_is_tapped(table):
    play = logging(table).row("Dev", score="20").row("Mara", score="30").save()
    play = correcting(table, play).row("Dev", score="40", won=True).save()
    assert (column(play, "won"), play.decided_by) == ([True, False], "score")


def test_a_result_stays_with_its_team_when_someone_changes_sides(table):
    form = logging(table, people=["Dev", "Mara", "Kit"], day=DAY).set(sides="teams")
    form.row("Dev", team=1, won=True, score="3").row("Kit", team=1).row("Mara", team=2, score="5")
    correcting(table, form.save()).row("Dev", team=2).save()
    assert results(table.group) == [f"{DAY} Azul: Kit 3 won, Dev+Mara 5"]


def test_it_asks_before_new_rules_drop_the_scores_or_the_winner(table):
    play = logging(table).row("Dev", score="20", won=True).row("Mara", score="30").save()
    form = correcting(table, play).set(sides="coop")
    assert "no room for the scores" in form.refusal()
    assert "has no result" in form.refusal()
    assert column(play, "score") == [20, 30]
    assert column(form.save(), "score") == [None]


def test_a_play_that_nobody_won_gains_a_winner_only_by_a_trophy(table):
    play = table.play("Go", {"Dev": 9, "Mara": 5}, winners=[])
    correcting(table, play).row("Mara", score="15").save()
    assert (column(play, "score"), column(play, "won")) == ([9, 15], [False, False])
    correcting(table, play).set(win_rule="lowest").save()
    assert column(play, "won") == [False, False]
    correcting(table, play).row("Dev", won=True).save()
    assert column(play, "won") == [True, False]

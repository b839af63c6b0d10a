import datetime

import pytest

from journal.models import Game, Group, Play, Player
from journal.wording import headline
from tests.log_forms import SeatingForm, correcting, facts_in_words, logging
from tests.tables import column, fresh, names
from tests.transfer.logs import bring, exported, results
from tests.transfer.samples import bgstats, scored

DAY = "2026-02-13"


def test_a_winner_is_logged_on_its_day_with_no_score(table):
    play = logging(table, day=DAY).row("Mara", won=True).save()
    assert results(table.group) == [f"{DAY} Azul: Dev, Mara won"]
    assert (play.started_at, play.minutes, column(play, "won")) == (None, None, [False, True])
    assert "picked by hand" not in table.read(play)
    assert "1 of 1" in table.read(play.game)


@pytest.mark.parametrize(
    ("dev", "mara", "line", "decided_by"),
    [
        ({"score": "4 + 4 + 3"}, {"score": "10,5"}, "Dev 11 won, Mara 10.5", "score"),
        ({"score": "7"}, {"score": "7"}, "Dev 7 won, Mara 7 won", "score"),
        ({"score": "7", "won": True}, {"score": "5"}, "Dev 7 won, Mara 5", "score"),
        ({"score": "7"}, {"score": "7", "won": True}, "Dev 7, Mara 7 won", "hand"),
        ({"score": "7", "won": True}, {}, "Dev 7 won, Mara", "hand"),
        ({}, {}, "Dev, Mara", ""),
    ],
)
def test_scores_decide_unless_a_trophy_is_tapped(table, dev, mara, line, decided_by):
    play = logging(table, day=DAY).row("Dev", **dev).row("Mara", **mara).save()
    assert (results(table.group), play.decided_by) == ([f"{DAY} Azul: {line}"], decided_by)


@pytest.mark.parametrize(
    ("sides", "answers", "words", "won"),
    [
        ("coop", {"verdict": "won", "together": "3+4"}, "Won together", [True]),
        ("coop", {"verdict": "lost"}, "Lost together", [False]),
        ("coop", {}, "Played together", [None]),
        ("alone", {"ending": "draw"}, "It was a draw", [False, False]),
        ("alone", {"ending": "abandoned"}, "Left unfinished", [None, None]),
    ],
)
def test_other_endings_are_kept_and_come_back_from_the_csv(table, sides, answers, words, won):
    play = logging(table).set(sides=sides).answer(**answers).save()
    assert (headline(play), column(play, "won")) == (words, won)
    assert words in table.read("/nights/")
    assert headline(correcting(table, play).facts(minutes=9).save()) == words
    bring(other := Group.objects.create(), exported(table.group))
    assert headline(other.plays.get()) == words


def test_someone_alone_wins_or_loses(table):
    play = logging(table, people=["Dev"]).row("Dev", score="40").answer(verdict="lost").save()
    assert (headline(play), column(play, "score")) == ("Dev lost", [40])


def test_a_team_has_one_score_and_one_trophy(table):
    form = logging(table, people=["Dev", "Mara", "Kit"], day=DAY).set(sides="teams")
    form.row("Dev", team=1, score="5").row("Kit", team=1, score="6").row("Mara", team=2, score="9")
    assert "are one team, with one score" in form.refusal()
    assert not Play.objects.exists()
    form.row("Kit", score="", won=True).save()
    assert results(table.group) == [f"{DAY} Azul: Dev+Kit 5 won, Mara 9"]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda form: form.row("Dev", score="4 + four"), "Dev: "),
        (lambda form: form.facts(minutes="soon"), "in minutes"),
        (lambda form: form.answer(other_day="2999-01-01"), "in the future"),
        (lambda form: form.answer(game=""), "Choose a game"),
        (lambda form: form.answer(times="21"), "20"),
        (lambda form: form.answer(ending="draw").row("Dev", won=True), "neither drawn"),
        (lambda form: form.only(), "at least one"),
    ],
)
def test_a_mistake_is_named_and_nothing_typed_is_lost(table, change, message):
    form = logging(table).facts(place="<b>Inn").row("Mara", roles="Red")
    assert message in change(form).refusal()
    assert (form.values["facts-place"], form.shown("Mara", "roles")) == ("<b>Inn", "Red")
    assert [model.objects.count() for model in (Play, Game, Player)] == [0, 0, 1]


@pytest.mark.parametrize(
    ("text", "minutes"),
    [("90", 90), ("1:30", 90), ("1 h 52", 112), ("1,5h", 90), ("45 min", 45), ("0", None)],
)
def test_a_length_is_read_as_people_write_it(table, text, minutes):
    assert logging(table).facts(minutes=text).save().minutes == minutes


def test_log_another_keeps_the_day_the_place_and_the_people(table):
    form = logging(table, people=["Kit", "Noor"], day=DAY).facts(place="Inn", minutes=20)
    table.play("Go", {"Dev": 1})
    again = SeatingForm(table.client, form.row("Kit", won=True).send(another="").url, "log-seen")
    play = again.answer(other_game="Hive").row("Noor", won=True).save()
    assert results(table.group)[:2] == [f"{DAY} Azul: Kit won, Noor", f"{DAY} Hive: Kit, Noor won"]
    assert facts_in_words(play) == "Inn"


def test_repeats_are_logged_once_however_often_save_is_tapped(table):
    form = logging(table, day=DAY).row("Dev", won=True, roles="Red").answer(times=3)
    assert form.save() == form.save()
    assert results(table.group) == [f"{DAY} Azul: Dev won, Mara"] * 3
    assert {*map(facts_in_words, Play.objects.all())} == {"Dev: Red"}


def test_choosing_another_game_brings_its_rules_and_expansions(table):
    logging(table, "Pandemic").set(sides="coop").facts(new_expansions="Brink").save()
    logging(table, "Azul").facts(new_expansions="Mosaic").save()
    play = logging(table, "Azul").answer(other_game="pandemic", verdict="won").save()
    assert (play.is_coop, facts_in_words(play)) == (True, "Brink")


def test_it_goes_to_the_journal_that_it_was_opened_in(table):
    form = logging(table).row("Dev", won=True)
    (work := Group.objects.create()).admit(table.owner)
    table.post("group_switch", work)
    assert form.save().group == table.group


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

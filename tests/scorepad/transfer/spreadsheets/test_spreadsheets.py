import datetime

import pytest

from tests.helpers.tables import column
from tests.helpers.transfer.logs import bring, read, results
from tests.helpers.transfer.samples import workbook
from tests.helpers.transfer.spreadsheets import CELLS, CLEAN

RESULTS = ["2026-02-13 Azul: Dev 1064.5 won, Zoë 71", "2026-03-06 Azul: Dev -3, Zoë 0 won"]
SEMICOLONS = CLEAN.replace(",", ";").replace(".", ",")


def dated(first, second):
    return CLEAN.replace("2026-02-13", first).replace("2026-03-06", second)


AS_PEOPLE_SAVE_IT = {
    "clean": CLEAN,
    "semicolons and decimal commas": SEMICOLONS,
    "grouped thousands": SEMICOLONS.replace("1064", "1.064"),
    "a separator line": "sep=;\n" + SEMICOLONS,
    "tabs in UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "pipes": CLEAN.replace(",", " | "),
    "Windows line ends": CLEAN.replace("\n", "\r\n"),
    "a byte order mark": CLEAN.encode("utf-8-sig"),
    "old line ends": CLEAN.replace("\n", "\r"),
    "other headers": CLEAN.replace("date,game,player,score", "PLAYED ON,Game Name, Name ,Points"),
    "a title and blank rows": "Game night,,,\n\n" + CLEAN.replace("\n", "\n,,,\n"),
    "a true minus": CLEAN.replace(",-3", ",−3"),
    "day first": dated("13/02/2026", "06/03/2026"),
    "month first": dated("2/13/26", "3/6/26"),
    "month names": dated("13-Feb.-2026", '"March 6, 2026"'),
    "times": dated("2026-2-13 20:15", "2026-03-06T21:00:00"),
    "merged cells": CLEAN.replace("2026-02-13,Azul,Z", ",,Z").replace("2026-03-06,Azul,Z", ",,Z"),
    "a workbook": workbook(Plays=CELLS, Notes=[["Rule", "Why"], ["No phones", "Rude"]]),
    "blocks of columns": "Date,Game,Player 1,Score 1,Player 2,Score 2\n"
    "2026-02-13,Azul,Dev,1064.5,Zoë,71\n2026-03-06,Azul,Dev,-3,Zoë,0",
    "packed names": 'Date,Game,Players\n2026-02-13,Azul,"Dev (1064.5), Zoë (71)"\n'
    '2026-03-06,Azul,"Dev (-3), Zoë (0)"',
}


@pytest.mark.parametrize("way", AS_PEOPLE_SAVE_IT)
def test_a_spreadsheet_as_people_save_it_is_the_same_as_a_clean_one(table, way):
    assert bring(table.group, AS_PEOPLE_SAVE_IT[way]).outcome.left_out == []
    assert results(table.group) == RESULTS
    assert bring(table.group, CLEAN).outcome.plays == 0


@pytest.mark.parametrize(
    ("content", "option", "answer", "result"),
    [
        ("date,game,player\n3/2/2026,Go,Dev", "date_order", "mdy", "2026-03-02 Go: Dev"),
        ("date,game,player\n25/01/03,Go,Dev", "date_order", "ymd", "2025-01-03 Go: Dev"),
        ("date,game,player\n2026-02-03,1,Dev", "game", "Go", "2026-02-03 Go: Dev"),
        ("date,game,Dev,Kit\n2026-02-03,Go,44,1", "cells", "places", "2026-02-03 Go: Dev, Kit won"),
        ("date,player\n2026-02-03,Dev", "game", "Go", "2026-02-03 Go: Dev"),
        ("date,game,Dev,Kit\n2026-02-03,Go,2,1", "cells", "places", "2026-02-03 Go: Dev, Kit won"),
        (
            "date,game,Dev,Kit\n2026-02-03,Go,2,1",
            "cells",
            "scores",
            "2026-02-03 Go: Dev 2 won, Kit 1",
        ),
        (
            "date;game;name;score\n2026-02-03;Go;Dev;1.250",
            "decimal_mark",
            "comma",
            "2026-02-03 Go: Dev 1250",
        ),
        (workbook(A=CELLS[:4], B=CELLS[:3] + CELLS[4:]), "worksheet", "b", RESULTS[1]),
    ],
    ids=range(9),
)
def test_what_is_ambiguous_is_asked(table, content, option, answer, result):
    (reading,) = read(content)
    assert ([q.option for q in reading.questions], reading.log.plays) == ([option], [])
    bring(table.group, content, **{option: answer})
    assert results(table.group) == [result]


def test_columns_can_be_given_their_roles(table):
    content = CLEAN.replace("date,game,player,score", "Tag,Was,Wer,Summe")
    bring(table.group, content, columns={"was": "game", "Wer": "player", "Summe": "score"})
    assert results(table.group) == RESULTS


def test_a_repeated_name_starts_a_new_play_and_identical_plays_are_two(table):
    content = "date,game,player,won\n" + "2026-02-13,Go,Dev,x\n2026-02-13,Go,Kit,\n" * 2
    for _ in range(2):
        bring(table.group, content)
        assert results(table.group) == ["2026-02-13 Go: Dev won, Kit"] * 2


@pytest.mark.parametrize(
    ("content", "ranks"),
    [
        ("date,game,A,B,C\n2026-02-13,Go,1,1,3f", [1, 1, 3]),
        ("date,game,A,B,C\n2026-02-13,Go,1.5,3,1.5", [1, 3, 1]),
        ("date,game,1st,2nd,3rd\n2026-02-13,Go,Ann,Bob,Cat", [1, 2, 3]),
    ],
)
def test_places(table, content, ranks):
    bring(table.group, content, cells="places")
    play = table.group.plays.get()
    assert (column(play, "rank"), column(play, "won")) == (ranks, [rank == 1 for rank in ranks])


def test_the_winners_show_that_the_lowest_score_wins_or_that_a_game_is_co_op(table):
    header = "date,game,player,score,won\n"
    golf = "2026-02-13,Golf,Dev,3,yes\n2026-02-13,Golf,Kit,9,no\n"
    crew = "2026-02-13,Crew,Dev,,{0}\n2026-02-13,Crew,Kit,,{0}\n"
    bring(table.group, header + golf + crew.format("yes") + crew.format("no"))
    assert list(table.group.games.values_list("name", "win_rule", "is_coop").order_by("name")) == [
        ("Crew", "no_points", True),
        ("Golf", "lowest", False),
    ]
    assert results(table.group)[1:] == ["2026-02-13 Crew: Dev+Kit won", "2026-02-13 Crew: Dev+Kit"]


def test_a_row_that_cannot_be_used_is_named(table):
    report = bring(table.group, CLEAN + "soon,Azul,Dev,1\n2026-03-07,,Dev,1\n").outcome
    assert report.left_out == [
        ("Row 6 (Azul, soon)", "“soon” is not a whole date"),
        ("Row 7 (2026-03-07)", "it names no game"),
    ]


def test_a_later_copy_adds_its_new_rows_and_reports_the_edited_ones(table):
    bring(table.group, CLEAN)
    report = bring(table.group, CLEAN.replace(",71", ",17") + "2026-03-07,Azul,Dev,5").outcome
    assert results(table.group) == [*RESULTS, "2026-03-07 Azul: Dev 5"]
    assert [which for which, _ in report.left_out] == ["Azul, 2026-02-13"]


@pytest.mark.parametrize("name", ["Łukasz", "✓✓", "Zoë 🌳", "Þór", "Ольга", "陽"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_unicode_is_never_taken_for_another_encoding(name, encoding):
    (reading,) = read(f"date,game,player\n2026-02-13,Go,{name}\n".encode(encoding))
    assert ([player.name for player in reading.log.players], reading.remarks) == ([name], [])


GO = "2026-02-13 Go: "
HABITS = {
    "a new header for a new player": (
        "Date,Game,Dev,Kit\n2026-02-13,Go,30,20\n\nDate,Game,Kit,Ann,Dev\n2026-02-13,Go,50,41,40",
        [GO + "Dev 30 won, Kit 20", GO + "Dev 40, Kit 50 won, Ann 41"],
    ),
    "a tie, everyone and nobody as the winner": (
        "Date,Game,Players,Winner\n"
        + "".join(f"2026-02-13,Go,Dev & Kit,{w}\n" for w in ("Kit", "Tie", "Everyone", "Nobody")),
        [GO + "Dev, Kit won", *[GO + "Dev won, Kit won"] * 2, GO + "Dev, Kit"],
    ),
    "surnames first": (
        'Date,Game,Player,Won\n2026-02-13,Go,"Rao, Dev",yes\n2026-02-13,Go,"Li, Kit",no',
        [GO + "Rao, Dev won, Li, Kit"],
    ),
    "a word after each name": (
        "Date,Game,Dev Score,Kit's score,Weight,Winner\n2026-02-13,Go,30,30,3.9,Kit",
        [GO + "Dev 30, Kit 30 won"],
    ),
    "a form's questions": (
        "Timestamp,What game did you play?,Who played?,Who won?\n2026-02-13,Go,Dev & Kit,Dev",
        [GO + "Dev won, Kit"],
    ),
    "a blank row after each play": (
        "date,game,player,score\n2026-02-13,Go,A,2\n2026-02-13,Go,B,1\n\n"
        "2026-02-13,Go,C,4\n2026-02-13,Go,D,3",
        [GO + "A 2 won, B 1", GO + "C 4 won, D 3"],
    ),
    "one date for the evening": (
        "Date,Game,Dev,Kit\n2026-02-13,Go,30,20\n,Go,21,31",
        [GO + "Dev 30 won, Kit 20", GO + "Dev 21, Kit 31 won"],
    ),
    "words for one score": (
        "Date,Game,Dev,Kit\n2026-02-13,Go,30,about 17\n2026-02-13,Go,21,31",
        [GO + "Dev 30 won, Kit about 17", GO + "Dev 21, Kit 31 won"],
    ),
    "formulas that were never worked out": (
        workbook(Plays=[CELLS[2], [datetime.date(2026, 2, 13), "Go", "=20+10", 20]]),
        [GO + "Dev 30 won, Zoë 20"],
    ),
}


@pytest.mark.parametrize("habit", HABITS)
def test_habits_of_people_who_keep_a_log(table, habit):
    content, plays = HABITS[habit]
    assert bring(table.group, content).outcome.left_out == []
    assert results(table.group) == plays


def test_every_worksheet_can_be_read_and_may_be_named_after_its_game(table):
    of_one_game = [["Date", "Dev", "Zoë"], [46087, -3, 0], [46088, 30, 20]]
    bring(table.group, workbook(Old=CELLS[:4], Azul=of_one_game), worksheet="all")
    assert results(table.group) == [*RESULTS, "2026-03-07 Azul: Dev 30 won, Zoë 20"]


def test_the_same_rows_read_in_another_way_are_not_added_again(table):
    content = "date,game,Dev,Kit\n2026-02-03,Go,2,1\n2026-02-04,Go,1,2"
    bring(table.group, content, cells="scores")
    report = bring(table.group, content, cells="places").outcome
    assert (report.plays, len(report.left_out)) == (0, 2)

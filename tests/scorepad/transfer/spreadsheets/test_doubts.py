"""What a spreadsheet does not prove is asked, and each answer gives the right plays."""

import pytest

from tests.helpers.transfer.logs import bring, read, results
from tests.helpers.transfer.spreadsheets import log, outcomes

STRAY_QUOTES = log("Ann,Bo,Notes", '30,20,"Never again', "31,20,", "32,20,", '33,20,the 12" board')
DUELS = ["Ann 30 won, Bo 20", "Ann 31 won, Bo 20", "Ann 32 won, Bo 20", "Ann 33 won, Bo 20"]

# The file, the options or columns that are asked about, the answers, and the plays.
DOUBTS = {
    "numbers unlike the others'": (
        log("Ann,Bo,Crisps", "80,70,2", "60,75,3", "90,85,1"),
        ["Crisps"],
        {"columns": {"Crisps": "ignore"}},
        ["Ann 80 won, Bo 70", "Ann 60, Bo 75 won", "Ann 90 won, Bo 85"],
    ),
    "a column worked out from the others": (
        log("Ann,Bo,Best", "80,70,80", "60,75,75", "90,85,90"),
        ["Best"],
        {"columns": {"Best": "ignore"}},
        ["Ann 80 won, Bo 70", "Ann 60, Bo 75 won", "Ann 90 won, Bo 85"],
    ),
    "a header that is no name": (
        log("Ann,Bo,Turns taken", "30,20,25"),
        ["Turns taken"],
        {"columns": {"Turns taken": "ignore"}},
        DUELS[:1],
    ),
    "places that are the order of play": (
        log("Player,Rank,Score", *["Ann,1,11", "Bo,2,15", "Cy,3,13"] * 2),
        ["Rank"],
        {"columns": {"Rank": "ignore"}},
        ["Ann 11, Bo 15 won, Cy 13"] * 2,
    ),
    "places that are right all the same": (
        log("Player,Rank,Score", *["Ann,1,11", "Bo,2,15", "Cy,3,13"] * 2),
        ["Rank"],
        {"columns": {"Rank": "rank"}},
        ["Ann 11 won, Bo 15, Cy 13"] * 2,
    ),
    "an unread column of people": (
        log("Player,Foe,Winner", "Ann,Bo,Ann", "Bo,Ann,Bo", "Ann,Bo,Ann"),
        ["Foe"],
        {"columns": {"Foe": "player"}},
        ["Ann won, Bo", "Bo won, Ann", "Ann won, Bo"],
    ),
    "nobody ever wins": (
        log("Players,Champ", "Ann & Bo,Bo"),
        ["Champ"],
        {"columns": {"Champ": "won"}},
        ["Ann, Bo won"],
    ),
    "unread scores": (
        log("Player,Tally", "Ann,30", "Bo,20"),
        ["Tally"],
        {"columns": {"Tally": "score"}},
        DUELS[:1],
    ),
    "an unread winner at the low end": (
        log("Ann,Bo,Champ", "30,25,Bo", "21,28,Ann", "33,24,Bo"),
        ["Champ"],
        {"columns": {"Champ": "won"}},
        ["Ann 30, Bo 25 won", "Ann 21 won, Bo 28", "Ann 33, Bo 24 won"],
    ),
    "names with digits": (
        log("Player,Score", "r2d2,30", "c3po,20"),
        ["Player"],
        {"columns": {"Player": "player"}},
        ["r2d2 30 won, c3po 20"],
    ),
    "a win or loss for two people": (
        log("First,Second,Winner", "Ann,Bo,W", "Bo,Ann,L"),
        ["result_of"],
        {"result_of": "first"},
        ["Ann won, Bo", "Bo, Ann won"],
    ),
    "only the opponent": (
        log("Opponent,Result", "Bo,Won", "Cy,Lost"),
        ["result_of"],
        {"result_of": "Ann"},
        ["Ann won, Bo", "Ann, Cy won"],
    ),
    "chess results": (
        log("Opponent,Result", "Bo,0.0", "Cy,1.0", "Bo,0.5"),
        ["result_of"],
        {"result_of": "Ann"},
        ["Ann, Bo won", "Ann won, Cy", "Ann won, Bo won"],
    ),
    "results with no names": (
        log("Score,Result", "30,Won", "20,Lost"),
        ["result_of"],
        {"result_of": "Ann"},
        ["Ann 30 won", "Ann 20"],
    ),
    "someone called Place": (
        log("Ann,Bo,Place", "30,28,35", "27,29,25"),
        ["Place"],
        {"columns": {"Place": "result"}},
        ["Ann 30, Bo 28, Place 35 won", "Ann 27, Bo 29 won, Place 25"],
    ),
    "one name over two columns": (
        log("Ann,Bo,Ann", "30,20,25"),
        ["Ann (2)"],
        {"columns": {"Ann (2)": "ignore"}},
        DUELS[:1],
    ),
    "a total of people": (
        log("Ann,Bo,Total", "30,20,50"),
        ["Total"],
        {"columns": {"Total": "ignore"}},
        DUELS[:1],
    ),
    "a total of categories": (
        log("Birds,Eggs,Total", "30,20,50"),
        ["Total"],
        {"columns": {"Total": "score"}, "result_of": "Ann"},
        ["Ann 50"],
    ),
    "unread scores beside a winner": (
        log("Player,Tally,Won", "Ann,30,yes", "Bo,20,no"),
        ["Tally"],
        {"columns": {"Tally": "score"}},
        DUELS[:1],
    ),
    "unread places in one cell": (
        log("Players,How", "Ann;Bo,2;1"),
        ["How"],
        {"columns": {"How": "rank"}},
        ["Ann, Bo won"],
    ),
    "a number of plays": (
        log("Plays,Players,Winner", "2,Ann+Bo,Bo"),
        ["Plays"],
        {"columns": {"Plays": "quantity"}},
        ["Ann, Bo won", ""],
    ),
    "a log that could be a list of games": (
        "Game,Rating\nGo,8",
        ["rows"],
        {"rows": "plays", "date": "2026-02-13"},
        [""],
    ),
    "a time for each person": (
        "Timestamp,Game,Name,Score\n2026-02-13 20:01,Go,Ann,30\n2026-02-13 20:02,Go,Bo,20",
        ["rows"],
        {"rows": "people"},
        DUELS[:1],
    ),
    "a last row that is the sum": (
        log("Ann,Bo", "30,20", "31,20", "32,20", "93,60"),
        ["last_row"],
        {"last_row": "total"},
        DUELS[:3],
    ),
    "rounds": (
        log("Round,Ann,Bo", "1,20,35", "2,40,10", "Total,60,45", "1,25,30"),
        ["Round"],
        {"columns": {"Round": "round"}},
        ["Ann 60 won, Bo 45", "Ann 25, Bo 30 won"],
    ),
    "a list as the result": (
        log("Players,Result", '"Ann, Bo","Bo, Ann"'),
        ["Result"],
        {"columns": {"Result": "ranking"}},
        ["Bo won, Ann"],
    ),
    "nothing but x's": (log("Ann,Bo,Cy", "x,x,"), ["cells"], {"cells": "played"}, ["Ann, Bo"]),
    "a stray quotation mark": (STRAY_QUOTES, ["quotes"], {"quotes": "text"}, DUELS),
    "ditto marks": (
        'Date\tGame\tAnn\tBo\n2026-02-13\tGo\t30\t20\n2026-02-13\t"\t31\t20\n2026-02-13\t"\t32\t20',
        ["quotes"],
        {"quotes": "text"},
        DUELS[:3],
    ),
    "no header": (
        "2026-02-13,Go,Ann,30,Bo,20\n2026-02-13,Go,Ann,31,Bo,20",
        [f"Column {n}" for n in range(2, 7)],
        {
            "columns": {
                f"Column {n}": r for n, r in enumerate(["game", *["player", "score"] * 2], 2)
            }
        },
        DUELS[:2],
    ),
    "no dates": (
        "Game,Ann,Bo\nGo,33,20\nGo,30,20",
        ["date"],
        {"date": "2026-02-13"},
        [DUELS[3], DUELS[0]],
    ),
    "text that is not Unicode": (
        log("Player,Score", "Łucja,30", "Paweł,20").encode("cp1250"),
        ["encoding"],
        {"encoding": "cp1250"},
        ["Łucja 30 won, Paweł 20"],
    ),
}


def asked_about(content):
    (reading,) = read(content)
    assert not (reading.questions and reading.log.plays)
    return [
        question.choices[0].partition("=")[2] if question.option == "column" else question.option
        for question in reading.questions
    ]


@pytest.mark.parametrize("doubt", DOUBTS)
def test_a_doubt_is_asked_about_and_its_answer_settles_it(table, doubt):
    content, asked, answers, plays = DOUBTS[doubt]
    assert asked_about(content) == asked
    assert bring(table.group, content, **answers).outcome.left_out == []
    assert outcomes(table) == plays
    assert {line.partition(":")[0] for line in results(table.group)} == {"2026-02-13 Go"}


@pytest.mark.parametrize(
    "content",
    [
        log("Ann,Bo,Host", "30,25,Bo", "21,28,Bo", "33,24,Ann", "20,24,Ann"),
        log("Players,Winner,Mood", "Ann & Bo,Ann,Calm", "Ann & Bo,Bo,Calm", "Ann & Bo,Bo,Loud"),
        log("Player,Score,Won", *["Ann,3,yes", "Bo,9,no"] * 3),
        log("Player,Score", "Ann,30", "Ann,41", "Ann,35"),
        log("Players", "Ann & Bo", "Ann & Cy"),
        log("Ann,Bo,Max", "80,70,45", "60,75,66", "90,85,50"),
        log("Player,Score", "Inês,30", "Søren,20"),
    ],
    ids=["a host", "a mood", "lowest wins", "solo", "no results", "a weak player", "accents"],
)
def test_a_plain_log_is_asked_nothing(content):
    assert asked_about(content) == []


def test_a_crowd_under_player_and_score_is_not_so_many_empty_plays():
    (reading,) = read(log("Player,Score", *(f"P{n},{n}" for n in range(201))))
    assert reading.log.plays == []
    assert reading.left_out == [("Row 2 (Go, 2026-02-13)", "it has more than 200 players")]

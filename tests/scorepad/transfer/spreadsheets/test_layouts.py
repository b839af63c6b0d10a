"""Logs that are easy to misread, and that show for themselves how to read them."""

import datetime
from zoneinfo import ZoneInfo

import pytest

from tests.helpers.transfer.logs import bring, results
from tests.helpers.transfer.spreadsheets import log, outcomes
from tests.helpers.transfer.workbooks import WRITERS, with_formulas

LAYOUTS = {
    "only the winner, beside flags": (
        log("Snowing,Promo cards,Winner", "False,True,Ann", "True,True,Bo"),
        ["Ann won", "Bo won"],
    ),
    "a letter for each name": (log("Players,Winner", "Ann/Bo,L/W"), ["Ann, Bo won"]),
    "people called W and L": (
        log("Player,Score,Winner", "L,7,L", "W,9,L", "L,1,W", "O,0,W", "W,1,W"),
        ["L 7 won, W 9", "L 1, O 0, W 1 won"],
    ),
    "a tie between two of three": (
        log("Player 1,Score 1,Player 2,Score 2,Player 3,Score 3,Winner", "Ann,3,Bo,9,Cy,9,Tie"),
        ["Ann 3, Bo 9 won, Cy 9 won"],
    ),
    "the winner's seat": (
        log("Player 1,Player 2,Winner", "Ann,Bo,2", "Ann,Bo,1", "Ann,Bo,Player 2"),
        ["Ann, Bo won", "Ann won, Bo", "Ann, Bo won"],
    ),
    "the winning player": (
        log("Player 1,Side 1,Player 2,Side 2,Winning Player", "Ann,Black,Bo,White,Bo"),
        ["Ann, Bo won"],
    ),
    "the winner's initial": (log("Ann,Bo,Winner", "30,30,B"), ["Ann 30, Bo 30 won"]),
    "anonymous seats": (
        log("Players,Winner", '"Ann (8), Anonymous (7), Anonymous (9)",Anonymous'),
        ["Ann 8, ? 7, ? 9 won"],
    ),
    "scores after names": (log("Players", '"Ann 15, Bo -2"'), ["Ann 15 won, Bo -2"]),
    "a digit in one name": (log("Players,Winner", '"Ann, Bo2, Cy",Bo2'), ["Ann, Bo2 won, Cy"]),
    "scores in another order": (log("Players,Scores", "Ann+Bo,Bo9+Ann4"), ["Ann 4, Bo 9 won"]),
    "a scoreline": (log("Player 1,Player 2,Score", "Ann,Bo,17-23"), ["Ann 17, Bo 23 won"]),
    "the winner's score alone": (
        log("Players,Winner,Score", '"Ann, Bo",Bo,40'),
        ["Ann, Bo 40 won"],
    ),
    "teams in a cell": (log("Teams,Places", '"Ann,Bo;Cy,Di",2;1'), ["Ann+Bo, Cy+Di won"]),
    "a column per team": (
        log("Team 1,Team 2,Winner", "Ann & Bo,Cy & Di,Team 1"),
        ["Ann+Bo won, Cy+Di"],
    ),
    "a row per team": (log("Players,Score", "Ann & Bo,4", "Cy & Di,7"), ["Ann+Bo 4, Cy+Di 7 won"]),
    "one team against another": (
        log("Players,Score", "Ann & Bo vs Cy & Di,10:7"),
        ["Ann+Bo 10 won, Cy+Di 7"],
    ),
    "a score for each place": (
        log("1st,1st score,2nd,2nd score", "Ann,15,Bo,12"),
        ["Ann 15 won, Bo 12"],
    ),
    "the loser first": (log("Loser,Winner", "Ann,Bo"), ["Ann, Bo won"]),
    "first and second are seats": (log("First,Second,Winner", "Ann,Bo,Bo"), ["Ann, Bo won"]),
    "two header rows": (
        "Date,Game,Seat A,,Seat B,\n,,Name,Points,Name,Points\n2026-02-13,Go,Ann,4,Bo,7",
        ["Ann 4, Bo 7 won"],
    ),
    "a block under each name": (
        "Date,Game,Ann,,Bo,\n,,Score,Place,Score,Place\n2026-02-13,Go,40,1,40,2",
        ["Ann 40 won, Bo 40"],
    ),
    "a block of places and a block of scores": (
        ",,Position,,Score,\nGame,Date,Ann,Bo,Ann,Bo\nGo,2026-02-13,2,1,,\nGo,2026-02-13,1,2,52,52",
        ["Ann, Bo won", "Ann 52 won, Bo 52"],
    ),
    "the winning and the losing score": (
        log("Winner,Winning Score,Losing Score", "Ann,71,58", "Bo,,"),
        ["Ann 71 won, ? 58", "Bo won"],
    ),
    "those scores beside the loser": (
        log("Loser,Winner,Winning Score,Losing Score", "Ann,Bo,71,58"),
        ["Ann 58, Bo 71 won"],
    ),
    "a count under any header": (log("Goes,Players,Winner", "x2,Ann+Bo,Bo"), ["Ann, Bo won", ""]),
    "a level for a score": (
        log("Players,Scores,Winner", "Ann+Bo,LVL10,Ann+Bo", *["Ann+Bo,Ann7+Bo4,Ann"] * 3),
        ["Ann LVL10 won, Bo LVL10 won", *["Ann 7 won, Bo 4"] * 3],
    ),
    "teams, and places from 0": (
        log("Players,Places", '"Ann,Bo;Cy,Di",1;0', "Ann;Bo;Cy,2;0;1"),
        ["Ann+Bo, Cy+Di won", "Ann, Bo won, Cy"],
    ),
    "0 for no place": (
        log("Players,Places", "Ann;Bo;Cy,2;0;1", "Ann;Bo,1;2"),
        ["Ann, Bo, Cy won", "Ann won, Bo"],
    ),
    "someone called Dag": (
        log("Ann,Dag", "30,41", "28,25"),
        ["Ann 30, Dag 41 won", "Ann 28 won, Dag 25"],
    ),
    "the day of the month": (log("Day,Ann,Bo", "13,12,21"), ["Ann 12, Bo 21 won"]),
    "a star on the winner": (
        log("Ann,Bo", "30,30 (W)", "25,31"),
        ["Ann 30, Bo 30 won", "Ann 25, Bo 31 won"],
    ),
    "times played": (log("Times played,Players,Winner", 'x2,"Ann, Bo",Bo'), ["Ann, Bo won", ""]),
    "totals and averages": (
        log("Ann,Bo", "30,20", "10,40") + "\n,Total,40,60\nAverage,,20,30",
        ["Ann 30 won, Bo 20", "Ann 10, Bo 40 won"],
    ),
    "a total with no label": (
        log("Ann,Bo", "30,20", "10,40") + "\n,,40,60",
        ["Ann 30 won, Bo 20", "Ann 10, Bo 40 won"],
    ),
    "scientific notation": (log("Player,Score", "Ann,1.6E+01", "Bo,14"), ["Ann 16 won, Bo 14"]),
    "scientific notation under names": (log("Ann,Bo", "3.1E+01,30"), ["Ann 31 won, Bo 30"]),
    "a title over two header rows": (
        "Our plays,2026\nDate,Game,Seat A,,Seat B,\n"
        ",,Name,Points,Name,Points\n2026-02-13,Go,Ann,4,Bo,7",
        ["Ann 4, Bo 7 won"],
    ),
    "accents in a short file": (log("Player", "Roë Sîlü-Noçnérö"), ["Roë Sîlü-Noçnérö"]),
    "a form's timestamp": (
        "Timestamp,Date of game,Game,Winner\n2026-03-01 10:00,2026-02-13,Go,Ann",
        ["Ann won"],
    ),
    "a loser among the players": (
        log("Players,Loser", '"Ann, Bo, Cy",Bo'),
        ["Ann won, Bo, Cy won"],
    ),
    "a loser at the top": (log("Ann,Bo,Loser", "40,55,Bo"), ["Ann 40 won, Bo 55"]),
    "a runner-up among the players": (
        log("Ann,Bo,Winner,Runner up", "60,50,Ann,Bo"),
        ["Ann 60 won, Bo 50"],
    ),
    "places from last to first": (log("3rd,2nd,1st", "Ann,Bo,Cy"), ["Ann, Bo, Cy won"]),
    "doubles": (
        log("Winner 1,Winner 2,Loser 1,Loser 2", "Ann,Bo,Cy,Di"),
        ["Ann won, Bo won, Cy, Di"],
    ),
    "home and away": (
        log("Home,Away,Home Score,Away Score", "Ann,Bo,31,40"),
        ["Ann 31, Bo 40 won"],
    ),
    "teams by letter": (
        log("Team A,Team B,Score A,Score B", "Ann/Cy,Bo,31,40"),
        ["Ann+Cy 31, Bo 40 won"],
    ),
    "an order with arrows": (log("Ranking", "Bo > Ann > Cy"), ["Bo won, Ann, Cy"]),
    "a W among the x's": (log("Ann,Bo,Cy", "X,W,"), ["Ann, Bo won"]),
    "who came, and who won": (log("Ann,Bo,Cy,Winner", "Y,Y,N,Bo"), ["Ann, Bo won"]),
    "medals": (log("Ann,Bo", "🥈,🥇"), ["Ann, Bo won"]),
    "a mark on a name": (
        log("Players", '"Ann, Bo*"', '"Ann (W), Bo"'),
        ["Ann, Bo won", "Ann won, Bo"],
    ),
    "a running total": (
        log("Player,Score,Total", "Ann,61,61", "Bo,20,20", "Ann,41,102", "Bo,55,75"),
        ["Ann 61 won, Bo 20", "Ann 41, Bo 55 won"],
    ),
    "two tables": (
        log("Table,Player,Score", "1,Ann,9", "1,Bo,7", "2,Cy,6", "2,Di,8"),
        ["Ann 9 won, Bo 7", "Cy 6, Di 8 won"],
    ),
    "a score with words about it": (log("Ann,Bo", "~60,41 pts"), ["Ann 60 won, Bo 41"]),
    "the winner and their score": (log("Winner,Points", "Ann,61"), ["Ann 61 won"]),
    "full-width digits": (log("Player,Rank", "Ann,２", "Bo,１"), ["Ann, Bo won"]),  # noqa: RUF001
    "a note of several lines": (
        log("Ann,Bo,Notes", '30,20,"Close.\nVery, very close."'),
        ["Ann 30 won, Bo 20"],
    ),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_it_is_read_with_no_question(table, layout):
    content, plays = LAYOUTS[layout]
    assert bring(table.group, content).outcome.left_out == []
    assert outcomes(table) == plays
    assert {line.partition(":")[0] for line in results(table.group)} == {"2026-02-13 Go"}


def test_games_may_be_named_by_numbers(table):
    bring(table.group, "Date,Game,Ann\n2026-02-13,1830,50\n2026-02-14,1846,40\n2026-02-15,1889,60")
    assert {game.name for game in table.group.games.all()} == {"1830", "1846", "1889"}


@pytest.mark.parametrize(
    ("text", "options", "date"),
    [
        ("250113", {"date_order": "ymd"}, "2025-01-13"),
        ("24-Mar-05", {"date_order": "ymd"}, "2024-03-05"),
        ("050324", {"date_order": "dmy"}, "2024-03-05"),
        ("20250113", {"date_order": "dmy"}, "2025-01-13"),
        ("13012025", {}, "2025-01-13"),
        ("5. März 2024", {}, "2024-03-05"),
        ("5 de março de 2024", {}, "2024-03-05"),
        ("2024年3月5日", {}, "2024-03-05"),
        ("2026-03-06T06:30:00Z", {"zone": ZoneInfo("America/Los_Angeles")}, "2026-03-05"),
        ("2026-03-06T00:00:00Z", {"zone": ZoneInfo("America/Los_Angeles")}, "2026-03-06"),
    ],
)
def test_dates(table, text, options, date):
    bring(table.group, f"Date,Game,Player\n{text},Go,Ann", **options)
    assert results(table.group) == [f"{date} Go: Ann"]


@pytest.mark.parametrize("kind", WRITERS)
def test_a_merged_cell_holds_for_each_of_its_rows(table, kind):
    rows = [
        ["Date", "Game", "Team", "Player", "Score"],
        [datetime.date(2026, 2, 13), "Go", "Red", "Ann", 9],
        ["", "", "", "Bo", ""],
        ["", "", "Blue", "Cy", 4],
        ["", "Azul", "", "Ann", 50],
    ]
    merged = [(1, 4, 0), (1, 3, 1), (1, 2, 2), (1, 2, 4)]
    bring(table.group, WRITERS[kind](rows, merged))
    assert results(table.group) == ["2026-02-13 Go: Ann+Bo 9 won, Cy 4", "2026-02-13 Azul: Ann 50"]


def test_a_sum_that_a_script_left_at_zero_is_worked_out(table):
    bring(table.group, with_formulas("=40+12", 30))
    assert outcomes(table) == ["Ann 52 won, Bo 30"]

"""Whatever a spreadsheet holds is kept, or is named with a count."""

import pytest

from tests.helpers.transfer.logs import bring, read
from tests.helpers.transfer.spreadsheets import log, outcomes

ODD = "Cells that could not be read are kept in the notes"


@pytest.mark.parametrize(
    ("header", "row", "outcome", "column", "cell"),
    [
        ("Players,Winner", "Ann+Bo,Zed", "Ann, Bo", "Winner", "Zed"),
        ("Players,Places", "Ann+Bo+Cy,1;2", "Ann, Bo, Cy", "Places", "1;2"),
        ("Players,Winner,Times", "Ann+Bo,Bo,lots", "Ann, Bo won", "Times", "lots"),
        ("Players,Winner,Minutes", "Ann+Bo,Bo,ages", "Ann, Bo won", "Minutes", "ages"),
        ("Players,Winning score", "Ann+Bo,40", "Ann, Bo", "Winning score", "40"),
    ],
)
def test_an_odd_cell_goes_into_the_notes(table, header, row, outcome, column, cell):
    content = log(header, row)
    report = bring(table.group, content, columns={"Winner": "won"}).outcome
    assert (outcomes(table), report.left_out) == ([outcome], [])
    assert table.group.plays.get().notes == f"{column}: {cell}"
    assert read(content)[0].remarks == [f"{ODD}: “{cell}”."]


def test_a_failed_formula_is_named_and_becomes_no_name(table):
    content = log("Player,Score,Where", "Ann,#DIV/0!,#REF!", "#REF!,20,")
    bring(table.group, content)
    assert outcomes(table) == ["Ann #DIV/0!, ? 20 won"]
    assert table.group.plays.get().place is None
    remark = "Cells with a formula that failed: “#DIV/0!”, “#REF!” (3 in all)."
    assert remark in read(content)[0].remarks


def test_unread_columns_are_counted_and_every_column_of_notes_is_kept():
    content = log("Ann,Bo,Mood,Notes,Comments", "30,20,Calm,One,Two", "31,20,,,", "32,20,Loud,,")
    (reading,) = read(content)
    assert "Columns that were not read: “Mood” (2 cells)." in reading.remarks
    assert reading.log.plays[0].notes == "One\nTwo"


def test_leaving_out_more_than_a_few_rows_is_a_question(table):
    few = log("Ann,Bo", "30,20") + "\nsoon,Go,30,20" * 3
    assert read(few)[0].questions == []
    many = few + "\nlater,Go,30,20"
    (question,) = read(many)[0].questions
    assert question.text.startswith("4 plays cannot be read. The first is Row 3 (Go, soon)")
    report = bring(table.group, many, **{question.option: question.choices[0]}).outcome
    assert (report.plays, len(report.left_out)) == (1, 4)


@pytest.mark.parametrize(
    "content",
    [log("Birds,Eggs,Total,Rank", "30,20,50,1"), log("Player,Birds,Eggs,Total", "Ann,30,20,50")],
)
def test_columns_that_add_up_to_a_score_are_its_breakdown(table, content):
    bring(table.group, content, result_of="Ann")
    side = table.group.plays.get().sides.get()
    assert side.score == 50
    assert [(row["label"], row["text"]) for row in side.breakdown] == [
        ("Birds", "30"),
        ("Eggs", "20"),
    ]


def test_a_home_made_shelf_is_a_list_of_games(table):
    content = (
        "Name,Play Time,Co-op,Own,Ann’s Rating,Rating Bo,BGG Rating\n"
        "Go,45 - 90,FALSE,TRUE,8,,7.6\nDyke,20,TRUE,FALSE,5,9,6.1"
    )
    (reading,) = read(content)
    shelf = reading.log
    games = [(game.name, game.minutes, game.is_coop) for game in shelf.games]
    assert games == [("Go", 90, False), ("Dyke", 20, True)]
    assert [(copy.game, copy.status) for copy in shelf.copies] == [("name:go", "owned")]
    ratings = [(rating.player, rating.value) for rating in shelf.ratings]
    assert ratings == [("name:ann", 8), ("name:ann", 5), ("name:bo", 9)]
    assert reading.remarks == ["Columns that were not read: “BGG Rating” (2 cells)."]
    assert bring(table.group, content).outcome.plays == 0


def test_games_with_only_ratings_are_offered_as_a_list():
    content = "Game,Ann rating\nGo,8\nDyke,5"
    assert [question.choices for question in read(content)[0].questions] == [("games", "plays")]
    assert len(read(content, rows="games")[0].log.ratings) == 2


def test_a_collection_names_the_columns_that_it_does_not_keep():
    (reading,) = read("objectname,objectid,own,avgweight\nGo,188,1,3.9")
    assert reading.remarks == ["Columns that were not read: “avgweight” (1 cell)."]


@pytest.mark.parametrize(
    ("header", "row", "notes"),
    [
        ("Player 1,Player 2,Score 1,Score 2,Score 3", "Ann,Bo,30,20,30", "Score 3: 30"),
        ("Ranking,Score", "Ann > Bo,40", "Score: 40"),
        ("Players,Winner,Faction", "Ann+Bo,Bo,Cats", "Faction: Cats"),
        ("Player,Score,Turn order", "Ann,30,999", "Turn order: 999"),
        ("Ann,Bo,First player", "30,20,Zed", "First player: Zed"),
    ],
)
def test_a_cell_that_goes_to_nobody_is_kept_and_named(header, row, notes):
    (reading,) = read(log(header, row))
    assert [play.notes for play in reading.log.plays] == [notes]
    assert f"{ODD}: “{notes.partition(': ')[2]}”." in reading.remarks


@pytest.mark.parametrize("content", [log("Ann,Bo", "30,20"), "Game,Own\nGo,yes"])
def test_rows_above_the_header_are_named(content):
    (reading,) = read(f"Our games\n\n{content}")
    assert "Rows above the header were not read: “Our games”." in reading.remarks


@pytest.mark.parametrize("header", ["Minutes", "Min players", "Max players", "BGG id", "Co-op"])
def test_a_list_of_games_names_the_cells_that_it_cannot_read(header):
    (reading,) = read(f"Game,Own,{header}\nGo,yes,some\nDyke,yes,0\nAzul,yes,")
    assert reading.remarks == ["Cells that could not be read: “some”."]


def test_a_list_of_games_names_cells_beyond_its_header():
    (reading,) = read("Game,Own,Minutes\nGo,yes,9,lent to Bo\nDyke,yes,9")
    assert reading.remarks == ["Cells beyond the last header were not read: “lent to Bo”."]


@pytest.mark.parametrize(
    ("header", "rows"),
    [
        ("Player,Rank", ["Ann,0", "Bo,1"]),
        ("Teams,Places", ["Ann; Bo,0; 1"]),
        ("Player 1,Rank 1,Player 2,Rank 2", ["Ann,0,Bo,1"]),
    ],
)
@pytest.mark.parametrize(("answer", "outcome"), [("0", "Ann won, Bo"), ("1", "Ann, Bo won")])
def test_places_of_0_and_1_are_asked_about(table, header, rows, answer, outcome):
    content = log(header, *rows)
    assert [question.option for question in read(content)[0].questions] == ["first_place"]
    bring(table.group, content, first_place=answer)
    assert outcomes(table) == [outcome]


def test_the_winning_score_goes_to_place_0(table):
    bring(table.group, log("Players,Places,Winning score", "Ann+Bo+Cy,0;1;2,40"))
    assert table.group.plays.get().sides.get(score=40).won


def test_places_from_0_under_names_are_asked_about(table):
    content = log("Ann,Bo,Cy", "0,1,2")
    assert [q.option for q in read(content, cells="places")[0].questions] == ["first_place"]
    bring(table.group, content, cells="places", first_place="0")
    assert outcomes(table) == ["Ann won, Bo, Cy"]


def test_a_place_of_1_point_0_has_no_0_in_it():
    assert read(log("Player,Rank", "Ann,1.0", "Bo,2.0"))[0].questions == []


def test_a_null_in_a_list_keeps_its_place(table):
    play = '{"date":"2026-02-13","game":"Go","players":["Ann","Bo"],"scores":[null,20]}'
    bring(table.group, f"[{play}]")
    assert outcomes(table) == ["Ann, Bo 20 won"]


def test_a_losing_score_can_equal_the_winning_score(table):
    bring(table.group, log("Winner,Winning score,Losing score", "Ann,30,30"))
    assert outcomes(table) == ["Ann 30 won, ? 30"]


def test_rows_of_one_play_that_disagree_lose_nothing():
    (reading,) = read(log("Player,Score,Minutes", "Ann,30,20", "Bo,20,50"))
    assert [(play.minutes, play.notes) for play in reading.log.plays] == [(20, "Minutes: 50")]


def test_a_co_op_result_on_each_row_is_read(table):
    bring(table.group, log("Player,Result", "Ann,Co-op win", "Bo,Co-op win"))
    assert {side.won for side in table.group.plays.get().sides.all()} == {True}


def test_a_win_that_cannot_be_read_is_kept():
    (reading,) = read(
        log("Ann,Bo", "yes,forfeit", "no,yes"), columns={"Bo": "result"}, cells="wins"
    )
    assert reading.log.plays[0].notes == "Ann, Bo: forfeit"


def test_the_total_under_a_list_of_games_is_no_game():
    (reading,) = read("Game,Own,Minutes\nGo,yes,9\nDyke,yes,9\nTotal,,18")
    assert [game.name for game in reading.log.games] == ["Go", "Dyke"]
    assert reading.remarks == ["These rows are totals, and were not read: 4."]


def test_scores_with_exponents_under_names_raise_no_doubt():
    (reading,) = read(log("Ann,Bo", "1.7E+01,19", "8.0E+01,64"))
    assert [side.score for play in reading.log.plays for side in play.sides] == [17, 19, 80, 64]

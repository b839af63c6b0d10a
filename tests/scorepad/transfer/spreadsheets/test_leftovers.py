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

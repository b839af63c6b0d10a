"""One row of a play differs from the others."""

import pytest

from tests.helpers.transfer.logs import read
from tests.helpers.transfer.spreadsheets import log

RESPELT = "Read as the game in the other rows of their play: “Azul.”."


def azul(*starts):
    rows = [f"{start},{name},9" for start, name in zip(starts, ["Ann", "Bo", "Cy"], strict=False)]
    (reading,) = read("\n".join(["Date,Game,Player,Score", *rows]))
    games = {game.id: game.name for game in reading.log.games}
    return [(games[play.game], len(play.seats)) for play in reading.log.plays], reading.remarks


@pytest.mark.parametrize("games", ["Azul. Azul Azul", "Azul Azul. Azul", "Azul. Azul"])
def test_stray_punctuation_does_not_split_a_play(games):
    starts = [f"2026-02-13,{game}" for game in games.split()]
    assert azul(*starts) == ([("Azul", len(starts))], [RESPELT])


def test_a_date_that_is_written_another_way_does_not_split_a_play():
    assert azul("2026-02-13,Azul", "2026-2-13,Azul", "13 Feb 2026,Azul") == ([("Azul", 3)], [])


def test_other_letters_are_pointed_out_and_not_merged():
    assert azul("2026-02-13,Azul", "2026-02-13,Azul", "2026-02-13,Azlu") == (
        [("Azul", 2), ("Azlu", 1)],
        ["These games may be misspelt, and were kept apart: “Azlu”."],
    )


def test_punctuation_that_differs_between_plays_is_pointed_out():
    assert azul("2026-02-13,Azul", "2026-02-14,Azul.", "2026-02-15,Azul")[1] == [
        "These games may be misspelt, and were kept apart: “Azul.”."
    ]


def test_a_solo_play_of_another_game_is_no_slip():
    assert azul("2026-02-13,Azul", "2026-02-13,Azul", "2026-02-13,Go")[1] == []


def test_a_slip_does_not_split_rounds():
    content = "Date,Game,Round,Ann,Bo\n2026-02-13,Azul,1,20,30\n2026-2-13,Azul.,2,40,15"
    (reading,) = read(content, columns={"Round": "round"}, cells="scores")
    assert [[side.score for side in play.sides] for play in reading.log.plays] == [[60, 45]]


def test_nothing_that_changes_between_rounds_is_lost():
    rows = ["1,Ann,5,Spy,1", "1,Bo,3,Cook,2", "2,Ann,4,Cook,2", "2,Bo,1,Cook,1", "3,Ann,1,Spy,2"]
    (reading,) = read(log("Round,Player,Score,Role,Turn order", *rows), columns={"Round": "round"})
    (play,) = reading.log.plays
    assert [seat.roles for seat in play.seats] == [("Spy", "Cook"), ("Cook",)]
    assert play.notes == "Turn order: Ann (1)\nTurn order: Bo (2)"


@pytest.mark.parametrize("titles", ["Place,,,Score,,", ",Place,,,Score,", ",,Place,,,Score"])
def test_a_blocks_title_can_stand_over_any_of_its_columns(titles):
    names = "Date,Game,Ann,Bo,Cy,Ann,Bo,Cy"
    (reading,) = read(f",,{titles}\n{names}\n2026-02-13,Azul,2,1,3,58,71,44")
    (play,) = reading.log.plays
    assert [(side.rank, side.score) for side in play.sides] == [(2, 58), (1, 71), (3, 44)]

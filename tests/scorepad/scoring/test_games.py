"""Every built-in sheet, played through as a phone would."""

import pytest

from scorepad.rules.sheets import built_in_sheets
from tests.helpers.games import GAMES
from tests.helpers.tables import column, fresh, side_key


def fill_in(table, key, columns):
    sheet = built_in_sheets()[key]
    play = table.start(sheet.name, ["Dev", "Mara", "Kit", "Noor"][: len(columns)], sheet.win_rule)
    if sheet.is_running:
        table.write(play, "pad:layout", "rows")
    for side, text in enumerate(columns):
        for number, entries in enumerate(text.split("|"), 1):
            for row, typed in (entry.split("=") for entry in entries.split()):
                cell = f"row.{number}.{row}" if sheet.has_rounds else f"row.{row}"
                cell = cell if sheet.rows else f"round.{number}"
                answer = table.type(play, side, typed, cell)
                assert answer["outcome"] == "applied", cell
    return play, play.pad.calculate(play.pad.texts())


@pytest.mark.parametrize("key", built_in_sheets())
def test_a_whole_game(table, key):
    columns, totals, asked, reason = GAMES[key]
    play, calculation = fill_in(table, key, columns)
    assert calculation.warnings == {}
    assert column(table.finish(play), "score") == totals
    for tiebreak, counts in asked.items():
        assert "Settle the tie?" in table.read(play)
        cells = {f"{side_key(play, i)}:tiebreak.{tiebreak}": n for i, n in enumerate(counts)}
        table.post("break_tie", play, tiebreak=tiebreak, **cells)
    assert fresh(play).reason == reason
    assert "Settle the tie?" not in table.read(play)
    best = min(totals) if play.win_rule == "lowest" else max(totals)
    assert len(fresh(play).winners()) == (1 if reason else totals.count(best))


@pytest.mark.parametrize(
    ("columns", "totals", "reason"),
    [
        (["river=7 forest=6"], [15], ""),
        (
            ["river=7 forest=3 nature=1", "river=5 forest=3 nature=5"],
            [14, 14],
            "won on nature tokens, 5 to 1",
        ),
    ],
)
def test_cascadia_alone_and_for_two(table, columns, totals, reason):
    play = table.finish(fill_in(table, "cascadia", columns)[0])
    assert (column(play, "score"), play.reason) == (totals, reason)


def test_a_blank_takes_no_tricks_once_they_are_all_accounted_for(table):
    play, _ = fill_in(table, "skull-king", ["||bid=0", "||bid=3 tricks=3", "||bid=1"])
    assert column(table.finish(play), "score") == [30, 60, -10]


def test_points_typed_straight_in_raise_no_doubt(table):
    _, calculation = fill_in(table, "hearts", ["points=10", "points=13", "points=3"])
    assert (calculation.warnings, calculation.values) == ({}, {})


def test_a_tiebreak_asks_when_only_totals_were_typed(table):
    assert "Most coins wins." in table.read(table.play("7 Wonders", {"Dev": 50, "Mara": 50}))


@pytest.mark.parametrize(
    ("key", "columns", "total", "warning"),
    [
        ("azul", ["rows=6"], 12, "The most that is possible is 5."),
        ("azul", ["rows=1.5"], 3, "A count is a whole number."),
        ("hearts", ["hearts=3", "hearts=4", "hearts=5"], 3, "This hand adds up to 12, not 26."),
    ],
)
def test_an_impossible_value_is_a_warning_and_still_counts(table, key, columns, total, warning):
    play, calculation = fill_in(table, key, columns)
    assert warning in " ".join(calculation.warnings.values())
    assert column(table.finish(play), "score")[0] == total


def test_the_end_never_locks_the_pad(table):
    play, _ = fill_in(table, "skyjo", ["cards=60|cards=45", "cards=1|cards=2"])
    assert table.type(play, 1, "3", "row.3.cards")["outcome"] == "applied"

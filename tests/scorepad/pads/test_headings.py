import pytest

from scorepad.pads.headings import headings
from tests.helpers.tables import fresh, side_key


@pytest.mark.parametrize(
    ("sides", "turns", "expected"),
    [
        ("A B C", [None, None, None], ["A", "B", "C"]),
        ("A B C", [3, 1, 2], ["B", "C", "A"]),
        ("A B C", [None, 1, None], ["B", "C", "A"]),
        ("A B C", [3, None, None], ["B", "C", "A"]),
        ("A+B C+D", [2, 4, 3, 1], ["C & D", "A & B"]),
        ("?Sam ?Sam", [2, 1], ["Sam 2", "Sam 1"]),
    ],
)
def test_columns_follow_as_much_of_the_turn_order_as_is_known(table, sides, turns, expected):
    play = table.start("Tak", sides.split())
    for seat, turn in zip(fresh(play).seats(), turns, strict=True):
        seat.turn = turn
        seat.save()
    assert [heading.name for heading in headings(fresh(play))] == expected


def test_a_queued_order_may_name_someone_who_has_left(table):
    play = table.start("Tak", ["A", "B"])
    assert table.write(play, "pad:order", f"gone {side_key(play, 1)}")["outcome"] == "applied"

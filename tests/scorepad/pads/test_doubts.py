"""What the pad questions, and what it will not let pass in silence."""

import pytest
from django.urls import reverse

from tests.helpers.forms import OpenForm, lineup_of
from tests.helpers.tables import column, fresh, side_key


def warnings(table, play, *entry):
    """Types one entry, and returns the server's warnings by row."""
    table.type(play, *entry)
    found = play.pad.calculate(play.pad.texts()).warnings
    return {key.partition(":")[2]: text for key, text in found.items()}


def test_an_offline_key_that_agrees_by_chance_does_not_hide_the_clash(table):
    play = table.start("Go", ["Ann", "Ben"])
    key = f"{side_key(play, 1)}:total"
    table.write(play, key, "1")
    first = table.write(play, key, "1", base=0)
    assert table.write(play, key, "15", base=first["version"])["outcome"] == "conflict"


def test_changing_12_to_15_is_one_entry_in_the_history(table):
    play = table.start("Go", ["Dev"])
    for text in ("1", "12", "1", "15"):
        table.type(play, 0, text)
    entries = table.client.get(reverse("pad_history", args=[play.uid])).json()["entries"]
    assert [(entry["before"], entry["after"]) for entry in entries] == [("12", "15"), ("", "12")]


def test_skull_king_questions_a_blank_bid_and_one_too_high(table):
    play = table.start("Skull King", ["Dev", "Mara"])
    assert warnings(table, play, 0, "2", "row.2.bid") == {}
    assert "bid of 3" in warnings(table, play, 0, "3", "row.2.bid")["row.2.bid"]
    table.type(play, 0, "1", "row.2.bid")
    assert "blank bid" in warnings(table, play, 1, "1", "row.2.tricks")["row.2.bid"]


def test_a_late_joiner_is_not_asked_about_the_rounds_before(table):
    play = table.start("Skull King", ["Dev"])
    table.type(play, 0, "1", "row.1.bid")
    table.type(play, 0, "1", "row.1.tricks")
    lineup_of(table.client, play).send(newcomer="Kit")
    assert warnings(table, play, 0, "0", "row.2.bid") == {}


def test_a_tick_that_holds_a_number_is_questioned(table):
    play = table.start("Yahtzee", ["Dev"])
    row = next(line.key for line in play.pad.sheet.lines if line.row.label == "Large straight")
    assert "1 for a tick" in warnings(table, play, 0, "10", row)[row]


@pytest.fixture
def level_on_cards(table):
    """Both score 2. Dev has three species, and Mara four."""
    play = table.start(sides=["Dev", "Mara"])
    table.write(play, "pad:layout", "rows")
    for side, grid, hand in [
        (0, "OA2 OA3 / . . / JA4 . WI4", "OA5"),
        (1, "DO2 DO3 / . . / JA5 . WI5 . MA5", "DO5"),
    ]:
        table.type(play, side, grid, "input.grid")
        table.type(play, side, hand, "input.hand")
    return table.finish(play)


def test_a_typed_count_that_overrules_the_cards_is_shown_and_can_be_dropped(table, level_on_cards):
    play = level_on_cards
    assert column(play, "won") == [False, True]
    assert "stays shared" not in table.read(play)
    form = OpenForm(table.client, play.get_absolute_url(), "/tiebreak/")
    form.send(**{f"{side_key(play, 0)}:tiebreak.species": 6})
    assert column(play, "won") == [True, False]
    assert "Dev: 6 species were typed, and count instead of the cards’ 3." in table.read(play)
    table.post("use_cards", play)
    assert (column(play, "won"), fresh(play).reason) == ([False, True], "won on species, 4 to 3")

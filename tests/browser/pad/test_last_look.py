"""Finish asks once, naming whatever is missing, doubtful or counted nowhere."""

import pytest
from playwright.sync_api import expect

from tests.helpers.tables import column, fresh, side_key

NAMES = ["Ann", "Ben", "Cy"]
ROUND_MISSED = "There is nothing for Cy in round 2."
# The game, its rule, each side's cells, and what is asked.
TABLES = [
    ("Tak", "highest", ["total=3", "total=2", "total=0"], []),
    ("Tak", "highest", ["total=3", "", ""], ["There is no score yet for Ben and Cy."]),
    ("Tak", "highest", ["round.1=1 round.2=1"] * 2 + ["round.1=5"], [ROUND_MISSED]),
    ("Tak", "highest", ["round.1=1 round.2=1"] * 2 + ["joined=2 round.2=5"], []),
    ("Uno", "highest", ["round.1=40", "round.2=25 round.4=9", "round.3=61"], []),
    (
        "Golf",
        "lowest",
        ["round.1=4 round.2=4 round.3=4"] * 2 + ["joined=3 round.3=9"],
        ["There is nothing for Cy in rounds 1 and 2."],
    ),
    (
        "6 nimmt!",
        "lowest",
        ["round.1=-12", "round.1=-70", "round.1=31"],
        ["No score can be below 0 in this game. Check what was typed for Ann and Ben."],
    ),
    (
        "Golf",
        "lowest",
        ["total=-12", "total=-70", "total=0"],
        ["The lowest total wins, and none is above zero. Type penalty points without a minus."],
    ),
    ("Golf", "lowest", ["total=-2", "total=7", "total=0"], []),
    (
        "Arboretum",
        "highest",
        ["row.OA=44", "row.OA=3", "row.MA=5"],
        ["Ann · Oak: Is 44 right? The most that is possible is 19."],
    ),
    (
        "Skull King",
        "highest",
        ["row.1.bid=1 row.1.tricks=1 row.2.bid=1"] + ["row.1.bid=0 row.2.bid=1"] * 2,
        [f"There is nothing for {name} in round 2." for name in NAMES]
        + ["The scores stop at round 1 of 10."],
    ),
    ("Sushi Go!", "highest", ["round.1=9 round.2=4"] * 3, ["The scores stop at round 2 of 3."]),
    ("Sushi Go!", "highest", ["round.1=9 round.2=4 round.3=7"] * 3, []),
    ("Sushi Go!", "highest", ["total=40", "total=31", "total=22"], []),
    ("Hearts", "lowest", ["row.1.hearts=13 row.1.queen=1", "", ""], []),
    ("Hearts", "lowest", ["row.1.hearts=5", "", ""], ["There is no score yet for Ben and Cy."]),
    (
        "Flip 7",
        "highest",
        ["total=204", "total=204", "total=90"],
        ["The lead is shared, so play another round."],
    ),
    ("Tak", "highest", ["total=3 round.1=3", "total=2 add.a=4", "add.a=1"], []),
    (
        "Tak",
        "no_points",
        [""] * 3,
        ["There is no result yet, but the play would count in the journal."],
    ),
]


def fill(table, play, columns):
    for side, cells in enumerate(columns):
        for row, text in (cell.split("=") for cell in cells.split()):
            assert table.type(play, side, text, row)["outcome"] == "applied"


def asked(phone):
    return expect(phone.page.locator("#last-look[open] li"))


@pytest.fixture
def play(table):
    return table.start(sides=["Dev", "Mara"])


def test_finish_names_what_is_amiss_and_asks_nothing_of_a_tidy_game(table, phone):
    for game, rule, columns, questions in TABLES:
        play = table.start(game, NAMES, rule)
        fill(table, play, columns)
        phone.open(play.pad)
        phone.tap("Finish")
        if questions:
            asked(phone).to_have_text(questions)
            assert fresh(play).finished_at is None
            phone.tap("Finish anyway")
        phone.sees("Rematch")


def test_a_guests_score_does_not_end_the_game_while_a_hand_is_half_in(table, play, new_guest):
    table.type(play, 0, "OA1 OA2", "input.grid")
    table.type(play, 0, "MA1 MA2", "input.hand")
    table.type(play, 1, "WI1 WI2", "input.grid")
    table.type(play, 1, "OA3 OA4 OA5 WI3 WI4 WI5 WI6", "input.hand")
    mara = new_guest("Mara")
    mara.tap("Cards", "link")
    mara.tap("Score")
    asked(mara).to_have_text(["Dev: the hand has 2 cards, not 7."])
    mara.sees("Finishing ends the game on every phone.")
    mara.tap("Keep scoring")
    assert fresh(play).finished_at is None


def test_finish_hears_first_of_what_another_phone_has_just_typed(table, phone):
    play = table.start("Wingspan", ["Dev", "Mara"])
    rows = [f"row.{row.key}" for row in play.pad.sheet.rows]
    fill(table, play, [" ".join(f"{row}=1" for row in rows)])
    phone.refuse_streams()
    phone.page.route("**/pad/state/*", lambda route: route.abort())
    phone.open(play.pad)
    edit = {"operation": "a", "key": f"{side_key(play, 1)}:{rows[0]}", "text": "9", "base": 0}
    table.admit("Kit").post(f"{play.pad.get_absolute_url()}edits/", edit)
    phone.page.unroute("**/pad/state/*")
    phone.tap("Finish")
    asked(phone).to_have_text(["Another phone may still be adding up for Mara."])


def test_a_correction_asks_only_about_what_is_new(table, phone):
    play = table.start("Tak", NAMES)
    fill(table, play, ["round.1=1 round.2=1"] * 2 + ["round.1=5"])
    phone.open(table.finish(play))
    phone.tap("Edit")
    phone.tap("Ann · Round 2: 1")
    phone.press("<")
    phone.tap("Done")
    asked(phone).to_have_text(["There is nothing for Ann in round 2."])
    phone.tap("Keep scoring")
    phone.press("7")
    phone.tap("Done")
    phone.sees("Ann wins")
    assert column(play, "score") == [8, 2, 5]

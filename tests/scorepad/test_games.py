"""A whole game of each built-in sheet, with totals worked out from the rules, not by the code.

A column is written as `row=text`, a round to a `|`. A tick is 1.
"""

import pytest

from scorepad.rules.sheets import built_in_sheets
from tests.tables import column, fresh, side_key

UPPER_62 = "ones=2 twos=6 threes=9 fours=12 fives=15 sixes=18"
SCYTHE = "popularity=10 stars=4 territories=5 resources=7"
SKULL_MADE, SKULL_ZERO = "bid=1 tricks=1", "bid=0 tricks=0"

# Columns, their totals, counts that the tied are asked for, and the reason for the result.
GAMES = {
    "arboretum": (
        ["OA=4+4 DO=5 WI=4", "MA=13 WI=4", "CA=9"],
        [17, 17, 9],
        {"species": [3, 5]},
        "won on species, 5 to 3",
    ),
    "wingspan": (
        ["birds=34 bonus=7 goals=12 eggs=14 food=3 tucked=6", "birds=45 bonus=4 goals=9 eggs=18"],
        [76, 76],
        {"food": [2, 1]},
        "won on unused food, 2 to 1",
    ),
    "7-wonders": (
        [
            "military=-2 coins=14 wonder=10 civic=13 commerce=4 guilds=5 compass=3 gear=2 tablet=1",
            "military=6 coins=8 wonder=3 civic=13 compass=3 gear=2 tablet=2",
            "coins=2 compass=2 gear=2 tablet=1 wild=1",
        ],
        [34 + 21, 24 + 31, 26],
        {},
        "won on coins, 14 to 8",
    ),
    "7-wonders-duel": (
        [
            "blue=20 green=6 yellow=3 guilds=5 wonders=9 progress=7 coins=8 military=2",
            "blue=31 wonders=20 coins=9",
        ],
        [54, 54],
        {},
        "won on blue points, 31 to 20",
    ),
    "cascadia": (
        [
            "bear=11 elk=9 salmon=8 hawk=5 fox=7"
            " mountain=7 forest=7 prairie=4 wetland=3 river=6 nature=1",
            "bear=19 elk=13 fox=14 mountain=7 forest=5 prairie=4 wetland=2 river=4 nature=4",
            "bear=4 mountain=5 forest=5 prairie=4 wetland=1 river=2",
        ],
        [40 + 27 + (2 + 3 + 1 + 3 + 3) + 1, 46 + 22 + (2 + 0 + 1 + 1 + 1) + 4, 4 + 17 + 1],
        {},
        "",
    ),
    "yahtzee": (
        [
            f"{UPPER_62} three=20 four=24 house=1 small=1 large=1 yahtzee=1 chance=22 further=1",
            UPPER_62.replace("ones=2", "ones=3"),
            UPPER_62,
        ],
        [62 + 66 + 145 + 100, 98, 62],
        {},
        "",
    ),
    "skull-king": (
        [
            "|".join(
                [SKULL_MADE] * 2
                + ["bid=3 tricks=3", "bid=2 tricks=4"]
                + [f"{SKULL_MADE} bonus=10"] * 6
            ),
            "|".join([SKULL_ZERO] * 7 + ["bid=0 tricks=1", SKULL_ZERO, f"{SKULL_ZERO} cards=8"]),
        ],
        [40 + 60 - 20 + 180, (10 + 20 + 30 + 40 + 50 + 60 + 70) - 80 + 90 + 80],
        {},
        "",
    ),
    "lost-cities": (
        [
            "yellow_wagers=1 blue_cards=35 blue_wagers=2 blue_long=1|red_cards=23|green_cards=0",
            "white_cards=15 white_wagers=1|purple_cards=40|red_cards=38",
        ],
        [-40 + 65 + 3, -10 + 20 + 18],
        {},
        "",
    ),
    "azul": (
        ["track=40 rows=2 columns=1 colours=1", "track=52 rows=1 columns=1"],
        [61, 61],
        {},
        "won on full rows, 2 to 1",
    ),
    "ticket-to-ride": (
        [
            "length1=1 length2=1 length3=1 length4=1 length5=1 length6=2"
            " made=30 failed=9 longest=1",
            "length6=4 made=29 failed=-4",
        ],
        [54 + 30 - 9 + 10, 85],
        {"tickets": [3, 3]},
        "level on completed tickets, 3 each; won on the longest path, 1 to 0",
    ),
    "hearts": (
        [
            "hearts=13 queen=1|hearts=3|hearts=0|hearts=13 queen=1|hearts=13 queen=1",
            "|hearts=4 queen=1|hearts=2 queen=1||",
            "|hearts=6|hearts=11||",
            "|hearts=0|||",
        ],
        [3, 78 + 17 + 15, 78 + 17, 78],
        {},
        "",
    ),
    "flip-7": (
        [
            "numbers=45 double=1 modifiers=4 seven=1|numbers=48 double=1",
            "numbers=30 bust=1|numbers=20 modifiers=10",
            "bust=1|numbers=12",
        ],
        [109 + 96, 30, 12],
        {},
        "",
    ),
    "terraforming-mars": (
        [
            "rating=38 awards=7 milestones=2 greeneries=8 cities=11 cards=14",
            "rating=50 milestones=1 cards=33",
        ],
        [88, 88],
        {"money": [12, 40]},
        "won on money, 40 to 12",
    ),
    "everdell": (
        ["cards=28 tokens=9 prosperity=8 journey=5 events=6", "cards=40 events=16"],
        [56, 56],
        {"events": [2, 2], "resources": [1, 4]},
        "level on events achieved, 2 each; won on resources, 4 to 1",
    ),
    "kingdomino": (
        [
            "wheat=5×2+3×1 forest=4 lake=3 grassland=2 swamp=2 mine=6 centred=1 complete=1",
            "lake=9x5",
        ],
        [45, 45],
        {"territory": [5, 9]},
        "won on the largest territory, 9 to 5",
    ),
    "skyjo": (
        ["cards=20 closed=1|cards=-3 closed=1|cards=65", "cards=15|cards=-5|cards=8 closed=1"],
        [40 - 3 + 65, 18],
        {},
        "",
    ),
    "qwixx": (
        ["red=12 yellow=4 green=1 blue=0 penalties=2", "red=11 blue=7 penalties=3"],
        [79, 79],
        {},
        "",
    ),
    "agricola": (
        [
            "fields=1 pastures=2 grain=6 vegetables=0 sheep=5 boar=7 cattle=1"
            " unused=3 stables=2 stone=4 people=4 begging=1 cards=6",
            "fields=5 grain=3 vegetables=9 sheep=8 boar=2 cattle=5 clay=3 people=2",
        ],
        [(-1 + 2 + 3 - 1 + 2 + 4 + 1) + 22, (4 - 1 + 1 + 4 + 4 + 1 + 3) + 9],
        {},
        "",
    ),
    "scythe": (
        [
            SCYTHE,
            "popularity=13 stars=2 territories=2 resources=3 structures=4 coins=12",
            "popularity=6 stars=6 territories=1 resources=4",
        ],
        [37, 37, 22],
        {"units": [9, 9], "power": [3, 3]},
        "level on units and structures, 9 each; level on power, 3 each; won on"
        " popularity, 13 to 10",
    ),
    "harmonies": (
        ["trees=14 mountains=8 fields=10 buildings=5 water=11 animals=42", "trees=30 animals=60"],
        [90, 90],
        {"cubes": [11, 13]},
        "won on animal cubes, 13 to 11",
    ),
}


def fill_in(table, key, columns):
    sheet = built_in_sheets()[key]
    play = table.start(sheet.name, ["Dev", "Mara", "Kit", "Noor"][: len(columns)], sheet.win_rule)
    for side, text in enumerate(columns):
        for number, entries in enumerate(text.split("|"), 1):
            for row, typed in (entry.split("=") for entry in entries.split()):
                cell = f"row.{number}.{row}" if sheet.has_rounds else f"row.{row}"
                answer = table.type(play, side, typed, cell)
                assert answer["outcome"] == "applied", cell
    return play, answer["state"]["calculation"]


@pytest.mark.parametrize("key", built_in_sheets())
def test_a_whole_game(table, key):
    columns, totals, asked, reason = GAMES[key]
    play, calculation = fill_in(table, key, columns)
    assert calculation["warnings"] == {}
    assert bool(calculation["ending"]) == built_in_sheets()[key].has_rounds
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
    assert (calculation["warnings"], calculation["values"]) == ({}, {})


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
    assert warning in " ".join(calculation["warnings"].values())
    assert column(table.finish(play), "score")[0] == total


def test_the_end_follows_a_correction_and_never_locks_the_pad(table):
    play, calculation = fill_in(table, "skyjo", ["cards=60|cards=45", "cards=1|cards=2"])
    assert "100 is reached" in calculation["ending"]
    assert table.type(play, 1, "3", "row.3.cards")["outcome"] == "applied"
    assert table.type(play, 0, "6", "row.1.cards")["state"]["calculation"]["ending"] == ""

"""What the pad says once a game of rounds has reached its end."""

from scorepad.rules.sheets import built_in_sheets, check_sheet
from tests.helpers.browser.twins import on_the_phone, waiting_play
from tests.helpers.games import GAMES
from tests.helpers.games.scoring import Game

LEVEL = ("points=120|points=85", "points=100|points=105", "points=9|points=9")
SUSHI = "nigiri=3|nigiri=4|nigiri=5"
SEASONS = "first=1 second=2|" * 3
PIT = check_sheet({"format": 1, "key": "pit", "name": "Pit", "target": -50}, "")
REACHED = "{} is reached, so this round is the last. Tap Finish, or play on."
LAST = "That was round {}, the last. Tap Finish, or play on."


def endings(phone, games):
    plays = [waiting_play(g.sheet, g.sides, g.cells, g.sheet.win_rule) for g in games]
    return [each["ending"] for each in on_the_phone(phone, plays, "ending")]


def test_each_whole_game_of_rounds_has_ended(phone):
    sheets = built_in_sheets().values()
    games = [Game(sheet, *GAMES[sheet.key][0]) for sheet in sheets]
    assert [*map(bool, endings(phone, games))] == [sheet.has_rounds for sheet in sheets]


def test_the_end_waits_for_what_is_still_to_come(phone):
    cases = {
        Game("flip-7", *LEVEL): "The lead is shared, so play another round.",
        Game("flip-7", f"{LEVEL[0]}|points=20", f"{LEVEL[1]}|bust=1", LEVEL[2]): REACHED.format(
            200
        ),
        Game("flip-7", "points=50", "points=50"): "",
        Game("sushi-go", SUSHI, SUSHI): "",
        Game("sushi-go", f"{SUSHI} puddings=2", SUSHI): LAST.format(3),
        Game("cartographers", f"{SEASONS}first=1"): "",
        Game("cartographers", f"{SEASONS}first=1 second=0"): LAST.format(4),
        Game("skyjo", "cards=60|cards=45", "cards=1|cards=2"): REACHED.format(100),
        Game("skyjo", "cards=6|cards=45", "cards=1|cards=2"): "",
        Game(PIT, "round=-5"): "",
        Game(PIT, "round=-50"): REACHED.format("−50"),
    }
    assert endings(phone, cases) == [*cases.values()]


def test_the_pad_says_so_with_no_wifi(table, phone):
    phone.open(table.start("Skyjo", ["Dev"], "lowest").pad)
    phone.lose_wifi()
    phone.press("100")
    phone.sees(REACHED.format(100))

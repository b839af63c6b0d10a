"""Away, a phone gives each play the result that the server will store."""

from random import Random
from types import SimpleNamespace

from journal.language.wording import stored_points
from journal.models import Game, Play, Side
from journal.plays.breakdowns import breakdown_of
from journal.plays.outcomes import Outcome, headline_for
from scorepad.rules.sheets import built_in_sheets
from scorepad.scoring.results import judge
from tests.helpers.browser.twins import NAMES, on_the_phone, waiting_play
from tests.kept.make_pads import random_cells


def random_play(random, sheet):
    """Scores are small, so that ties are common."""
    sides = [*"abcd"[: random.randint(1, 4)]]
    has_rows = sheet.rows and random.random() < 0.4
    cells = random_cells(random, sheet, sides, rounds=2) if has_rows else {}
    cells = {key: text for key, text in cells.items() if text != "4 4"}
    rows = random.choice([[], ["total"], ["total"], ["round.1", "round.2"], ["total", "add.1"]])
    rows += [f"tiebreak.{step.key}" for step in sheet.tiebreaks]
    for side in sides:
        cells |= {f"{side}:{row}": random.choice("1122 ").strip() for row in rows}
    if random.random() < 0.2:
        cells["pad:winners"] = random.choice(["a", " ".join(sides), "draw", "nobody"])
    win_rule = random.choice(["highest", "highest", "lowest", "no_points"])
    return waiting_play(sheet, sides, cells, win_rule)


def as_shown(score):
    return "" if score is None else stored_points(score)


def on_the_server(play):
    sides = [Side(key=side["key"]) for side in play["sides"]]
    verdict = judge(Play(win_rule=play["win_rule"]), sides, play["sheet"], play["cells"])
    outcomes = [Outcome([name], side.won) for name, side in zip(NAMES, sides, strict=False)]
    stored = SimpleNamespace(standings=lambda: sides, win_rule=play["win_rule"], game=Game())
    return {
        "result": [[as_shown(side.score), bool(side.won), side.rank] for side in sides],
        "headline": headline_for(
            outcomes, is_finished=True, is_coop=False, decided_by=verdict.decided_by
        ),
        "breakdown": sorted(
            [[as_shown(points), is_leading] for points, is_leading in row.cells]
            for row in breakdown_of(stored)
        ),
    }


def test_scores_winners_ranks_headlines_and_breakdowns_agree(phone):
    random = Random(30)
    plays = [random_play(random, sheet) for sheet in [*built_in_sheets().values()] * 25]
    found = on_the_phone(phone, plays, "result", "headline", "breakdown")
    for play, theirs in zip(plays, found, strict=True):
        theirs["breakdown"].sort()
        assert theirs == on_the_server(play), (play["sheet"].key, play["win_rule"], play["cells"])
    headlines = " ".join(each["headline"] for each in found)
    for words in ("wins", "share it", "a draw", "Nobody won", "No winner", "lost", "solo"):
        assert words in headlines

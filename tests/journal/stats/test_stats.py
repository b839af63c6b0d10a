"""A small journal whose figures were worked out without the code.

| Date     | Game           | Result                                                |
|----------|----------------|-------------------------------------------------------|
| 3 Jan 25 | Azul           | Dev 17, Mara 17, Kit 9: a shared win                  |
| 3 Jan 25 | Skyjo (lowest) | Dev 12, Mara 30, Kit −3                               |
| 7 Feb 25 | Codenames      | Dev, Mara and Noor beat Kit and a guest               |
| 7 Feb 25 | Pandemic       | Dev and Mara lose together                            |
| 6 Feb 26 | Azul           | Mara 30, Dev 20                                       |
| 6 Feb 26 | Azul           | Dev 70, a bot 75                                      |
"""

import datetime
import re
from decimal import Decimal

import pytest

from journal.charts.columns import histogram
from journal.charts.lines import score_lines
from journal.models import Game, Player
from journal.stats.games.summary import GameTally
from journal.stats.group.ratings import LeaderboardTally
from journal.stats.group.summary import GroupTally, neglected
from journal.stats.group.years import ReviewTally
from journal.stats.history.cache import history_of
from journal.stats.history.results import Contest, PlayResult, Way
from journal.stats.history.selection import Selection, Span
from journal.stats.players.summary import PlayerTally
from journal.stats.tallies.distributions import Typical
from journal.stats.tallies.samples import plays_needed
from journal.stats.tallies.standings import StandingsTally


@pytest.fixture
def results(table):
    table.play("Azul", {"Dev": 17, "Mara": 17, "Kit": 9}, on="2025-01-03")
    table.play("Skyjo", {"Dev": 12, "Mara": 30, "Kit": -3}, rule="lowest", on="2025-01-03")
    teams = {"Dev+Mara+Noor": "", "Kit+?": ""}
    table.play("Codenames", teams, winners=["Dev+Mara+Noor"], rule="no_points", on="2025-02-07")
    table.play("Pandemic", {"Dev+Mara": ""}, winners=[], coop=True, on="2025-02-07")
    table.play("Azul", {"Mara": 30, "Dev": 20}, on="2026-02-06")
    table.play("Azul", {"Dev": 70, "Bot": 75}, on="2026-02-06")
    return history_of(table.group).results


def tallied(tally, results):
    tally.add(results)
    return tally.summary()


def game_summary(table, name):
    its_plays = Selection.of_game(Game.objects.get(name=name).pk)
    return history_of(table.group).summarise(GameTally, among=its_plays)


def player(name):
    return Player.objects.get(name=name)


def summary_of(table, name):
    return history_of(table.group).summarise(PlayerTally, player(name).pk)


def board(table):
    rows = history_of(table.group).summarise(LeaderboardTally)
    return [(row.standing.player.name, row.rank, row.is_champion) for row in rows]


def test_wins_expected_wins_and_streaks(results):
    table = {s.player.name: s for s in tallied(StandingsTally(), results)}
    counts = {name: (s.plays, s.contests, s.wins) for name, s in table.items()}
    assert counts == {"Mara": (5, 4, 3), "Dev": (6, 4, 2), "Noor": (1, 1, 1), "Kit": (3, 3, 1)}
    assert table["Dev"].expected == pytest.approx(2 / 3 + 1 / 3 + 3 / 5 + 1 / 2)
    # Mara's two wins stand either side of the co-op loss.
    assert (table["Mara"].streak, table["Mara"].longest_streak) == (2, 2)
    assert (table["Dev"].streak, table["Dev"].longest_streak) == (0, 1)


def test_head_to_head_leaves_out_teammates_guests_and_bots(table, results):
    dev = summary_of(table, "Dev")
    rivalries = {r.opponent.name: (r.ahead, r.level, r.behind) for r in dev.rivalries}
    assert rivalries == {"Mara": (1, 1, 1), "Kit": (2, 0, 1)}
    assert (len(dev.dates), dev.nemeses, dev.solo.plays, dev.solo.wins) == (3, [], 1, 0)
    assert [(g.game.name, g.best) for g in dev.games[:2]] == [("Codenames", None), ("Azul", 20)]


def test_ratings_move_by_the_surprise_of_each_pair(results):
    def ratings(count):
        rows = tallied(LeaderboardTally(), results[:count])
        return {row.standing.player.name: row.rating for row in rows}

    # Each winner draws one equal and beats another: 32 × (0 + ½) ÷ 2.
    assert ratings(1) == {"Dev": 1008, "Mara": 1008, "Kit": 984}
    # 24 points behind, Kit is expected to take 0.4655 from each: 32 × 2 × 0.5345 ÷ 2 = 17.1.
    assert ratings(2) == {"Dev": 1007, "Mara": 991, "Kit": 1001}
    assert ratings(4) == ratings(3)
    assert ratings(6) == ratings(5)


def test_a_games_figures(table, results):
    azul = game_summary(table, "Azul")
    assert (azul.plays, azul.record.score, azul.record.holders) == (3, 30, ["Mara"])
    assert azul.typical_win == Decimal("23.5")
    assert azul.by_player_count == [
        Typical(2, 1, 25, 30),
        Typical(3, 1, 17, 17),
    ]
    bands = {column.tick: column.count for column in histogram(azul).columns}
    assert bands == {"5": 1, "10": 0, "15": 2, "20": 1, "25": 0, "30": 1}


def test_the_lowest_score_is_the_good_end_of_the_chart(table):
    for scores in ({"Dev": 12, "Kit": -3}, {"Dev": 30, "Kit": 5}):
        table.play("Skyjo", scores, rule="lowest")
    skyjo = game_summary(table, "Skyjo")
    assert [scores for _, scores in skyjo.trend.points] == [[12, -3], [30, 5]]
    heights = [y for line in score_lines(skyjo).lines for _, y in line.dots]
    assert heights[2] < heights[3] < heights[0] < heights[1]


def test_row_averages_leave_blanks_out(table):
    play = table.start("Hearts", ["Dev", "Mara"])
    for side, row, text in [(0, "round.10", "3"), (0, "round.2", "0"), (1, "round.2", "5")]:
        table.type(play, side, text, row)
    assert "Round 2 2.5 2 Round 10 3 1" in table.read(table.finish(play).game)


def test_a_year_in_review(table, results):
    review = tallied(ReviewTally(Span.of_year(2025)), results)
    assert [standing.player.name for standing in review.champions] == ["Dev", "Mara"]
    assert (review.summary.plays, review.summary.nights, review.shared_wins) == (4, 2, 1)
    assert [(game.name, best.score) for game, best in review.records] == [
        ("Azul", 17),
        ("Skyjo", -3),
    ]
    assert "new game" not in table.read("/stats/2026/")
    assert "2 plays 1 night 1 game 2 players" in table.read("/stats/2026/")


def test_figures_can_be_limited_to_a_period(table, results):
    period = "?start=2025-01-01&end=2025-01-31"
    assert "2 plays 1 night 2 games" in table.read(f"/stats/{period}")
    assert "1 win of 2" in table.read(player("Dev").get_absolute_url() + period)
    assert "17 record" in table.read(Game.objects.get(name="Azul").get_absolute_url() + period)
    assert "year-month-day" in table.refusal("/stats/?start=1/2/25")
    assert "No finished play matches" in table.read("/stats/?end=0001-01-01")


def test_a_nemesis_takes_three_losses_and_the_highest_share(table):
    for rival, losses, wins in [("Mara", 4, 3), ("Kit", 3, 1), ("Noor", 2, 0), ("?", 5, 0)]:
        for score in [0] * losses + [2] * wins:
            table.play("Go", {"Dev": score, rival: 1})
    assert [each.opponent.name for each in summary_of(table, "Dev").nemeses] == ["Kit"]
    assert summary_of(table, "Mara").nemeses == []


def test_a_visitors_few_plays_do_not_count_beside_a_regulars_many(table):
    for _ in range(5):
        table.play("Go", {"Dev": 0, "Kit": 1})
        table.play("Sky", {"Dev+Kit": ""}, winners=["Dev+Kit"], coop=True)
    for _ in range(17):
        for score in (0, 0, 2):
            table.play("Go", {"Dev": score, "Mara": 1})
            table.play("Sky", {"Dev+Mara": ""}, winners=["Dev+Mara"] if score else [], coop=True)
    page = table.read(player("Dev"))
    assert re.findall(r"(?:Nemesis|partner in co-op): (\w+)", page) == ["Mara", "Mara"]
    assert board(table) == [("Mara", 1, True), ("Dev", 2, False), ("Kit", None, False)]
    assert "won 5 of 5 · 1 more to rank" in table.read("/stats/")


@pytest.mark.parametrize(("most", "needed"), [(0, 5), (50, 5), (51, 6), (300, 30), (9000, 30)])
def test_a_sample_is_a_tenth_of_the_largest_within_limits(most, needed):
    assert plays_needed([1, most], at_least=5) == needed


def test_one_win_of_one_ranks_below_nineteen_of_twenty_three(table):
    table.play("Go", {"Noor": 1, "Kit": 0})
    for score in [2] * 19 + [0] * 4:
        table.play("Go", {"Dev": score, "Mara": 1})
    assert board(table)[:3] == [("Dev", 1, True), ("Mara", 2, False), ("Noor", None, False)]


def test_with_the_champion_archived_nobody_without_a_win_is_crowned(table):
    for _ in range(5):
        play = table.play("Go", {"Mara": 2, "Dev": 1})
    table.post("player_edit", player("Mara"), name="Mara", colour="red", is_archived="on")
    assert board(table) == [("Dev", 1, False), ("Mara", None, False)]
    assert "Mara 5 of 5" in table.read(play.game)
    assert "Mara" not in table.client.get("/play/?game=Go").text.partition("<datalist")[0]


def group_with(counts):
    day = datetime.date(2026, 1, 1)
    games = [Game(pk=pk) for pk, count in enumerate(counts, 1) for _ in range(count)]
    way = Way("highest", Contest.SOLO)
    nobody = frozenset()
    results = [
        PlayResult(0, "", game, day, 1, way, (), nobody, nobody, nobody, True) for game in games
    ]
    return tallied(GroupTally(), results)


def test_milestones_and_the_h_index():
    assert group_with([4, 5, 9, 10, 24, 25]).milestones == {5: 5, 10: 3, 25: 1}
    summary = group_with([21, 18, 16, 16, 13, 13, 11, 10, 8, 8, 8, 7])
    assert summary.h_index == 8


def test_games_gather_dust_after_whole_months():
    last = {"Go": datetime.date(2026, 1, 2), "Azul": datetime.date(2026, 1, 3)}
    assert [game for game, _ in neglected(last, datetime.date(2026, 7, 2), 6)] == ["Go"]


def test_the_order_of_entry_does_not_matter_and_a_deletion_reverts(table):
    def enter(dates):
        plays = [table.play("Go", {"Dev": int(date[6]), "Mara": 6.5}, on=date) for date in dates]
        page = table.read("/stats/") + table.read(player("Dev"))
        for play in plays:
            table.post("play_delete", play)
        table.read("/")
        return page

    table.play("Go", {"Dev": 1, "Mara": 0}, on="2025-05-02")
    before = table.read("/stats/")
    assert enter(["2025-07-04", "2025-06-06"]) == enter(["2025-06-06", "2025-07-04"])
    assert table.read("/stats/") == before


def test_streaks_follow_a_forgotten_first_game_as_it_is_moved_up(table):
    for score in (2, 2, 0):
        forgotten = table.play("Go", {"Dev": score, "Mara": 1})
    streaks = [summary_of(table, "Dev").standing.streak]
    for _ in range(3):
        table.post("play_shift", forgotten, to="earlier")
        streaks.append(summary_of(table, "Dev").standing.streak)
    assert streaks == [0, 1, 2, 2]


def test_a_coop_games_chart_is_one_line(table):
    for score in (9, 12):
        table.play("Just One", {"Dev+Mara": score}, coop=True)
    chart = score_lines(game_summary(table, "Just One"))
    assert [line.player.name for line in chart.lines] == ["Together"]

"""What a play counts for, and the words for how it ended, are the same on every page."""

import datetime
from decimal import Decimal

import pytest
from django.utils import timezone

from journal.language.rounding import rounded
from journal.language.wording import worded_length
from journal.models import Campaign, Play, Player, Side
from journal.plays.outcomes import headline
from journal.stats.games.details import DetailsTally
from journal.stats.games.summary import GameTally
from journal.stats.history.cache import history_of
from journal.stats.history.selection import Selection
from journal.stats.tallies.standings import Standing
from journal.templatetags.journal import ago
from journal.templatetags.shelves import money
from scorepad.arboretum.stats import ArboretumTally
from tests.helpers.arboretum_pads import enter
from tests.helpers.journal.keepsakes import text_of
from tests.helpers.log_forms import logging

DAY = "2025-03-07"


def figures(play, kind=GameTally):
    return history_of(play.group).summarise(kind, among=Selection.of_game(play.game_id))


def page_of(table, name):
    return table.read(Player.find(table.group, name))


def ended(table, ending, **scores):
    form = logging(table, people=scores).answer(ending=ending)
    for name, score in scores.items():
        form.row(name, score=str(score))
    return form.save()


def test_an_abandoned_game_is_a_play_but_has_no_record_best_or_average(table):
    table.play("Azul", {"Dev": 50, "Mara": 40}, on=DAY)
    play = ended(table, "abandoned", Dev=90, Mara=80)
    summary = figures(play)
    assert (summary.plays, summary.record.score, sorted(summary.scores)) == (2, 50, [40, 50])
    assert [best for _standing, best in summary.table] == [50, 40]
    assert figures(play, DetailsTally).parts[0].whole.average == 45
    assert "A new" not in table.read(play) + text_of(table.client, "night_picture", play.night.uid)


@pytest.mark.parametrize(
    ("ending", "words"), [("abandoned", "Left unfinished"), ("draw", "It was a draw")]
)
def test_scores_with_no_winner_say_why_wherever_they_are_shown(table, ending, words):
    play = ended(table, ending, Dev=90, Mara=80)
    pages = [table.read(page) for page in (play, play.night, play.game, "/nights/", "/book/")]
    pages += [text_of(table.client, "play_picture", play.uid)]
    pages += [text_of(table.client, "night_picture", play.night.uid)]
    assert [page.count(words) for page in pages] == [1] * 7


def test_an_abandoned_arboretum_has_no_best_path(table):
    play = table.start()
    enter(table, play)
    assert figures(table.finish(play), ArboretumTally).best
    table.post("pad_reopen", play)
    table.write(play, "pad:winners", "abandoned")
    assert figures(table.finish(play), ArboretumTally) == ([], None, [])


@pytest.mark.parametrize(
    ("rule", "winners", "record"),
    [("highest", ["Dev+Mara"], None), ("lowest", [], None), ("lowest", ["Dev+Mara"], 0)],
)
def test_a_co_ops_zero_is_a_record_only_as_a_perfect_game(table, rule, winners, record):
    for score in ("", 0, 0):
        play = table.play("Crew", {"Dev+Mara": score}, winners=winners, coop=True, rule=rule)
    found = figures(play).record
    assert (found and found.score) == record


def test_a_zero_beside_a_score_is_a_score(table):
    table.play("Go", {"Dev": 0, "Mara": 0}, winners=["Dev"])
    assert figures(table.play("Go", {"Dev": 0, "Mara": 3})).scores == {0: 1, 3: 1}


@pytest.mark.parametrize(
    ("winners", "words"), [(["Dev"], "Dev wins"), ([], "Dev lost"), (None, "Dev played solo")]
)
def test_nobody_plays_together_alone(table, winners, words):
    play = table.play("Crew", {"Dev": 4}, winners=winners, coop=True)
    assert headline(play) == words
    assert words in table.read("/nights/")
    for page in (play, play.night, play.game, "/book/"):
        assert "together" not in table.read(page).lower()


def test_a_bot_owns_no_night_and_leads_no_campaign(table):
    for game in ("Azul", "Azul", "Azul"):
        play = table.play(game, {"Dev": 2, "Mara": 1, "Bot": 3})
    campaign = Campaign.named("Tiles", play.game)
    Play.objects.update(campaign=campaign)
    assert "belongs" not in text_of(table.client, "night_picture", play.night.uid)
    assert "led by" not in text_of(table.client, "campaign_picture", campaign.uid)
    assert "Wins Points Dev 0 6 Mara 0 3 The story" in table.read(campaign)
    for _ in range(2):
        table.play("Go", {"Dev": 1, "Mara": 2})
    assert text_of(table.client, "night_picture", play.night.uid).endswith("belongs to Mara")


def test_the_years_picture_counts_wins_out_of_results(table):
    play = table.play("Azul", {"Dev": 2, "Mara": 1})
    ended(table, "abandoned", Dev=1, Mara=2)
    table.play("Crew", {"Dev+Mara": ""}, winners=["Dev+Mara"], coop=True)
    table.play("Crew", {"Dev+Mara": 3}, coop=True)
    words = text_of(table.client, "year_picture", play.night.date.year)
    assert "Azul: 🏆 Dev · 1 of 1\nCrew: 🏆 Won 1 of 1" in words


def test_the_winners_score_alone_is_a_win_over_everyone_else(table):
    play = logging(table, people=["Ben", "Mara", "Kit"]).row("Ben", score="40").save()
    # This is how every release has stored it.
    Play.objects.update(decided_by="score")
    Side.objects.exclude(won=True).update(won=False, rank=None)
    table.group.revise(play)
    assert "Ben wins" in table.read(play)
    assert "1 win of 1 0.3 expected" in page_of(table, "Ben")
    assert "0 wins of 1" in page_of(table, "Kit")
    assert "Ben won 1 of 1 against others 1 play" in table.read("/players/")
    assert "Ben 1 of 1" in table.read(play.game)
    assert "Ben won 1 of 1" in table.read("/stats/")
    assert "Most wins 🏆 Ben" in table.read(f"/stats/{play.night.date.year}/")


def test_halves_round_up(table):
    assert Standing(None, contests=8, wins=1).win_percent == 13
    assert Standing(None, expected=sum([0.1] * 8) + 0.25).expected_wins == Decimal("1.1")
    assert (worded_length(630), money(Decimal("0.125"), "")) == ("11 h", "0.13")
    assert rounded(Decimal("-2.25"), 1) == Decimal("-2.3")
    for score in (2, 1, 1, 1, 1, 1, 1, 2):
        winners = ["Dev"] if not Play.objects.exists() else []
        play = table.play("Patience", {"Dev": score}, winners=winners)
    assert "13% won, 1 of 8" in table.read(play.game)
    assert figures(play, DetailsTally).parts[0].whole.average == Decimal("1.3")


@pytest.mark.parametrize(
    ("days", "words"),
    [
        *[(722, "2 years"), (548, "18 months"), (400, "1 year"), (59, "2 months")],
        *[(45, "6 weeks"), (13, "2 weeks"), (10, "10 days"), (1.9, "2 days"), (1.5, "36 hours")],
    ],
)
def test_a_time_ago_is_near_the_truth(days, words):
    moment = timezone.now() - datetime.timedelta(days=days)
    assert ago(moment) == words.replace(" ", "\xa0") + " ago"

"""What the journal makes of roles, turns, scenarios, expansions, places and lengths."""

import re

import pytest

from journal.models import Place, Player
from tests.helpers.forms import editing
from tests.helpers.log_forms import logging


def duel(table, winner, dev="", mara="", times=1, **facts):
    form = logging(table, "Root").row("Dev", roles=dev, turn=1).row("Mara", roles=mara)
    for name in ("Dev", "Mara"):
        form.row(name, score=30 if name == winner else 20)
    return form.facts(**{"expansions": [], **facts}).answer(times=times).save()


def attempt(table, verdict, scenario, score="", people=("Dev", "Mara"), times=1):
    form = logging(table, "Sky", people).set(sides="coop" if people[1:] else "alone")
    form.row("Dev", score=score).answer(verdict=verdict, together=score, times=times)
    return form.facts(scenario=scenario).save()


def test_a_games_page_has_no_section_without_data(table):
    page = table.read(table.play("Go", {"Dev": 2, "Mara": 1}).game)
    for absent in ("By role", "turn order", "cenario", "expansion", "length", "by number"):
        assert absent not in page


def test_a_game_by_role_turn_scenario_and_expansion(table):
    duel(table, "Mara", "Cat", "Owl", times=4, minutes=60, scenario="Winter")
    duel(table, "Dev", "Cat", "Owl", minutes=100, scenario="Lake")
    play = duel(table, "Dev", "Rat", "Owl", new_expansions="Rats")
    page = table.read(play.game)
    # The Rat has won every time, but once is too few to rank.
    assert "Owl 6 67% 4 of 6 26.7 Cat 5 20% 1 of 5 22 Rat 1 1 of 1 30" in page
    assert "1st 6 33% 2 of 6 23.3 Later 6 67% 4 of 6 26.7" in page
    assert "Lake 1 Dev (1) 25 Winter 4 Mara (4) 25" in page
    assert "Rats 1 Dev (1) 25 Without it 5 Mara (4) 25" in page
    assert "1 h typical length" in page
    editing(table.client, "role_edit", play.game.roles.get(name="Owl")).send(name="Eyrie")
    assert "Eyrie 6" in table.read(play.game)


@pytest.mark.parametrize("people", [("Dev", "Mara"), ("Dev",)])
def test_a_game_against_the_box_leads_with_wins_and_scenarios(table, people):
    attempt(table, "lost", "Oslo", "3", people, times=2)
    assert "Beaten at the third try." in table.read(attempt(table, "won", "Oslo", "9", people))
    assert "Beaten" not in table.read(attempt(table, "won", "Oslo", "7", people))
    page = table.read(attempt(table, "lost", "Paro", "", people).game)
    assert page.index("40% won, 2 of 5") < page.index("5 plays")
    assert "Tries Beaten Best Paro 1 Not yet – Oslo 4 2 times 9" in page
    page = table.read(attempt(table, "lost", "Oslo", "", people).game)
    assert "Tries Beaten Best Oslo 5 2 times 9 Paro 1" in page


def test_a_roles_first_win_is_read_out_once(table):
    duel(table, "Dev", "Cat", "Owl")
    duel(table, "Mara", "Owl", "Cat")
    assert "The first win for Owl in this journal." in table.read(duel(table, "Dev", "Owl", "Cat"))
    assert "first win" not in table.read(duel(table, "Mara", "Cat", "Owl"))


def test_a_players_roles_partner_and_hours(table):
    duel(table, "Dev", "Cat", "Owl", times=2, minutes=45)
    duel(table, "Dev", "Rat", "Owl")
    attempt(table, "won", "", people=("Dev", "Kit"), times=4)
    dev = Player.find(table.group, "Dev")
    assert "Best partner" not in table.read(dev)
    attempt(table, "lost", "", people=("Dev", "Kit"))
    page = table.read(dev)
    assert "Favourite: Cat, 2 times. Not tried yet: Owl." in page
    assert "Best partner in co-op: Kit Together, you won 4 of 5 plays." in page
    assert "timed" not in page
    assert "1 h 30 in 2 timed plays" in table.read(f"{dev.get_absolute_url()}?game=Root")


def test_hours_show_only_while_half_of_the_plays_are_timed(table):
    place = logging(table, day="2026-01-01").facts(place="Crown", minutes=30).save().place
    for shows in (True, False):
        logging(table, day="2026-01-01").facts(place="Crown").save()
        for page in ("/stats/", "/stats/2026/", "/places/", place):
            assert ("30 min" in table.read(page)) is shows, page
    assert "Crown 3 · 30 min" in table.read("/places/?sort=hours")


def test_places_and_hours_are_counted_filtered_and_searched(table):
    logging(table, day="2026-01-01").facts(place="Crown", minutes=30).answer(times=2).save()
    logging(table, "Go", day="2026-01-02").facts(place="").save()
    facts = {"scenario": "Tundra", "campaign": "Saga", "new_expansions": "Moles", "place": "Attic"}
    logging(table, "Root", day="2026-01-03").row("Dev", roles="Vagabond").facts(**facts).save()
    assert "Crown 2 Attic 1" in table.read("/stats/")
    assert "Crown 2 · 1 h Attic 1" in table.read("/places/")
    assert re.search(r"1 h timed.*Crown \(2\) Attic \(1\)", table.read("/stats/2026/"))

    def days(query):
        page = table.read(f"/nights/?{query}")
        return [day for day in (1, 2, 3) if f"day {day} January" in page]

    assert days(f"place={Place.objects.get(name='Crown').uid}") == [1]
    assert days("place=none") == [2]
    for word in ("tundra", "SAGA", "moles", "vagabond", "attic"):
        assert days(f"q={word}") == [3]


@pytest.mark.parametrize(("rule", "leaders"), [("highest", ["7", "9"]), ("lowest", ["4", "2"])])
def test_a_breakdown_marks_each_rows_leader_unless_all_are_level(table, rule, leaders):
    play = table.start("Go", ["Dev", "Mara"], rule)
    table.write(play, "pad:layout", "rounds")
    for number, texts in enumerate(["47", "55", "92"], 1):
        for side, text in enumerate(texts):
            table.type(play, side, text, f"round.{number}")
    page = table.client.get(table.finish(play).get_absolute_url()).text
    assert re.findall(r'class="leads"><strong>(\d+)', page) == leaders

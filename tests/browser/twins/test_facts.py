"""A campaign goes on alike, and an expansion has the same rows, before and after a play arrives."""

from random import Random

from journal.models import Game, Play
from scorepad.pads.expansion_rows import belongs_to
from scorepad.rules.sheet_parts import Row
from tests.helpers.away_plays import away_play, named, send

_WHERE_IT_STANDS = """async ([kit, waiting, game]) => {
    const { Journal } = await import("/static/js/away/journal.js");
    const { nextPlayOf, previously } = await import("/static/js/away/lineup/campaigns.js");
    const journal = new Journal(kit, waiting);
    const [campaign] = journal.offersFor(game).campaigns;
    const { sides, scenarios, expansions, win_rule, is_coop } = nextPlayOf(journal, campaign);
    const names = (rows) => rows.map(({ name }) => name).sort();
    const party = sides.map(({ seats }) => seats.map((s) => [s.player.name, names(s.roles)]));
    const { date, notes } = previously(journal, campaign) ?? {};
    return [party, names(scenarios), names(expansions), win_rule, is_coop, date, notes];
}"""
_LEFT_OUT = """async ([rows, linked, games]) => {
    const { leftOutCell } = await import("/static/js/away/lineup/facts.js");
    return games.map((game) => leftOutCell({ rows }, linked, [game])["pad:left_out"].split(" "));
}"""


def test_a_campaign_stands_where_it_will_once_its_plays_arrive(table, phone):
    random, game, campaign = Random(30), named("Frost"), named("Winter")
    people = [named("Dev", table.group.players.get()), named("Ann"), named("Kit")]
    roles, scenarios = [named("Scout"), named("Cook")], [named("Pass"), named("Keep")]
    wolves, brought = named("Wolves"), []
    phone.open("/away/")
    for day in (5, 6, 6, 9, 2, 9, 10, 3, 11, 12, 12, 13):
        play = away_play(game, [(each, "") for each in random.sample(people, 2)], format=2)
        winners = random.choice(["", "nobody", "side0"])
        for side in play["sides"]:
            # The kit does not date its roles, so a play that is logged late has none here.
            own = random.sample(roles, random.randint(0, day > 4))
            side["seats"][0] |= {"roles": own, "guest_name": ""}
            side["won"] = side["key"] == winners
        play |= {
            "journal": table.group.uid,
            "date": f"2025-03-{day:02}",
            "started_at": None,
            "win_rule": random.choice(["lowest", "no_points"]),
            "is_coop": False,
            "cells": {"pad:winners": winners},
            "notes": random.choice(["", f"Play {len(brought)}"]),
            "campaign": campaign,
            "scenarios": random.sample(scenarios, random.randint(0, 2)),
            "expansions": random.choice([[], [wolves]]),
        }
        before = phone.page.evaluate(
            _WHERE_IT_STANDS, [table.client.get("/away/kit/").json(), [play], game]
        )
        brought.append(send(table, play, brought=brought)["play"]["uid"])
        after = phone.page.evaluate(
            _WHERE_IT_STANDS, [table.client.get("/away/kit/").json(), [], game]
        )
        assert before == after, play
    assert Play.objects.count() == 12


def test_a_row_belongs_to_the_same_expansions(table, phone):
    names = ["Depths", "Cave: DEPTHS", "Cave: Deep: Depths", "Straße", "The Deep"]
    games = [table.group.games.create(name=name) for name in names]
    wanted = {"a": "depths", "b": "STRASSE", "c": "Deep: Depths", "d": "Depths", "e": "Nothing"}
    linked = {"d": Game.objects.get(name="The Deep").uid}
    rows = [
        Row(key=key, label=key, expansion=name, expansion_id=linked.get(key))
        for key, name in wanted.items()
    ]
    phone.open("/away/")
    sent = [[row.model_dump() for row in rows], linked, [named(g.name, g) for g in games]]
    expected = [[row.key for row in rows if not belongs_to(row, game)] for game in games]
    assert phone.page.evaluate(_LEFT_OUT, sent) == expected
    assert [len(each) for each in expected] == [4] * 5

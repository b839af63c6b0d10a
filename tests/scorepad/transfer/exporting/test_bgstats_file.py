"""The way back: plays as one BG Stats file."""

import io
import json
import uuid
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest
from django.core.management import call_command

from journal.models import Group
from scorepad.transfer.exporting.bgstats_file import write_bgstats
from tests.helpers.tables import Table
from tests.helpers.transfer.logs import bring, results
from tests.helpers.transfer.samples import bgstats, scored

REAL = (Path(__file__).parent / "real_log/excerpt.json").read_text()
# The real log has no places, roles or teams.
INVENTED = bgstats(
    scored(
        (1, "4+5", True, {"team": "0", "role": "Birds／Cats", "startPlayer": True}),  # noqa: RUF001
        (2, "4+5", True, {"team": "0"}),
        (4, "DNF", False, {"team": "1", "role": "Moles"}),
        usesTeams=True,
        locationRefId=1,
        board="Lake",
        comments="“Close”\nagain",
        expansionPlays=[{"gameRefId": 2}],
    ),
    scored((1, "3", True), (3, "8", False), scoringSetting=2, playDate="2026-02-14 01:30:00"),
    {"ignored": True, "playDate": "2026-02-15 10:00:00"},
)


def written(group):
    write_bgstats(group, output := io.BytesIO())
    return output.getvalue()


def plays_in(text):
    """What a script would read of each play, by its UUID."""
    file = json.loads(text)
    games, people, places = (
        {record["id"]: record for record in file[name]}
        for name in ("games", "players", "locations")
    )

    def named(record):
        is_nobody = record.get("isAnonymous")
        return None if is_nobody else (record["uuid"].upper(), record["name"].strip())

    def line(each, has_teams):
        facts = [each.get(name) or None for name in ("score", "winner", "role", "startPlayer")]
        return named(people[each["playerRefId"]]), has_teams and each["team"], *facts

    facts = ("playDate", "durationMin", "board", "comments", "ignored")
    return {
        play["uuid"]: [
            named(games[play["gameRefId"]]),
            places.get(play.get("locationRefId"), {}).get("name"),
            [named(games[each["gameRefId"]]) for each in play.get("expansionPlays", [])],
            [line(each, bool(play.get("usesTeams"))) for each in play.get("playerScores", [])],
            *(play.get(name) or None for name in facts),
        ]
        for play in file["plays"]
    }


@pytest.mark.parametrize("log", [REAL, INVENTED], ids=["real", "invented"])
def test_an_export_comes_back_out_as_it_went_in(db, log):
    group, other = (Group.objects.create(time_zone="Asia/Tokyo") for _ in range(2))
    bring(group, log, zone=ZoneInfo("Asia/Tokyo"))
    file = written(group)
    assert plays_in(file) == plays_in(log)
    assert not bring(group, file, zone=ZoneInfo("Asia/Tokyo")).outcome.changes_anything
    bring(other, file)
    assert results(other) == results(group)
    rules = ("win_rule", "is_coop", "decided_by", "in_stats")
    assert set(other.plays.values_list(*rules)) == set(group.plays.values_list(*rules))


def test_a_journals_own_plays_have_lasting_ids_and_add_nothing_to_it(sample_owner):
    group, other = sample_owner.memberships.get().group, Group.objects.create()
    file = written(group)
    assert file == written(group)
    assert len(set(map(uuid.UUID, plays_in(file)))) == group.plays.finished().count()
    report = bring(group, file).outcome
    assert (report.changes_anything, report.left_out) == (False, [])
    assert bring(other, file).outcome.plays == group.plays.finished().count()


def test_guests_bots_and_a_corrected_play_add_nothing_either(table):
    table.play("Go", {"Dev+?": "4+4.5", "Bot": "-3", "?Ash": ""}, on="2026-02-14")
    table.start()
    file = written(table.group)
    table.group.plays.finished().update(notes="Since changed")
    assert not bring(table.group, file).outcome.changes_anything
    bring(other := Group.objects.create(), file)
    assert results(other) == ["2026-02-14 Go: Dev+? 8.5 won, Bot -3, ?Ash"]
    assert other.players.get(name="Bot").is_bot


@pytest.mark.parametrize("ending", ["abandoned", "draw", "nobody", ""])
def test_a_play_with_no_winner_comes_back_as_it_ended(table, ending):
    for sides, rules in ((["Dev", "Kit"], {}), (["Dev"], {}), (["Dev+Kit"], {"coop": True})):
        play = table.start("Go", sides, **rules)
        table.write(play, "pad:winners", ending)
        table.finish(play)

    def endings(group):
        plays = group.plays.order_by("position")
        return [(play.decided_by, [*play.sides.values_list("won", "rank")]) for play in plays]

    bring(other := Group.objects.create(), written(table.group))
    assert endings(other) == endings(table.group)


def test_a_selection_names_only_its_own_games_and_people(table, tmp_path):
    table.play("Go", {"Dev": 1})
    table.play("Secret", {"Zoë": 1})
    assert "/export/bgstats/" in table.client.get("/transfer/").text
    download = table.client.get("/export/bgstats/?game=Go").getvalue()
    file = json.loads(download)
    assert [each["name"] for each in file["games"] + file["players"]] == ["Go", "Dev"]
    call_command("export_plays", format="bgstats", query="game=Go", output=tmp_path / "go.json")
    assert (tmp_path / "go.json").read_bytes() == download
    assert plays_in(Table("Outsider").client.get("/export/bgstats/").getvalue()) == {}

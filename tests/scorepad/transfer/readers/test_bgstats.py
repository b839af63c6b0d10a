import datetime
import json
from urllib.parse import parse_qs, urlsplit
from zoneinfo import ZoneInfo

import pytest

from journal.models import Play
from journal.stats.games.summary import GameTally
from journal.stats.history.cache import history_of
from journal.stats.history.selection import Selection
from scorepad.models import Pad
from scorepad.transfer.exporting.bgstats_link import bgstats_link
from tests.helpers.log_forms import facts_in_words
from tests.helpers.tables import column, fresh
from tests.helpers.transfer.logs import bring, results
from tests.helpers.transfer.samples import bgstats, scored


@pytest.mark.parametrize(
    ("play", "result"),
    [
        (scored((1, "40+2", True), (2, "30,5", False)), "Azul: Dev 42 won, Mara 30.5"),
        (scored((1, "27+", 1), (2, "0--0-3", 0), (3, None, 0)), "Azul: Dev 27 won, Mara -3, Kit"),
        (scored((1, "10", True), (2, "50", False)), "Azul: Dev 10 won, Mara 50"),
        (scored((1, "10", False), (2, "50", False)), "Azul: Dev 10, Mara 50"),
        (scored((4, "1", False), (4, "2", True)), "Azul: ? 1, ? 2 won"),
        (scored((1, "1", False), (1, "2", True)), "Azul: Dev 1, ?Dev 2 won"),
        (scored((1, "", 1), (2, "", 1), gameRefId=2), "Pandemic: Dev+Mara won"),
        (scored((1, "", 1), (2, "", 0), gameRefId=2), "Pandemic: Dev won, Mara"),
        ({"playerScores": None}, "Azul:"),
    ],
)
def test_a_result_is_kept_as_given(table, play, result):
    bring(table.group, bgstats(play))
    assert results(table.group) == [f"2026-02-13 {result}"]
    imported = Play.objects.get()
    for page in (imported, imported.night, imported.game, "/stats/", "/players/", "/stats/2026/"):
        assert table.read(page)
    assert table.client.get(Pad.of(imported).get_absolute_url(), follow=True).status_code == 200


def test_teams_count_only_where_the_play_uses_them(table):
    lines = [(1, "9", 1, {"team": "1"}), (2, "9", 1, {"team": "1"}), (3, "4", 0, {"team": "2"})]
    bring(table.group, bgstats(scored(*lines, usesTeams=True), scored(*lines)))
    assert [line.partition(": ")[2] for line in results(table.group)] == [
        "Dev+Mara 9 won, Kit 4",
        "Dev 9 won, Mara 9 won, Kit 4",
    ]


@pytest.mark.parametrize(
    ("setting", "rules"),
    [
        (0, ("highest", False)),
        (2, ("lowest", False)),
        (10, ("lowest", False)),
        (4, ("highest", True)),
    ],
)
def test_a_play_may_have_rules_of_its_own(table, setting, rules):
    bring(table.group, bgstats(scored((1, "1", 1), (2, "1", 1), scoringSetting=setting)))
    assert Play.objects.values_list("win_rule", "is_coop").get() == rules


def test_the_small_hours_belong_to_the_evening_before_and_details_are_kept(table):
    late = scored((1, "1", 1, {"role": "Blue"}), playDate="2026-02-14 01:30:00", ignored=1)
    bring(table.group, bgstats({"locationRefId": 1}, {**late, "comments": "Late", "board": "Grey"}))
    night = table.group.nights.get()
    assert (str(night.date), night.place) == ("2026-02-13", "Home")
    facts = night.plays.values_list("notes", "in_stats", "scenarios__name", "place__name")
    assert list(facts) == [("", True, None, "Home"), ("Late", False, "Grey", None)]
    assert facts_in_words(night.plays.last()) == "Grey | Dev: Blue"


def test_plays_with_impossible_dates_are_named_and_the_rest_load(table):
    dates = ["2569-01-01 20:00:00", "1111-01-01 20:00:00", None, "2026-02-13 20:00:00"]
    report = bring(table.group, bgstats(*({"playDate": date} for date in dates))).outcome
    assert report.plays == 1
    assert report.left_out == [
        ("Play 1 (Azul, 2569-01-01 20:00:00)", "its date, 2569-01-01, cannot be right"),
        ("Play 2 (Azul, 1111-01-01 20:00:00)", "its date, 1111-01-01, cannot be right"),
        ("Play 3 (Azul, no date)", "it has no date"),
    ]


def test_a_score_that_is_no_number_keeps_its_text_and_win_and_is_in_no_average(table):
    words = scored((1, "49-46ish", True), (2, "Decisive", False))
    bring(table.group, bgstats(words, scored((1, "10", False), (2, "20", True))))
    play = table.group.plays.first()
    assert (column(play, "score"), column(play, "won")) == ([None, None], [True, False])
    assert "49-46ish" in table.read(play.night)
    summary = history_of(table.group).summarise(GameTally, among=Selection.of_game(play.game_id))
    assert [row.score for row in summary.by_player_count] == [15]
    table.post("pad_reopen", play)
    table.type(fresh(play), 1, "46")
    assert column(play, "score_text") == ["49-46ish", "46"]
    assert column(play, "won") == [True, False]


def test_a_score_sheet_becomes_a_breakdown_that_can_be_corrected(table):
    rows = [
        {"label": "Birds", "scores": {"u1": "30+5", "u2": "20"}},
        {"label": "Fines", "negative": True, "scores": {"u1": "3", "u2": "-"}},
    ]
    lines = [
        (player, score, player == 1, {"metaData": json.dumps({"scoreUuid": f"U{player}"})})
        for player, score in ((1, "32"), (2, "21"))
    ]
    bring(table.group, bgstats(scored(*lines, scoresheet=json.dumps({"groups": [{"rows": rows}]}))))
    play = Play.objects.get()
    assert "Dev Mara Birds 35 20 Fines −3 – Not on the sheet – 1 Total" in table.read(play)
    table.post("pad_reopen", play)
    table.type(fresh(play), 1, "40", "row.birds")
    assert results(table.group) == ["2026-02-13 Azul: Dev 32, Mara 41 won"]


def test_opening_and_finishing_an_imported_play_keeps_its_places(table):
    lines = [(player, "", rank == 1, {"rank": rank}) for player, rank in ((1, 3), (2, 1), (3, 2))]
    bring(table.group, bgstats(scored(*lines)))
    play = Play.objects.get()
    table.post("pad_reopen", play)
    assert column(table.finish(play), "rank") == [3, 1, 2]


@pytest.mark.parametrize("zone", ["America/Los_Angeles", "Europe/Berlin", "Pacific/Kiritimati"])
def test_the_link_falls_on_the_nights_date_whether_it_is_read_as_utc_or_local(table, zone):
    play, local = table.play("Go", {"Dev": 1}, on="2026-02-13"), ZoneInfo(zone)
    play.group.time_zone = zone
    for hours in (None, 5, 12, 20, 23.9, 25, 28.9):
        midnight = datetime.datetime(2026, 2, 13, tzinfo=local)
        play.started_at = hours and midnight + datetime.timedelta(hours=hours)
        sent = json.loads(parse_qs(urlsplit(bgstats_link(play)).query)["data"][0])["playDate"]
        as_local = datetime.datetime.fromisoformat(sent).replace(tzinfo=local)
        as_utc = as_local.replace(tzinfo=datetime.UTC).astimezone(local)
        for moment in (as_local, as_utc):
            assert moment.date() == play.group.night_date(moment) == play.night.date


def test_a_finished_play_can_be_sent_to_bg_stats(table):
    play = table.play("Arboretum", {"Dev+Zoë": "4+4.5", "?": ""}, on="2026-02-13")
    link = bgstats_link(play)
    assert link.startswith("https://app.bgstatsapp.com/createPlay.html?data=%7B")
    assert link in table.client.get(play.get_absolute_url()).text
    sent = json.loads(parse_qs(urlsplit(link).query)["data"][0])
    assert (sent["sourcePlayId"], sent["playDate"]) == (play.uid, "2026-02-13 12:00:00")
    assert sent["game"] == {
        "name": "Arboretum",
        "sourceGameId": play.game.uid,
        "bggId": 140934,
        "highestWins": True,
        "noPoints": False,
    }
    assert [
        (p["name"], p.get("score"), p["winner"], p["startPlayer"]) for p in sent["players"]
    ] == [
        ("Dev", 8.5, True, False),
        ("Zoë", 8.5, True, False),
        ("Guest", None, False, False),
    ]

"""Whatever another program's file holds is kept, or named with a count."""

import json

import pytest

from tests.helpers.transfer.logs import read
from tests.helpers.transfer.samples import bgg, bgstats, scored

EVERYONE = scored((1, "9", True), (2, "8", False), (3, "7", False), (4, "", False), locationRefId=1)


def not_kept(content):
    (reading,) = read(content)
    return "".join(reading.remarks).removeprefix("Not kept from this file: ").removesuffix(".")


@pytest.mark.parametrize(
    ("more", "named"),
    [
        ({"rating": 8}, "ratings of plays (2)"),
        ({"playImages": '[{"url": "a"}, {"url": "b"}]'}, "photos of plays (4)"),
        ({"mood": "calm"}, "“mood” (2)"),
        ({"weather": {"wind": 3, "rain": 1}}, "“weather” (2)"),
        ({"metaData": '{"playUsedGameCopy": 2, "playerRefId": 1}'}, "whose copy was played (2)"),
        ({"metaData": '{"cut": '}, "“metaData” (2)"),
        ({"expansionPlays": [{"gameRefId": 2, "lent": True}]}, "“lent” (2)"),
        ({"comments": "Close", "rounds": 3, "board": "Expert"}, ""),
        ({"rating": 0, "playImages": "[]", "a": "0", "b": " ", "c": False, "d": None}, ""),
        ({"modificationDate": "2026-02-14 09:00:00", "bggId": 7, "manualWinner": True}, ""),
    ],
)
def test_what_a_bg_stats_play_loses_is_counted(more, named):
    assert not_kept(bgstats(EVERYONE | more, EVERYONE | more, EVERYONE)) == named


def test_keys_that_share_a_name_count_once_for_a_copy():
    copy = {"statusOwned": 1, "year": 2018, "metaData": '{"VersionLanguages": "Dutch"}'}
    games = [{"id": 7, "name": "Root", "copies": [copy]}]
    content = json.loads(bgstats(EVERYONE, games=games)) | {"userInfo": {"meRefId": 1}}
    assert not_kept(json.dumps(content)) == "details of editions (1)"


def test_people_and_places_with_no_plays_are_counted():
    named = not_kept(bgstats(scored((1, "9", True))))
    assert named == "people with no plays (2), places with no plays (1)"


def test_a_challenge_that_is_left_out_is_not_named_again():
    year = {"startDate": "2026-01-01", "endDate": "2026-12-31"}
    challenge = {"name": "H", "type": 3, "value1": 5, "games": [{"gameRefId": 1}], **year}
    assert not_kept(json.dumps(json.loads(bgstats(EVERYONE)) | {"challenges": [challenge]})) == ""


def test_a_flood_of_keys_is_counted_without_being_listed():
    named = not_kept(bgstats(EVERYONE | {f"key{n}": 1 for n in range(100)}))
    assert named.endswith("“key39” (1), other details (60)")


def test_what_a_boardgamegeek_play_loses_is_counted():
    lines = [{"name": "Ann", "userid": 5, "new": 1, "rating": 0}, {"name": "Bo", "new": 1}]
    content = bgg({"players": lines, "mood": "calm"}).replace("</play>", "<video>a</video></play>")
    assert not_kept(content) == "marks for someone’s first play (2), “video” (1), “mood” (1)"


def test_what_a_bg_catalog_file_loses_is_counted():
    game = {"id": 1, "name": "Go", "yearPublished": 1990, "designers": "A. Vale", "notes": "Worn"}
    content = {
        "games": [game],
        "players": [{"id": 1, "name": "Ann", "me": 1, "color": "ff2196f3"}],
        "plays": [{"id": 1, "gameId": 1, "playDate": "2026-02-13 20:00:00"}],
        "playersPlays": [{"id": 1, "playId": 1, "playerId": 1}],
        "loans": [{"id": 1}, {"id": 2}],
    }
    assert not_kept(json.dumps(content)) == "“loans” (2), notes on games (1)"
    (kept,) = read(json.dumps(content))[0].log.games
    assert (kept.year, kept.designers) == (1990, "A. Vale")

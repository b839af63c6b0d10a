"""The History's answers, offers and lists."""

import datetime

import pytest
from django.core.management import call_command

from journal.models import Night, Play, Player
from journal.stats.group.periods import period_before
from journal.stats.history.selection import Span
from tests.helpers.journal.history import answer_on, links_in, listed_plays
from tests.helpers.shelf.shelves import shelve
from tests.helpers.tables import picture


@pytest.fixture
def plays(table):
    def together(is_won, on):
        winners = ["Dev+Mara"] if is_won else []
        return table.play("Sky Team", {"Dev+Mara": ""}, winners=winners, coop=True, on=on)

    return [
        *(together(is_won, "2024-05-04") for is_won in (True, False, True)),
        table.play("Azul", {"Dev": 50, "Mara": 61}, on="2024-05-04"),
        table.play("Azul", {"Dev": 70, "Mara": 70, "?": 3}, on="2025-02-01"),
        table.play("Azul", {"Kit": 20, "Bot": 30}, on="2025-02-01"),
    ]


def found(table, plays, query):
    uids = [play.uid for play in plays]
    return [uids.index(uid) for uid in listed_plays(table.client, f"/plays/?{query}")]


def keep_out(play):
    Play.objects.filter(pk=play.pk).update(in_stats=False)
    play.group.revise(play)


def test_the_answer_never_mixes_kinds_of_contest(table, plays):
    assert answer_on(table.client, "/nights/?game=Sky Team&player=Mara") == (
        "Together with Mara, you won 2 of 3. 3 plays of Sky Team."
    )
    assert answer_on(table.client, "/stats/?player=Mara") == (
        "5 plays of 2 games. Against others, you won 1 of 2. Against others, Mara won 2 of 2. "
        "Together with Mara, you won 2 of 3. Sky Team ×3 Azul ×2"
    )
    assert answer_on(table.client, "/plays/?player=Kit") == "Solo, 0 of 1 were won. 1 play of Azul."


def test_a_play_that_is_kept_out_is_listed_and_not_counted(table, plays):
    keep_out(plays[0])
    assert answer_on(table.client, "/plays/?mode=coop") == (
        "In co-op, you won 1 of 2. 3 plays of Sky Team. 1 play here is kept out of the stats."
    )
    assert found(table, plays, "mode=coop") == [2, 1, 0]
    assert found(table, plays, "stats=out") == [0]


def test_a_guest_is_somebody_else_and_a_bot_is_not(table, plays):
    assert found(table, plays, "game=Azul&player=Dev&player=Mara&only=yes") == [3]
    assert found(table, plays, "player=Kit&only=yes") == [5]
    assert found(table, plays, "players=3") == [4]
    assert found(table, plays, "winner=Bot") == found(table, plays, "player=Bot") == [5]


def test_words_must_meet_in_one_play_but_may_be_anywhere_in_a_night(table, plays):
    assert found(table, plays, "q=azul mara 2024") == [3]
    assert found(table, plays, "q=azul sky") == []
    assert "4 May 2024" in table.read("/nights/?q=azul sky")


def test_repeats_fold_and_a_night_shows_what_matched(table, plays):
    assert "Sky Team ×3 4 May 2024 Won 2 of 3" in table.read("/plays/")
    assert "Sky Team ×3 · Won 2 of 3 Azul · Mara wins" in table.read("/nights/")
    filtered = table.read("/nights/?game=Azul&end=2024-12-31")
    assert "Azul · Mara wins and 3 more" in filtered
    assert "Sky Team" not in filtered


def test_folded_rivals_each_have_their_wins(table):
    for dev, mara in ((1, 2), (3, 2), (3, 2), (2, 2)):
        table.play("Go", {"Dev": dev, "Mara": mara})
    assert "Go ×4 · Dev won 3 and Mara won 2" in table.read("/nights/")


def test_every_folded_row_opens_to_its_own_plays(table):
    plays = [table.play(game, {"Dev": 1, "Kit": 2}) for game in ("Go", "Go", "Azul", "Go")]
    assert found(table, plays, "") == [3, 1, 0, 2]


def test_a_night_is_found_by_a_play_that_is_still_going_on(table):
    table.start("Azul", ["Dev", "Kit"])
    assert "Azul · Still being played" in table.read("/nights/?game=Azul&player=Kit")
    assert found(table, [], "game=Azul") == []


@pytest.mark.parametrize(
    ("query", "order"),
    [
        ("sort=-date", [0, 1, 2, 3, 4, 5]),
        ("sort=score", [4, 3, 5, 2, 1, 0]),
        ("sort=-score", [5, 3, 4, 2, 1, 0]),
        ("sort=-players", [5, 3, 2, 1, 0, 4]),
        ("sort=length", [1, 3, 5, 4, 2, 0]),
    ],
)
def test_plays_sort_with_blanks_last(table, plays, query, order):
    Play.objects.update(minutes=None)
    for index, minutes in ((1, 40), (3, 20)):
        Play.objects.filter(pk=plays[index].pk).update(minutes=minutes)
    table.group.revise()
    assert found(table, plays, query) == order


def test_the_score_is_that_of_the_one_player_named(table, plays):
    assert "Mara wins Dev and Mara 50" in table.read("/plays/?player=Dev")
    assert "Mara wins Dev and Mara 61" in table.read("/plays/")


def test_each_offer_says_how_many_plays_it_leaves(table, plays):
    offers = links_in(table.client.get("/history/offers/?for=plays&game=Azul&q=mar"))
    assert [*offers][:3] == [
        "With Mara person 2 plays",
        "Won by Mara person 2 plays",
        "Without Mara person 1 play",
    ]
    assert len(listed_plays(table.client, offers["Without Mara person 1 play"])) == 1
    common = links_in(table.client.get("/history/offers/?for=plays&game=Azul"))
    assert {"2024 1", "Competitive 2", "Solo 1", "New to Dev 1"} <= common.keys()
    assert not any(label.startswith("Co-op") for label in common)


@pytest.mark.parametrize(
    ("typed", "offer", "expected"),
    [
        ("with kit", "With Kit 1 play", [5]),
        ("without mar", "Without Mara 1 play", [5]),
        ("won by mara", "Won by Mara 2 plays", [4, 3]),
        ("new to mara", "New to Mara 1 play", [3]),
    ],
)
def test_an_offer_is_found_by_the_words_of_its_chip(table, plays, typed, offer, expected):
    offers = links_in(table.client.get(f"/history/offers/?for=plays&game=Azul&q={typed}"))
    assert next(iter(offers)) == offer
    assert found(table, plays, offers[offer].partition("?")[2]) == expected


def test_a_chip_takes_off_its_own_condition(table, plays):
    mara = Player.find(table.group, "Mara").uid
    page = table.client.get("/plays/?player=Mara&only=yes&start=2024-01-01&end=2024-12-31")
    assert links_in(page)["2024"] == f"/plays/?player={mara}&only=yes"
    assert links_in(page)["With Mara"] == "/plays/?start=2024-01-01&end=2024-12-31"


def test_other_pages_follow_the_filter(table, plays):
    assert "61 record" in table.read(f"{plays[3].game.get_absolute_url()}?players=2")
    mara = Player.find(table.group, "Mara").get_absolute_url()
    page = table.read(f"{mara}?mode=coop")
    assert "Mara came to 1 night" in page
    assert "3 plays 1 game" in page
    book = table.read("/book/?game=Azul")
    assert "3 plays 2 nights 1 game" in book
    assert "Sky Team" not in book


def test_a_filtered_figure_follows_a_new_play_and_a_new_shelf(table, plays):
    assert "No finished play matches" in table.read("/stats/?owner=Dev")
    shelve(table, "Azul", "Dev")
    assert "3 plays 2 nights 1 game" in table.read("/stats/?owner=Dev")
    for game in ("Azul", "Go"):
        table.play(game, {"Dev": 1})
    assert "4 plays 3 nights 1 game" in table.read("/stats/?owner=Dev")


def test_dust_keeps_to_a_shelf_and_a_wait(table):
    today = table.group.night_date()
    for game, days in (("Azul", 400), ("Go", 400), ("Skyjo", 200)):
        table.play(game, {"Dev": 1}, on=str(today - datetime.timedelta(days)))
    for game in ("Azul", "Skyjo"):
        shelve(table, game, "Dev")
    address = "/stats/"
    for label in ("Owned by Dev", "12 months"):
        address = links_in(table.client.get(address))[label]
    dust = table.read(address).split("Gathering dust")[1]
    assert [game for game in ("Azul", "Go", "Skyjo") if game in dust] == ["Azul"]
    shelve(table, "Wingspan", "Dev")
    shelve(table, "Root", "Mara")
    unplayed = links_in(table.client.get(address))["See the games that were never played."]
    assert [game for game in ("Azul", "Root", "Wingspan") if game in table.read(unplayed)] == [
        "Wingspan"
    ]
    assert "number of months" in table.refusal("/stats/?wait=long")


def test_stats_compare_a_period_with_the_one_before(table, plays):
    year = table.read("/stats/?start=2025-01-01&end=2025-12-31")
    assert "2 plays fewer than in the period before ( 2024 )" in year
    assert "new game" not in year
    assert "2 new games" in table.read("/stats/?start=2024-01-01&end=2024-12-31")


@pytest.mark.parametrize(
    ("period", "before"),
    [
        ("2027-01-01 2027-12-31", "2026-01-01 2026-12-31"),
        ("2028-01-01 2028-12-31", "2027-01-01 2027-02-28"),
        ("2027-04-01 2027-04-30", "2027-03-01 2027-03-31"),
        ("2028-02-20 9999-12-31", "2028-02-10 2028-02-19"),
        ("0001-01-01 2027-01-01", ""),
        ("2029-01-01 2029-12-31", ""),
    ],
)
def test_a_period_that_is_not_over_is_compared_as_far_as_it_got(period, before):
    span = Span(*map(datetime.date.fromisoformat, period.split()))
    earlier = period_before(span, today=datetime.date(2028, 2, 29))
    assert " ".join(map(str, earlier or ())) == before


def test_the_command_takes_the_same_filter(table, plays, tmp_path):
    keep_out(plays[3])
    call_command("export_plays", "--filter", "game=Azul&player=Dev", "--output", tmp_path / "a.csv")
    rows = (tmp_path / "a.csv").read_text().splitlines()[1:]
    assert {row.split(",")[0] for row in rows} == {plays[3].uid, plays[4].uid}


def test_the_most_played_of_several_people_is_offered_first_and_in_full(table, plays):
    table.play("Go", {"Dev": 1, "Maite": 2})
    offers = [*links_in(table.client.get("/history/offers/?q=ma"))]
    assert [label.split(" person")[0] for label in offers if "person" in label] == [
        *("With Mara", "Won by Mara", "Without Mara", "With Maite")
    ]


def test_a_second_game_is_offered_only_if_it_adds_plays_and_the_order_stays(table, plays):
    shelve(table, "Skyjo", "Dev")
    offers = links_in(table.client.get("/history/offers/?for=plays&game=Azul&sort=score&q=sky"))
    assert [*offers][:-1] == ["Sky Team game 6 plays"]
    assert offers["Sky Team game 6 plays"].endswith("&sort=score")
    assert "New to Dev 2 plays" in links_in(table.client.get("/history/offers/?q=new"))


def test_your_own_record_with_someone_stands_beside_theirs(table, plays):
    table.play("Sky Team", {"Kit+Mara": ""}, winners=[], coop=True)
    assert answer_on(table.client, "/plays/?game=Sky Team&player=Mara").endswith(
        "Together with Mara, you won 2 of 3. In co-op, Mara won 2 of 4."
    )


@pytest.mark.parametrize(
    "query",
    [
        "game=Azul&q=snacks",
        "player=Mara&q=snacks",
        "player=Noor&player=Mara",
        "place=Club&player=Mara",
        "month=5&weekday=6&player=Noor",
    ],
)
def test_a_night_can_match_as_a_whole(table, query):
    night = table.play("Azul", {"Mara": 1}, on="2024-05-04").night
    Play.objects.filter(pk=table.play("Go", {"Dev": 1}, on="2024-05-04").pk).update(notes="Snacks")
    night.watchers.create(player=Player.add(table.group, "Noor"))
    Night.objects.filter(pk=night.pk).update(place=table.group.places.create(name="Club").name)
    table.play("Go", {"Kit": 1}, on="2024-05-11")
    page = table.read(f"/nights/?{query}")
    assert ("4 May 2024" in page, "11 May 2024" in page) == (True, False)


def test_a_nights_own_photo_is_found_with_its_night(table, plays):
    table.post("night_photos", plays[0].night, photo=picture())
    for query, is_found in (("month=5", True), ("without=Kit", True), ("month=2", False)):
        assert ("No photo matches" not in table.read(f"/photos/?{query}")) == is_found


def test_the_contests_of_a_person_are_answered_with_their_wins(table, plays):
    assert "Against others, Mara won 2 of 2." in answer_on(table.client, "/plays/?contestant=Mara")


@pytest.mark.parametrize("query", ["stats=out", "start=2024-01-01"])
def test_stats_say_why_plays_that_match_have_no_figures(table, query):
    keep_out(table.play("Go", {"Dev": 1, "Kit": 2}))
    page = table.read(f"/stats/?{query}")
    assert "1 play here is kept out of the stats." in page
    assert "No finished play matches" not in page

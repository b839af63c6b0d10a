"""The server knows who is at the table, and which game they are playing."""

from django.test import Client
from django.urls import reverse

from journal.corrections.merging import merge_players
from journal.models import Link, Play, Player
from tests.helpers.forms import editing
from tests.helpers.markup import words
from tests.helpers.tables import column, fresh, side_key


def join(play, key):
    guest = Client()
    guest.post(Link.for_guests(play.night).path, {"side": key})
    return guest


def claimed(table, play):
    state = table.client.get(reverse("pad_state", args=[play.uid])).json()
    return sorted(state["claimed"].values())


def led_to(client, play):
    url = client.get(reverse("next_game", args=[play.uid])).json().get("url")
    return url and Play.objects.get(uid=url.split("/")[2])


def type_as(client, play, side, text):
    key = f"{side_key(play, side)}:total"
    cell = play.pad.cells.filter(key=key).first()
    edit = {
        "operation": f"to-{text}",
        "key": key,
        "text": text,
        "base": cell.version if cell else 0,
    }
    return client.post(reverse("pad_edit", args=[play.uid]), edit).json()["outcome"]


def test_a_member_of_a_team_is_known_in_the_next_game_under_a_new_name(table):
    teams = table.start("Tichu", ["Dev+Noor", "Kit+Mara"])
    assert "Dev Noor Kit Mara" in words(Client().get(Link.for_guests(teams.night).path))
    mara = join(teams, f"{side_key(teams, 1)}.1")
    assert "Mara Already on a phone" in words(Client().get(Link.for_guests(teams.night).path))
    table.finish(teams)
    editing(table.client, "player_edit", Player.objects.get(name="Mara")).send(name="Marabel")
    alone = table.start("Tak", ["Marabel", "Kit"])
    assert led_to(mara, teams) == alone
    assert claimed(table, alone) == [side_key(alone, 0)]


def test_a_guest_and_a_merged_player_keep_their_columns_and_another_table_takes_none(table):
    first, beside = table.start("Go", ["?Ash", "Mraa"]), table.start("Hive", ["Kit", "Noor"])
    for play, side in ((first, 0), (first, 1), (beside, 0)):
        join(play, side_key(play, side))
    table.finish(first)
    second = table.start("Tak", ["Dev", "Mara", "?Ash"])
    merge_players(Player.objects.get(name="Mraa"), Player.objects.get(name="Mara"))
    assert claimed(table, second) == sorted([side_key(second, 1), side_key(second, 2)])


def test_a_revoked_link_frees_its_columns(table):
    play = table.start()
    join(play, side_key(play, 1))
    assert claimed(table, play) == [side_key(play, 1)]
    Link.objects.filter(kind=Link.Kind.GUEST).revoke()
    assert claimed(table, play) == []


def test_a_reopened_pad_is_open_only_to_the_phones_that_reopened_it(table):
    play = table.start("Tak", ["Dev", "Mara"])
    mara = join(play, side_key(play, 1))
    table.type(play, 0, "5")
    table.post("pad_reopen", table.finish(play))
    assert type_as(mara, play, 1, "9") == "late"
    mara.post(reverse("pad_reopen", args=[play.uid]))
    assert [type_as(mara, play, 1, "8"), type_as(table.client, play, 0, "6")] == ["applied"] * 2
    table.start("Go", ["Kit", "Noor"])  # Another table.
    assert fresh(play).pad.is_open
    table.post("rematch", play)
    assert type_as(mara, play, 1, "1") == "late"
    assert column(play, "score") == [6, 8]


def test_reopening_a_game_under_way_shuts_nobody_out(table):
    play = table.start("Tak", ["Dev", "Mara"])
    mara = join(play, side_key(play, 1))
    table.post("pad_reopen", play)
    assert type_as(mara, play, 1, "9") == "applied"


def test_guests_go_on_from_a_pad_that_was_left_unfinished(table):
    first = table.start("Tak", ["Dev", "?Ash"])
    ash = join(first, side_key(first, 1))
    table.start("Go", ["Dev", "Kit"])
    assert led_to(ash, first) is None
    table.start("Pit", ["?Ash", "Dev"])
    assert led_to(ash, first) is not None
    latest = table.start("Set", ["Kit", "?Ash"])
    assert led_to(ash, first) == latest


def test_a_screen_stays_with_its_own_table(table):
    ours, theirs = table.start("Tak", ["Dev", "Mara"]), table.start("Go", ["Kit", "Noor"])
    assert led_to(table.client, table.finish(ours)) is None
    next_one = table.start("Pit", ["Mara", "Ash"])
    assert [led_to(table.client, play) for play in (ours, theirs)] == [next_one, None]


def test_two_tables_with_a_nameless_guest_each_stay_apart(table):
    ours = table.start("Tak", ["Dev", "?"])
    table.start("Go", ["Kit", "?"])
    assert led_to(table.client, ours) is None


def test_a_screen_can_show_a_game_that_goes_on_beside_a_later_one(table):
    long, filler = table.start("Tak", ["Dev", "Mara"]), table.start("Go", ["Dev", "Kit"])

    def screen_goes_to():
        return table.client.get(reverse("next_game", args=[long.uid])).json().get("table")

    assert screen_goes_to() == reverse("table_view", args=[filler.uid])
    table.type(long, 0, "5")
    assert screen_goes_to() is None
    table.finish(long)
    assert screen_goes_to() == reverse("table_view", args=[filler.uid])


def test_a_guest_of_another_night_learns_nothing_from_a_deleted_play(table):
    old = table.play("Tak", {"Dev": 1}, on="2025-03-01")
    table.post("play_delete", old)
    tonight = table.start()
    guest = join(tonight, side_key(tonight, 1))
    assert guest.get(reverse("next_game", args=[old.uid])).status_code == 404

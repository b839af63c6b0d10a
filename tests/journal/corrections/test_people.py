import pytest

from journal.corrections.merging import merge_players
from journal.models import Change, Game, Player, Seat
from journal.models.changes import ChangeError
from tests.helpers.markup import words
from tests.helpers.tables import fresh


def player(name):
    return Player.objects.get(name=name)


def merge(table, record, into):
    route = "player_merge" if isinstance(record, Player) else "game_merge"
    return table.read(table.post(route, record, other=into.uid).url)


def undo(table, change=None):
    return table.read(table.post("change_undo", change or Change.objects.first()).url)


def test_names_that_look_alike_get_an_offer_to_merge(table):
    for name in ("dev ", "Devin", "Mara"):
        table.client.post("/players/new/", {"name": name})
    page = table.read("/players/")
    assert "Are “dev” and “Dev” one person?" in page
    assert "Are “Devin” and “Dev” one person?" in page
    assert "“Mara”" not in page


def test_a_merge_joins_two_histories_and_can_be_undone(table):
    table.play("Go", {"Dev": 2, "Mara": 1})
    play = table.play("Go", {"Devin": 2, "Mara": 1})
    before = table.read(play.game)
    assert "Merged Dev into Devin. Undo" in merge(table, player("Dev"), player("Devin"))
    assert "Devin 2 of 2" in table.read(play.game)
    assert table.group.memberships.get().player == player("Devin")
    assert not Player.objects.filter(name="Dev")
    undo(table)
    assert table.read(play.game) == before
    assert table.group.memberships.get().player == player("Dev")


def test_two_real_sams_can_both_play_and_are_never_merged(table):
    sams = [Player.add(table.group, "Sam") for _ in range(2)]
    play = table.start("Go", ["Dev"])
    play.arrange([[Seat(player=sam)] for sam in sams])
    assert "one person?" not in table.read("/players/")
    assert "sat in the same play" in merge(table, *sams)
    assert [seat.player for seat in fresh(play).seats()] == sams


def test_a_merge_is_undone_only_after_the_one_that_built_on_it(table):
    for name in ("Ann", "Annie", "Anna"):
        table.play("Go", {name: 1})
    merge(table, player("Ann"), player("Annie"))
    merge(table, player("Annie"), player("Anna"))
    later, earlier = Change.objects.all()
    assert "Undo the later change first" in undo(table, earlier)
    undo(table, later)
    undo(table, earlier)
    assert [seat.name for seat in Seat.objects.order_by("pk")] == ["Ann", "Annie", "Anna"]


def test_renaming_recolouring_and_archiving_can_be_undone(table):
    before = list(Player.objects.values())
    table.post("player_edit", player("Dev"), name=" Dévi ", colour="red", is_archived="on")
    renamed = Player.find(table.group, "DÉVI")
    assert (renamed.name, renamed.colour, bool(renamed.archived_at)) == ("Dévi", "red", True)
    undo(table)
    assert list(Player.objects.values()) == before


def test_two_unnamed_guests_are_two_seats_and_one_can_be_given_away(table):
    play = table.play("Go", {"Dev": 1, "?": 5, "? ": 3})
    Player.add(table.group, "Kit")
    seat = play.seats()[1]
    refusal = table.post("play_give_seat", play, seat=seat.pk, other=player("Dev").uid)
    assert "already has a seat for Dev" in table.read(refusal.url)
    table.post("play_give_seat", play, seat=seat.pk, other=player("Kit").uid)
    assert "Kit 1 of 1 · best 5" in table.read(play.game)
    undo(table)
    assert [seat.player for seat in fresh(play).seats()] == [player("Dev"), None, None]


def test_a_named_guest_can_become_a_new_player(table):
    play = table.play("Go", {"Dev": 1, "?Ash": 5})
    table.post("play_give_seat", play, seat=play.seats()[1].pk, other="new")
    assert "1 win of 1" in table.read(player("Ash"))


def test_games_can_be_renamed_and_merged_and_keep_their_sheet(table):
    arboretum = table.play("Arboretum", {"Dev": 1}).game
    typo = table.play("Arbo", {"Dev": 9}).game
    assert "2–4 players" in merge(table, arboretum, typo)
    table.post("game_edit", typo, name="Trees")
    assert "Trees" in (page := table.read(typo))
    assert "2 plays" in page
    assert table.start("Trees").pad.sheet.key == "arboretum"
    assert Game.objects.count() == 1


def test_an_impossible_range_of_players_is_refused(table):
    game = table.play("Go", {"Dev": 1}).game
    page = words(table.post("game_edit", game, name="Go", min_players=3, max_players=2))
    assert "cannot be less than the fewest" in page


def test_a_merge_of_games_is_undone_whatever_became_of_their_details(table):
    arboretum, other = (table.play(name, {"Dev": 1}).game for name in ("Arboretum", "Arbo"))
    merge(table, arboretum, other)
    Game.objects.update(minutes=45)
    undo(table)
    assert list(Game.objects.order_by("pk").values_list("bgg_id", "minutes")) == [
        (140934, 30),
        (None, 45),
    ]


def test_undoing_a_merge_gives_back_a_night_that_was_edited_meanwhile(table):
    ann, annie = (Player.add(table.group, name) for name in ("Ann", "Annie"))
    table.client.post("/nights/new/", {"date": "2025-01-04", "watchers": annie.uid})
    merge(table, annie, ann)
    table.post("night_edit", table.group.nights.get(), date="2025-01-04", watchers=ann.uid)
    undo(table)
    assert table.group.nights.get().watchers.get().player == annie


def test_a_merge_that_lost_a_race_to_its_reverse_hides_nobody(table):
    ann, annie = (Player.named(table.group, name) for name in ("Ann", "Annie"))
    merge_players(ann, annie)
    with pytest.raises(ChangeError, match="just been merged"):
        merge_players(annie, ann)
    assert "Annie" in table.read("/players/")

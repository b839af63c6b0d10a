from django.test import Client

from journal.models import Game, Night, Play, Role
from scorepad.models.sheets import sheet_for
from tests.helpers.journal.labels import log
from tests.helpers.shelf.shelves import shelve
from tests.helpers.tables import Table


def kit_of(table):
    return table.client.get("/away/kit/").json()


def test_each_game_has_its_record_last_winner_roles_and_sheet(table):
    game = table.play("Azul", {"Dev": 90, "Mara": 1}, on="2025-01-01").game
    table.play("Azul", {"Dev": 1, "Mara": 2}, on="2025-02-01")
    Role.named("Tiler", game)
    Table("Outsider").play("Secret", {"Secret": 1})
    kit = kit_of(table)
    azul = kit["games"][0]
    figures = kit["figures"][azul["id"]]
    assert figures["record"] == {"score": "90", "names": ["Dev"]}
    assert figures["lastWon"] == {"date": "2025-02-01", "names": ["Mara"]}
    assert ([role["name"] for role in azul["roles"]], azul["sheet"]) == (["Tiler"], "azul")
    assert "Secret" not in str(kit)


def test_a_game_has_the_same_sheet_away_as_at_home(table):
    for name in ("Linked", "By name", "Catan", "Wingspan", "Bare"):
        table.play(name, {"Dev": 1})
    linked = Game.find(table.group, "Linked")
    for name, game in (("Other", linked), ("by NAME", None), ("Catan", None), ("Unplayed", None)):
        table.group.ownsheets.create(name=name, game=game, data={"format": 1, "name": name})
    kit = kit_of(table)
    away = {game["name"]: game["sheet"] for game in kit["games"]}
    for game in [*table.group.games.all(), Game(group=table.group, name="Unplayed")]:
        assert away[game.name] == sheet_for(game).key
        pad = table.client.get(f"/away/sheets/{away[game.name]}/").json()
        assert pad["id"] == kit["sheets"][away[game.name]]
    assert Table("Outsider").client.get(f"/away/sheets/{away['Linked']}/").status_code == 404


def test_only_its_own_server_has_the_proof(table, settings):
    kit, stranger = kit_of(table), Client()
    path = f"/away/proof/?challenge={kit['challenge']}"
    assert stranger.get(path).json() == {"proof": kit["proof"]}
    assert kit_of(table)["proof"] != kit["proof"]
    settings.SECRET_KEY = "another server's"
    assert stranger.get(path).json() != {"proof": kit["proof"]}


def test_the_kept_pages_are_the_same_for_everyone(table):
    for path in ("/start/", "/away/", "/away/pad/", "/away/cards/"):
        page = table.client.get(path)
        assert page.content == Client().get(path).content
        assert "immutable" in page["Cache-Control"]
        assert not page.cookies
        assert "Vary" not in page
        again = table.client.get(path, headers={"If-None-Match": page["ETag"]})
        assert (again.status_code, again["Cache-Control"]) == (304, page["Cache-Control"])


def test_with_nothing_new_it_is_only_a_challenge_and_each_change_is_new(table):
    play = log(table, "Frost", campaign="Winter")
    changes = [
        lambda: table.play("Azul", {"Dev": 1}),
        lambda: Play.objects.filter(pk=play.pk).update(notes="We hid."),
        lambda: table.add_photo(play),
        lambda: Night.objects.update(title="Frostfest"),
        lambda: shelve(table, "Azul"),
        lambda: table.post("play_delete", play),
        lambda: table.client.post("/account/language/", {"language": "de"}),
    ]
    for change in changes:
        path = f"/away/kit/?known={kit_of(table)['version']}"
        assert len(table.client.get(path).content) < 300
        change()
        assert "figures" in table.client.get(path).json()


def test_a_play_that_is_kept_out_of_the_stats_is_listed_and_not_counted(table):
    table.play("Azul", {"Dev": 5, "Mara": 1}, on="2025-01-01")
    lesson = table.play("Azul", {"Dev": 1, "Mara": 99}, on="2025-01-02")
    Play.objects.filter(pk=lesson.pk).update(in_stats=False)
    table.group.revise(lesson)
    figures = kit_of(table)["figures"][lesson.game.uid]
    assert [play["headline"] for play in figures["lastPlays"]] == ["Mara wins", "Dev wins"]
    assert (figures["plays"], figures["record"]["score"]) == (1, "5")
    assert [(each["name"], each["wins"]) for each in figures["wins"]] == [("Dev", 1), ("Mara", 0)]

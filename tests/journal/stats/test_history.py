"""Stats are running tallies. Whatever is done, they must equal those of a server just started."""

import pytest

from journal.corrections import merging
from journal.models import Campaign, Change, Game, Place, Player, Role, Scenario
from journal.stats.games.summary import GameTally
from journal.stats.history import cache
from journal.stats.history.selection import Selection, Span
from scorepad.transfer.writing.undoing import undo
from tests.helpers.tables import fresh
from tests.helpers.transfer.logs import bring
from tests.helpers.transfer.samples import bgstats, scored


def test_running_tallies_equal_a_fresh_count_after_every_kind_of_change(table):
    first = table.play("Azul", {"Dev": 61, "Mara": 40, "?Ash": 70}, on="2026-01-05")
    second = table.play("Azul", {"Dev": 20, "Mara": 66}, on="2026-01-05")
    third = table.play("Azul 2", {"Devin": 5, "Kit": 9}, on="2026-02-01")
    dev, devin, kit = (Player.find(table.group, name) for name in ("Dev", "Devin", "Kit"))
    guest = next(seat for seat in first.seats() if not seat.player)
    paths = ["/stats/", "/stats/2026/", "/games/", "/players/", dev, kit, first.game, second]

    def correct():
        table.post("pad_reopen", second)
        table.type(second, 0, "99")

    changes = {
        "a play": lambda: table.play("Azul", {"Dev": 80, "Kit": 3}),
        "an old play": lambda: table.play("Azul", {"Mara": 90, "Dev": 3}, on="2026-01-01"),
        "a correction": correct,
        "a new order": lambda: table.post("play_shift", second, to="earlier"),
        "a seat": lambda: table.post("play_give_seat", first, seat=guest.pk, other=kit.uid),
        "a deleted play": lambda: table.post("play_delete", first),
        "a restored play": lambda: table.post("play_restore", first),
        "a deleted night": lambda: table.post("night_delete", third.night),
        "a restored night": lambda: table.post("night_restore", third.night),
        "a moved night": lambda: table.post("night_edit", third.night, date="2025-12-01"),
        "a rename": lambda: table.post("player_edit", kit, name="Kitty", colour="red"),
        "a new name on a record": lambda: table.post("player_edit", dev, name="De", colour="red"),
        "a renamed game": lambda: table.post("game_edit", first.game, name="Azulejo"),
        "an undone rename": lambda: table.post("change_undo", Change.objects.first()),
        "a bot": lambda: table.post("player_edit", kit, name="Kitty", colour="red", is_bot="on"),
        "merged people": lambda: table.post("player_merge", devin, other=dev.uid),
        "merged games": lambda: table.post(
            "game_merge", Game.objects.get(name="Azul 2"), other=first.game.uid
        ),
        "an undo": lambda: table.post("change_undo", Change.objects.first()),
        "an import": lambda: bring(table.group, bgstats(scored((1, "200", 1), (2, "1", 0)))),
        "an undone import": lambda: undo(table.group.imports.get()),
        "out of the stats": lambda: table.post("play_edit", first, date=fresh(first).night.date),
    }
    before = list(map(table.read, paths))
    for name, change in changes.items():
        change()
        table.read("/")  # It takes any message, which would be shown only once.
        running = list(map(table.read, paths))
        cache.cached_history.cache_clear()
        assert running == list(map(table.read, paths)), name
        assert running != before, name
        before = running


def test_a_correction_counts_again_only_the_tallies_that_had_that_play(table):
    first = table.play("Azul", {"Dev": 61, "Mara": 40}, on="2025-01-05")
    second = table.play("Azul", {"Dev": 20, "Mara": 66}, on="2026-01-05")
    other = table.play("Go", {"Dev": 5, "Kit": 9}, on="2026-02-01")
    azul, go = Selection.of_game(first.game_id), Selection.of_game(other.game_id)
    selections = [azul, azul.during(Span.of_year(2025)), go]
    added = []

    class Watched(GameTally):
        def add(self, results):
            added.extend(result.id for result in results)
            super().add(results)

    def records():
        history = cache.history_of(table.group)
        return [history.summarise(Watched, among=each).record.score for each in selections]

    assert records() == [66, 61, 9]
    added.clear()
    table.post("pad_reopen", second)
    table.type(second, 0, "99")
    assert records() == [99, 61, 9]
    assert added == [first.pk, second.pk]


def test_a_tally_goes_on_from_its_place_when_an_earlier_play_of_another_game_goes(table):
    other = table.play("Go", {"Dev": 5, "Kit": 9}, on="2025-01-05")
    first = table.play("Azul", {"Dev": 61, "Mara": 40}, on="2026-01-05")
    azul = Selection.of_game(first.game_id)
    assert cache.history_of(table.group).summarise(GameTally, among=azul).plays == 1
    table.post("play_delete", other)
    table.play("Azul", {"Dev": 20, "Mara": 66}, on="2026-01-06")
    assert cache.history_of(table.group).summarise(GameTally, among=azul).plays == 2


def test_a_change_to_many_plays_loads_no_other_again(table):
    bring(table.group, bgstats(*[scored((1, str(n), 1), (2, "1", 0)) for n in range(601)]))
    kept, *changed = cache.history_of(table.group).results
    table.group.revise_each(result.id for result in changed)
    first, *others = cache.history_of(table.group).results
    assert first is kept
    assert others == changed
    assert others[0] is not changed[0]


@pytest.mark.parametrize("kind", [Player, Game, "expansion", Place, Role, Scenario, Campaign])
def test_a_merge_loads_only_the_plays_that_had_the_merged_record(table, kind):
    table.play("Azul", {"Dev": 61, "Mara": 40}, on="2026-01-05")
    play = table.play("Azull", {"Devv": 20, "Mara": 66}, on="2026-01-06")
    promos = table.group.games.create(name="Promos")
    play.expansions.add(promos)
    play.seats()[0].roles.add(Role.named("Old", play.game))
    play.scenarios.add(Scenario.named("Old", play.game))
    play.place, play.campaign = (label.named("Old", play.game) for label in (Place, Campaign))
    play.save()
    table.group.revise(play)
    other, before = cache.history_of(table.group).results

    if kind is Player:
        merging.merge_players(*(Player.find(table.group, name) for name in ("Devv", "Dev")))
    elif kind in (Game, "expansion"):
        merging.merge_games(play.game if kind is Game else promos, Game.objects.get(name="Azul"))
    else:
        merging.merge_labels(kind.named("Old", play.game), kind.named("New", play.game))

    running, counted = cache.history_of(table.group), cache.History()
    counted.catch_up(table.group)
    assert running.results == counted.results != [other, before]
    assert running.results[0] is other


def test_a_rename_loads_no_play_again(table):
    table.play("Azul", {"Dev": 61, "Mara": 40})
    before = cache.history_of(table.group).results
    table.post("player_edit", Player.find(table.group, "Dev"), name="Devin", colour="red")
    assert cache.history_of(table.group).results is before
    assert before[0].sides[0].name == "Devin"

"""An upgrade turns the games and the player of challenges and seasons into their filters."""

from contextlib import contextmanager
from importlib import import_module

import pytest
from django.db import connection

from journal.corrections.merging import merge_games, merge_players
from journal.corrections.undoing import undo
from journal.goals.challenges import progress_of
from journal.goals.seasons import table_of
from journal.models import Challenge, Change, Player, Season
from journal.stats.history.cache import history_of
from tests.helpers.journal.stored_filters import conditions_in
from tests.helpers.migrating import stored_at
from tests.helpers.shelf.shelves import days_on, played, shelve

FILLING = ("journal", "0015_fill_goals_filters")


@contextmanager
def before_the_upgrade():
    """Gives the models that still have the old fields, and upgrades what is stored with them."""
    with stored_at(FILLING) as apps:
        yield apps
        migration = import_module(f"journal.migrations.{FILLING[1]}")
        migration.fill_filters(apps, connection.schema_editor())


def note_step(change, model, field, row, old, new):
    step = {"model": f"journal.{model}", "field": field, "ids": [row.pk], "old": old.pk}
    Change.objects.filter(pk=change.pk).update(steps=[{**step, "new": new.pk}, *change.steps])


@pytest.mark.django_db(transaction=True)
def test_goals_count_as_before_and_an_earlier_merge_can_still_be_undone(table):
    for game, people in (("Azul", "Dev Mara"), ("Azul", "Dev Kit"), ("Go", "Mara Kit")):
        played(table, game, people)
    azul, asul, go, og = (shelve(table, name, None) for name in ("Azul", "Asul", "Go", "Og"))
    marra, mara = (Player.named(table.group, name) for name in ("Marra", "Mara"))
    merges = merge_games(asul, azul), merge_players(marra, mara)
    merge_games(og, go)
    period = {
        "group_id": table.group.pk,
        "starts_on": days_on(table, -1),
        "ends_on": days_on(table, 1),
    }
    with before_the_upgrade() as apps:
        challenges, seasons = (apps.get_model("journal", name) for name in ("Challenge", "Season"))
        hers = challenges.objects.create(**period, play_count=2, player_id=mara.pk)
        listed = challenges.games.through.objects.create(challenge=hers, game_id=azul.pk)
        challenges.objects.create(**period, kind="plays", play_count=5)
        # Go was taken off this list after the merge had left Og on it.
        seasons.objects.create(**period, name="Cup").games.add(azul.pk, asul.pk, og.pk)
        note_step(merges[0], "Challenge_games", "game", listed, asul, azul)
        note_step(merges[1], "Challenge", "player", hers, marra, mara)

    history = history_of(table.group)
    progress = [progress_of(each, history) for each in Challenge.objects.all()]
    assert [(each.done, each.target) for each in progress] == [(1, 2), (3, 5)]
    season = Season.objects.get()
    assert [(row.player.name, row.plays) for row in table_of(season, history)] == [
        *(("Dev", 2), ("Mara", 1), ("Kit", 1))
    ]
    for change in merges:
        undo(Change.objects.get(pk=change.pk))
    assert conditions_in(Challenge.objects.first()) == ["player=Marra", "game=Asul"]
    assert conditions_in(season) == ["game=Azul", "game=Asul"]

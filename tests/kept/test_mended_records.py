"""An upgrade puts right what earlier releases could store."""

import pytest
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from journal.models import Challenge, Copy, Game, Night, Play, Role
from tests.helpers.journal.labels import filed_under, log
from tests.helpers.journal.stored_filters import choosing
from tests.helpers.migrating import stored_at
from tests.helpers.shelf.shelves import copies, shelve

MENDING = ("journal", "0012_mend_stored_records")


@pytest.fixture
def upgrade(db):
    loader = MigrationLoader(connection)

    def run(older_apps=None):
        """Refiling reads a play's one scenario, so it runs only on tables that still have that."""
        apps = older_apps or loader.project_state().apps
        for operation in loader.get_migration(*MENDING).operations:
            if older_apps or operation.code.__name__ != "refile_plays":
                operation.code(apps, connection.schema_editor())

    return run


def test_automatic_names_follow_their_rules_and_plans_outdate_their_files(table, upgrade):
    year = {"starts_on": "2025-01-01", "ends_on": "2025-12-31", "game_count": 10, "play_count": 3}
    for name in "ABC":
        shelve(table, name)
    for name in ("10×3", "5 juegos nuevos", "Our 10×3", "The unplayed shelf"):
        choosing(table.group.challenges.create(name=name, **year), "game=A&game=B&game=C")
    table.group.nights.create(date="2999-01-01", is_planned=True)
    upgrade()
    assert [*map(str, Challenge.objects.all())] == ["3×3", "3×3", "Our 10×3", "The unplayed shelf"]
    assert Night.objects.get().plan_version == 1


def test_a_wish_ends_only_if_its_game_was_bought_afterwards(table, upgrade):
    for name, statuses in (("Azul", ("wished", "owned")), ("Root", ("owned", "wished"))):
        for status in statuses:
            shelve(table, name, status=status, note="Deluxe")
    Copy.objects.update(deleted_at=None)
    upgrade()
    assert copies(table.group) == [
        "Azul Dev owned Deluxe",
        "Root Dev owned Deluxe",
        "Root Dev wished Deluxe",
    ]


def test_each_circle_of_expansions_is_opened_at_its_most_played_game(table, upgrade):
    games = {name: shelve(table, name, None) for name in "ABCDEF"}
    for name, base in ("AB", "BC", "CD", "DB", "EF", "FE"):
        Game.objects.filter(name=name).update(base=games[base])
    log(table, "C")
    upgrade()
    bases = Game.objects.exclude(base=None).values_list("name", "base__name")
    assert dict(bases) == {"A": "B", "B": "C", "D": "B", "F": "E"}


@pytest.mark.django_db(transaction=True)
def test_a_play_gets_its_own_games_labels_and_its_expansion_back(table, upgrade):
    wood = {"campaign": "Wood", "scenario": "Lake", "roles": "Cat"}
    play = log(table, "Ruut", new_expansions="Moles", **wood)
    Play.objects.update(game=log(table, "Root", roles="Cat").game)
    play.expansions.update(deleted_at=play.finished_at)
    lake = play.scenarios.get()
    play.scenarios.clear()
    with stored_at(("journal", "0019_several_scenarios")) as apps:
        apps.get_model("journal", "Play").objects.filter(pk=play.pk).update(scenario=lake.pk)
        upgrade(apps)
    assert filed_under(play) == ["Wood of Root", "Lake of Root", "Cat of Root"]
    assert (Role.objects.count(), play.expansions.get().deleted_at) == (2, None)

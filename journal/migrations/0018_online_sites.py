"""Marks the places that are named after well-known sites as online."""

from typing import Any

from django.db import migrations

SITES = (
    *("online", "board game arena", "boardgamearena", "boardgamearena.com", "bga"),
    *("tabletop simulator", "tts", "tabletopia", "yucata", "yucata.de", "boiteajeux"),
    *("boîte à jeux", "brettspielwelt", "vassal", "18xx.games", "steam"),
)


def mark_online_sites(apps: Any, schema_editor: Any) -> None:
    places = apps.get_model("journal", "Place")._base_manager.using(schema_editor.connection.alias)
    places.filter(name_key__in=SITES).update(is_online=True)


class Migration(migrations.Migration):
    dependencies = [("journal", "0017_online_rounds_and_credits")]

    operations = [migrations.RunPython(mark_online_sites, migrations.RunPython.noop)]

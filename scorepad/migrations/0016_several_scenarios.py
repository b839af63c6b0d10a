"""Rewrites what imports noted of a play's one scenario, so that they can still be undone."""

from typing import Any

from django.db import migrations

from journal.language.folding import match_key

BETWEEN = "\N{FULLWIDTH SOLIDUS}"


def list_scenarios(apps: Any, schema_editor: Any) -> None:
    using = schema_editor.connection.alias  # A backup is migrated beside the live database.
    origins = apps.get_model("scorepad", "Origin").objects.using(using)
    scenarios = apps.get_model("journal", "Scenario")._base_manager.using(using)
    for origin in origins.filter(replaced__play__has_key="scenario"):
        play = origin.replaced["play"]
        noted = play.pop("scenario")
        if origin.kind == "play":  # It holds the play as it was before a correction.
            play["scenarios"] = _names_in(noted)
        elif filled := scenarios.filter(pk=noted).first():
            keys = [match_key(name) for name in _names_in(filled.name)]
            parts = scenarios.filter(game=filled.game_id, name_key__in=keys, merged_into=None)
            ids = list(parts.values_list("pk", flat=True)) if BETWEEN in filled.name else []
            play["scenarios"] = ids or [noted]
        origin.save(update_fields=["replaced"])


def _names_in(text: str) -> list[str]:
    return [*filter(None, map(str.strip, text.split(BETWEEN)))]


class Migration(migrations.Migration):
    dependencies = [("scorepad", "0015_kept_views"), ("journal", "0021_drop_the_one_scenario")]

    operations = [migrations.RunPython(list_scenarios, migrations.RunPython.noop)]

from decimal import Decimal
from typing import Any

import django.db.models.deletion
from django.db import migrations, models


def _bind_sheets(apps: Any, schema_editor: Any) -> None:
    """Each to the game that was using it, by its name or else its BoardGameGeek id."""
    using = schema_editor.connection.alias  # A backup is migrated beside the live database.
    games = (
        apps.get_model("journal", "Game")
        .objects.using(using)
        .filter(merged_into=None)
        .order_by("pk")
    )
    for own in apps.get_model("scorepad", "OwnSheet").objects.using(using):
        ours = games.filter(group=own.group_id)
        own.game = ours.filter(name_key=own.name_key).first()
        if not own.game and own.data.get("bgg_id"):
            own.game = ours.filter(bgg_id=own.data["bgg_id"]).first()
        own.save(update_fields=["game"])


def _mark_impossible_scores(apps: Any, schema_editor: Any) -> None:
    sides = apps.get_model("journal", "Side").objects.using(schema_editor.connection.alias)
    scored = sides.exclude(breakdown=[]).exclude(play__pad=None)
    impossible = [
        pk
        for pk, lines, sheet in scored.values_list(
            "pk", "breakdown", "play__pad__sheet_data"
        ).iterator()
        if any(_is_impossible(line, row) for line in lines for row in sheet.get("rows", []))
    ]
    for pk in impossible:
        sides.filter(pk=pk).update(is_doubtful=True)


def _is_impossible(line: dict[str, str], row: dict[str, Any]) -> bool:
    if not line["row"].startswith("row.") or line["row"].rpartition(".")[2] != row["key"]:
        return False
    value = Decimal(line["value"])
    is_within = row.get("least", value) <= value <= row.get("most", value)
    return row.get("kind", "sum") == "sum" and not is_within


class Migration(migrations.Migration):
    dependencies = [
        ("journal", "0006_second_thoughts"),
        ("scorepad", "0005_imports"),
    ]

    operations = [
        migrations.AddField(
            model_name="ownsheet",
            name="game",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="journal.game",
            ),
        ),
        migrations.RunPython(_bind_sheets, migrations.RunPython.noop),
        migrations.RunPython(_mark_impossible_scores, migrations.RunPython.noop),
    ]

"""Gives each challenge and season a filter that says what its games and player said."""

from typing import Any

from django.db import migrations


def fill_filters(apps: Any, schema_editor: Any) -> None:
    def rows(model: str) -> Any:
        """A backup is migrated before it is restored, in a database other than the default."""
        return apps.get_model("journal", model)._base_manager.using(schema_editor.connection.alias)

    conditions = rows("StoredCondition")
    # For each field that goes, this leads from the id of its row to that of the new condition.
    moved: dict[tuple[str, str], dict[int, int]] = {}
    moved["journal.Challenge", "player"] = {
        pk: conditions.create(challenge_id=pk, name="player", player_id=player).pk
        for pk, player in rows("Challenge").exclude(player=None).values_list("pk", "player")
    }
    for model in ("Challenge", "Season"):
        owner = f"{model.lower()}_id"
        links = list(rows(f"{model}_games").select_related("game").order_by("game"))
        listed = {(getattr(link, owner), link.game_id) for link in links}
        moved[f"journal.{model}_games", "game"] = new_ids = {}
        for link in links:
            goal_id = getattr(link, owner)
            # A merged game stayed on a list that had both, unseen. It must not bring back a
            # survivor that was taken off since.
            if (goal_id, _survivor(link.game).pk) in listed:
                new = conditions.create(**{owner: goal_id}, name="game", game_id=link.game_id)
                new_ids[link.pk] = new.pk
    for change in rows("Change").iterator():
        _move_steps(change, moved)


def _survivor(game: Any) -> Any:
    return _survivor(game.merged_into) if game.merged_into_id else game


def _move_steps(change: Any, moved: dict[tuple[str, str], dict[int, int]]) -> None:
    """An earlier merge can still be undone, and then puts the conditions back."""
    steps = [step for step in change.steps if (step.get("model"), step.get("field")) in moved]
    for step in steps:
        new_ids = moved[step["model"], step["field"]]
        step["ids"] = [new_ids[pk] for pk in step["ids"] if pk in new_ids]
        step["model"] = "journal.StoredCondition"
    if steps:
        change.save(update_fields=["steps"])


class Migration(migrations.Migration):
    dependencies = [
        ("journal", "0014_kept_views"),
    ]

    operations = [
        migrations.RunPython(fill_filters),
    ]

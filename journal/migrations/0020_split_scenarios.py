"""Moves each play's scenario into its list, and splits the names that BG Stats had joined."""

from collections import defaultdict
from typing import Any

from django.db import migrations

from journal.language.folding import match_key

BETWEEN = "\N{FULLWIDTH SOLIDUS}"
CLEARABLE = {
    "scenario": "scenarios",
    **{name: name for name in ("place", "campaign", "expansions", "tags")},
}


def list_scenarios(apps: Any, schema_editor: Any) -> None:
    def rows(model: str) -> Any:
        """A backup is migrated before it is restored, in a database other than the default."""
        return apps.get_model("journal", model)._base_manager.using(schema_editor.connection.alias)

    scenarios, links = rows("Scenario"), rows("Play_scenarios")
    # A filter that names a joined scenario would choose other plays if that were split.
    in_filters = rows("StoredCondition").exclude(scenario=None).values("scenario")
    joined = scenarios.filter(name__contains=BETWEEN, merged_into=None).exclude(pk__in=in_filters)
    parts = {each.pk: found for each in joined.order_by("pk") if (found := _parts(each, scenarios))}
    filed = rows("Play").exclude(scenario=None).order_by("pk").values_list("pk", "scenario")
    filed_under = dict(filed)
    links.bulk_create(
        links.model(play_id=play, scenario_id=part)
        for play, scenario in filed_under.items()
        for part in parts.get(scenario, [scenario])
    )

    link_ids = defaultdict(list)
    for play, pk in links.order_by("pk").values_list("play", "pk"):
        link_ids[play].append(pk)
    names = dict(scenarios.values_list("pk", "name"))
    moved = set()
    for change in rows("Change").filter(undone_at=None):
        is_of_games = any(step["model"] == "journal.Game" for step in change.steps)
        for step in list(change.steps):
            if "bulk" in step and step["field"] in CLEARABLE and not step["new"]:
                _mark_cleared(rows("Play").filter(pk__in=step["plays"]), CLEARABLE[step["field"]])
            if (step["model"], step["field"]) == ("journal.Scenario", "merged_into"):
                # It may have come back as a part.
                step["is_detail"] = scenarios.filter(pk__in=step["ids"], merged_into=None).exists()
            if (step["model"], step["field"]) == ("journal.Scenario", "game"):
                moved.update(step["ids"])
            if (step["model"], step["field"]) != ("journal.Play", "scenario"):
                continue
            if "bulk" in step:
                _upgrade_bulk_step(step, parts, names)
            elif is_of_games and step["new"] in parts:
                change.steps.remove(step)  # Undoing it refiles the parts by their names.
            else:
                change.steps += _upgrade_merge_step(step, parts, link_ids, filed_under)
        change.save(update_fields=["steps"])

    # Its address leads to its first part, unless that would keep two games from being parted.
    for pk, (first, *_others) in parts.items():
        if moved.isdisjoint((pk, first)):
            scenarios.filter(pk=pk).update(merged_into=first)


def _parts(joined: Any, scenarios: Any) -> list[int]:
    """The ids of the scenarios that its name lists. Those that its game lacks are added."""
    ids = []
    for name in filter(None, map(str.strip, joined.name.split(BETWEEN))):
        namesakes = scenarios.filter(game=joined.game_id, name_key=match_key(name)).order_by("pk")
        part = namesakes.filter(merged_into=None).first() or namesakes.first()
        part = part or scenarios.create(group_id=joined.group_id, game_id=joined.game_id, name=name)
        # A part that was merged into a joined name comes back, since that name is going.
        kept = part
        while kept.merged_into:
            kept = kept.merged_into
        if BETWEEN in kept.name:
            scenarios.filter(pk=part.pk).update(merged_into=None)
            kept = part
        ids.append(kept.pk)
    return [*dict.fromkeys(ids)]


def _mark_cleared(plays: Any, fact: str) -> None:
    for play in plays:
        play.cleared_facts = sorted({*play.cleared_facts, fact})
        play.save(update_fields=["cleared_facts"])


def _upgrade_merge_step(
    step: dict[str, Any],
    parts: dict[int, list[int]],
    link_ids: dict[int, list[int]],
    filed_under: dict[int, int],
) -> list[dict[str, Any]]:
    """Makes the step move each play's first link, and returns one that removes the other parts."""
    plays, merged_into = [play for play in step["ids"] if play in link_ids], step["new"]
    step.update(model="journal.Play_scenarios", ids=[link_ids[play][0] for play in plays])
    if merged_into not in parts:
        return []
    step["new"] = parts[merged_into][0]
    others = [pk for play in plays if filed_under[play] == merged_into for pk in link_ids[play][1:]]
    return [{**step, "ids": others, "is_addition": True}]


def _upgrade_bulk_step(
    step: dict[str, Any], parts: dict[int, list[int]], names: dict[int, str]
) -> None:
    old, new = (parts.get(pk, [pk]) if pk else [] for pk in (step["old"], step["new"]))
    old_name = step.pop("old_name")
    named = [(pk, names.get(pk, old_name)) for pk in old]
    step.update(bulk="labels", field="scenarios", old=named, new=new)


class Migration(migrations.Migration):
    dependencies = [("journal", "0019_several_scenarios")]

    operations = [migrations.RunPython(list_scenarios, migrations.RunPython.noop)]

"""Gives the plays that were scored in rounds on a pad the number of their rounds."""

import re
from collections import defaultdict
from typing import Any

from django.db import migrations

IN_A_ROUND = re.compile(r"round\.(\d+)|row\.(\d+)\..+")


def count_rounds(apps: Any, schema_editor: Any) -> None:
    using = schema_editor.connection.alias  # A backup is migrated beside the live database.
    plays = apps.get_model("journal", "Play")._base_manager.using(using)
    padded = apps.get_model("scorepad", "Pad")._base_manager.using(using).values("play")
    sides = apps.get_model("journal", "Side")._base_manager.using(using)
    uncounted = sides.filter(play__in=padded, play__rounds=None)
    rounds: dict[int, int] = defaultdict(int)
    for play, breakdown in uncounted.values_list("play", "breakdown").iterator():
        for row in breakdown:
            if row["text"] and (found := IN_A_ROUND.fullmatch(row["row"])):
                rounds[play] = max(rounds[play], int(found[1] or found[2]))
    for play, count in rounds.items():
        plays.filter(pk=play).update(rounds=count or None)


class Migration(migrations.Migration):
    dependencies = [("scorepad", "0016_several_scenarios")]

    operations = [migrations.RunPython(count_rounds, migrations.RunPython.noop)]

"""Each play gets its night's place, and the length that its times show."""

import secrets
import unicodedata
from collections import defaultdict
from typing import Any

from django.db import migrations

_PLACE = "Place: "  # An importer wrote this line where a play was not at its night's place.


def give_places(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    plays, nights, places, origins = (
        apps.get_model(name)._base_manager.using(alias)
        for name in ("journal.Play", "journal.Night", "journal.Place", "scorepad.Origin")
    )
    made: dict[tuple[int, str], Any] = {}

    def place(group: int, text: str) -> Any:
        name = " ".join(text.split())[:200]
        key = group, unicodedata.normalize("NFKC", name).casefold().replace("’", "'")
        if key not in made:
            uid = secrets.token_hex(10).translate(str.maketrans("0123456789", "ghjkmnpqrs"))
            made[key] = places.create(uid=uid, group_id=group, name=name)
        return made[key]

    spellings = nights.order_by("date").values_list("group", "place")
    for group, text in dict.fromkeys(pair for pair in spellings if pair[1].strip()):
        own = nights.filter(group=group, place=text)
        plays.filter(night__in=own).update(place=place(group, text))
    imported = plays.filter(uid__in=origins.filter(kind="play").values("uid"))
    for pk, group, notes in imported.filter(notes__contains=_PLACE).values_list(
        "pk", "group", "notes"
    ):
        if lines := [line for line in notes.splitlines() if line.strip().startswith(_PLACE)]:
            plays.filter(pk=pk).update(place=place(group, lines[0].strip().removeprefix(_PLACE)))


def give_lengths(apps: Any, schema_editor: Any) -> None:
    plays = apps.get_model("journal.Play")._base_manager.using(schema_editor.connection.alias)
    by_length = defaultdict(list)
    timed = plays.exclude(started_at=None).exclude(finished_at=None)
    for pk, start, end, usual in timed.values_list(
        "pk", "started_at", "finished_at", "game__minutes"
    ):
        minutes = (end - start).total_seconds() / 60
        least, most = (max(usual / 3, 4), max(usual * 3, usual + 120)) if usual else (10, 480)
        # Only a file gives whole minutes. A pad may have been opened just to add up.
        if 0 < minutes <= 525_600 if minutes.is_integer() else least <= round(minutes) <= most:
            by_length[round(minutes)].append(pk)
    for minutes, pks in by_length.items():
        for at in range(0, len(pks), 900):
            plays.filter(pk__in=pks[at : at + 900]).update(minutes=minutes)


class Migration(migrations.Migration):
    dependencies = [("journal", "0008_whole_play"), ("scorepad", "0009_whole_play")]

    operations = [
        migrations.RunPython(give_places, migrations.RunPython.noop, elidable=True),
        migrations.RunPython(give_lengths, migrations.RunPython.noop, elidable=True),
    ]

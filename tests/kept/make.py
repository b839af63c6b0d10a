"""Keeps what this version stores: `.venv/bin/python -m tests.kept.make NEW-FOLDER`."""

import json
import os
import sys
from pathlib import Path
from shutil import rmtree

import django
from django.core.files.uploadedfile import SimpleUploadedFile

from scorepad.rules.arboretum.cards import write_grid
from scorepad.rules.arboretum.files import worked_example
from tests.helpers.servers import RemotePad, Server, Visitor, succeed
from tests.helpers.transfer.samples import bgstats, scored
from tests.kept.make_away import keep_a_saved_file
from tests.kept.make_pads import seeded_pads

SHEET = b"""format = 1
name = "Cave"

[[rows]]
key = "gems"
label = "Gems"
kind = "times"
value = 3
"""


def play_an_evening(owner):
    from tests.helpers.tables import picture  # Only once Django is set up.

    cards = RemotePad.start(owner, "Arboretum", ["Dev", "Mara", "Tomás"])
    for side, holding in zip(cards.sides, worked_example().holdings, strict=True):
        cards.write(f"{side}:input.grid", write_grid(holding.grid))
        cards.write(f"{side}:input.hand", " ".join(map(str, holding.hand)))
    owner.post(f"{cards.path}finish/")
    owner.post(f"{cards.play_path}photos/", photo=picture())

    owner.post("/sheets/upload/", file=SimpleUploadedFile("cave.toml", SHEET))
    own, deleted, under_way = (
        RemotePad.start(owner, g, ["Dev", "Mara"]) for g in ("Cave", "Go", "Tak")
    )
    own.write(f"{own.sides[1]}:row.gems", "2 + 2")
    owner.post(f"{own.path}finish/")
    owner.post(f"{deleted.play_path}delete/")
    under_way.write(f"{under_way.sides[0]}:total", "4 + 4 × 2")
    night = owner.find(own.play_path, r"/nights/\w{12,}/")
    owner.post(f"{night}share/", make="recap")
    edit = {"operation": "1-2-3-4", "key": f"{under_way.sides[1]}:total", "text": "7", "base": 0}
    return {
        "cards": cards.play_path,
        "own_sheet": own.play_path,
        "deleted": deleted.play_path,
        "under_way": under_way.path,
        "recap": owner.find(f"{night}share/", r"/recap/\w+/"),
        "local_storage": {
            f"tallynight:queue:1:{under_way.path}": [{**edit, "sent": False, "held": None}]
        },
    }


def keep(folder):
    from tests.helpers.tables import picture  # Only once Django is set up.

    folder.mkdir()
    data = folder / "data"
    with Server(data, "serve") as server:
        owner = Visitor.first_at(server)
        notes = play_an_evening(owner)
        log = bgstats(
            scored((1, "40+2", True), (3, "7.5", False), (4, "3", False), comments="Ужин")
        )
        preview = owner.post("/transfer/", files=SimpleUploadedFile("log.json", log.encode()))
        owner.post(preview.headers["Location"], go="")
        keep_a_saved_file(server, owner, picture(), folder / "away.json")
    notes["token"] = succeed(data, "api_token", "Dev").split()[-1]
    (folder / "notes.json").write_text(json.dumps(notes, indent=2) + "\n")
    (folder / "cave.toml").write_bytes(SHEET)
    succeed(data, "export_plays", "--output", folder / "plays.csv")
    succeed(data, "export_plays", "--format", "archive", "--output", folder / "archive.zip")
    succeed(data, "backup", folder / "backup.zip")
    rmtree(data / "static")
    (data / "address").unlink()


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from tests.kept.make_every_field import keep_every_field

    keep(folder := Path(sys.argv[1]).absolute())
    keep_every_field(folder / "every-field")
    with (folder / "pads.jsonl").open("w", encoding="utf-8") as file:
        file.writelines(f"{pad}\n" for pad in seeded_pads())

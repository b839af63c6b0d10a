"""Other releases, each in a folder of its own, as a download is."""

import shutil
import sys

from tests.helpers.paths import ROOT

_MIGRATION = """
from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("journal", "{after}")]
    operations = [migrations.{operation}]
"""
WORKS = 'RunSQL("CREATE TABLE later (id integer)")'
FAILS = "RunPython(lambda *_: 1 / 0)"
_DYING = """
import itertools, os, signal
from django.db import transaction
from django.db.models.signals import post_save
from scorepad.config.cli import main

numbers = itertools.count(1)

def die():
    os.kill(os.getpid(), signal.SIGKILL)

def watch(sender, created, **_):
    if created and sender.__name__ == {model!r} and next(numbers) == {number}:
        transaction.on_commit(die) if {is_committed} else die()

post_save.connect(watch)
main()
"""


def command_in(folder, module="scorepad.config.cli"):
    start = f"import sys; sys.path.insert(0, {str(folder)!r}); from {module} import main; main()"
    return [sys.executable, "-c", start]


def later_release(folder, *operations):
    """Today's code, with a migration for each operation. Returns its command."""
    for name in ("journal", "scorepad"):
        shutil.copytree(ROOT / name, folder / name)
    for name in ("locale", "static", "templates", "Start-Linux.sh"):
        (folder / name).symlink_to(ROOT / name)
    after = max(folder.glob("journal/migrations/0*.py")).stem
    for number, operation in enumerate(operations, 9000):
        text = _MIGRATION.format(after=after, operation=operation)
        after = f"{number}_later"
        (folder / f"journal/migrations/{after}.py").write_text(text)
    return command_in(folder)


def dying_release(model, number, is_committed):
    """The command of today's code, which gets SIGKILL as it adds its `number`th row of `model`."""
    code = _DYING.format(model=model, number=number, is_committed=is_committed)
    return [sys.executable, "-c", code]

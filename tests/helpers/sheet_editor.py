"""The sheet editor's form, as a browser holds it."""

from scorepad.models import OwnSheet
from tests.helpers.forms import OpenForm

_SPARE_ROWS = 5


def opened(client, path):
    """Opens the editor, adds spare rows and gives each part its place, as its script does."""
    form = OpenForm(client, path, "win_rule")
    count = int(form.values["form-TOTAL_FORMS"])
    form.values["form-TOTAL_FORMS"] = count + _SPARE_ROWS
    for row in range(count, count + _SPARE_ROWS):
        form.values |= {f"form-{row}-kind": "sum", f"form-{row}-place": ""}
    places = [name for name in form.values if name.endswith("-place")]
    form.values |= {name: place for place, name in enumerate(places, 1)}
    return form


def copy_of(table, key):
    return opened(table.client, f"/sheets/new/?copy={key}")


def rows(*specs):
    return {f"form-{n}-{name}": value for n, row in enumerate(specs) for name, value in row.items()}


def make(table, *specs, name="Cave", **fields):
    """Saves a new sheet with a row for each of `specs`."""
    return opened(table.client, "/sheets/new/").send(name=name, **rows(*specs), **fields)


def saved():
    return OwnSheet.objects.kept().get().sheet

"""Sets a phone up at the tests' own server, and takes it away from home."""

from scorepad.away import kit
from scorepad.rules.sheets import built_in_sheets
from tests.helpers.browser.away import AwayPhone


def keep_the_kit_small(monkeypatch):
    """A phone then sets itself up with few sheets and files, which is quicker."""
    few = {key: built_in_sheets()[key] for key in ("azul", "skyjo")}
    monkeypatch.setattr("scorepad.forms.lineup.suggestions.built_in_sheets", lambda: few)
    files = kit.static_files()[:4]
    monkeypatch.setattr(kit, "static_files", lambda: files)


def out_of_reach(signed_in, table, monkeypatch):
    """Sets the phone up, and opens the away page where the server cannot be reached."""
    keep_the_kit_small(monkeypatch)
    table.play("Azul", {"Dev": 61, "Mara": 40}, on="2025-01-05")
    phone = AwayPhone(signed_in.page, signed_in.port)
    phone.set_up()
    phone.leave_home()
    phone.open("/away/")
    return phone

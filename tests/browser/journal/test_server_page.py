"""The server's pages are behind a password, so the walk through every kind of page misses them."""

from scorepad.server.running import this_server
from tests.helpers.browser.looks import WIDE_FONT, axe_faults, what_sticks_out
from tests.helpers.tables import PASSWORD


def test_they_fit_a_small_phone_in_german_and_pass_axe(
    table, new_phone, settings, tmp_path, monkeypatch
):
    settings.BACKUPS_DIR, settings.DEFAULT_BACKUPS_DIR = None, tmp_path / "Tallynight backups"
    (tmp_path / "Dropbox").mkdir()
    monkeypatch.setattr(this_server, "launch_flags", [])
    monkeypatch.setattr(type(this_server), "can_restart", True)
    table.play("Azul", {"Dev": 3})
    phone = new_phone(locale="de")
    phone.page.set_viewport_size({"width": 360, "height": 640})

    def is_sound():
        phone.page.evaluate(
            "() => document.querySelectorAll('details').forEach((d) => (d.open = true))"
        )
        assert (axe_faults(phone.page), what_sticks_out(phone.page, WIDE_FONT)) == ({}, "")

    phone.open("/server/")
    is_sound()
    phone.page.get_by_label("Aktuelles Passwort").fill(PASSWORD)
    phone.tap("Öffnen")
    phone.tap("Jetzt sichern")
    phone.sees("Sie enthält 1 Partie und 0 Fotos.")
    is_sound()
    for path in ("/server/news/", "/server/restore/"):
        phone.open(path)
        is_sound()
    phone.look()
    phone.page.locator("[name=copy]").first.click()
    phone.sees("Dieses Backup wiederherstellen?")
    is_sound()

"""What people do on the away page."""

from playwright.sync_api import expect

from scorepad.away import kit
from scorepad.rules.sheets import built_in_sheets
from tests.helpers.browser.phones import Phone

_STORED = """async (shelf) => {
    const opening = indexedDB.open("tallynight-away");
    await new Promise((opened) => (opening.onsuccess = opened));
    const reading = opening.result.transaction(shelf).objectStore(shelf).getAll();
    await new Promise((read) => (reading.onsuccess = read));
    return reading.result;
}"""


class AwayPhone(Phone):
    def __init__(self, page, *place):
        super().__init__(page, *place)
        page.on("framenavigated", lambda _: self._note_new_view())

    def set_up(self):
        self.open("/#away")
        self.is_ready()

    def is_ready(self):
        expect(self.page.locator(".readiness")).to_have_text("This phone is ready.", timeout=60_000)

    def choose(self, game, *newcomers, button="Play"):
        self.page.get_by_label("Another game").fill(game)
        self.page.locator("#view .one-line button").get_by_text(button).click()
        for name in newcomers:
            self.page.get_by_label("Add a name").fill(name)
            self.page.get_by_label("Add a name").press("Enter")

    def score(self, game, keys, *newcomers):
        self.choose(game, *newcomers)
        self.tap("Start")
        self.press(keys)
        self.tap("Finish")
        self.sees("Rematch")

    def stored(self, shelf="plays"):
        return self.page.evaluate(_STORED, shelf)

    def leave_home(self):
        self.page.route("**/away/proof/*", lambda route: route.abort())

    def come_home(self):
        self.page.unroute("**/away/proof/*")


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

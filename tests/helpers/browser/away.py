"""What people do on the away page."""

import pytest
from playwright.sync_api import expect

from tests.helpers.browser.phones import Phone

_STORED = """async (shelf) => {
    const opening = indexedDB.open("tallynight-away");
    await new Promise((opened) => (opening.onsuccess = opened));
    const reading = opening.result.transaction(shelf).objectStore(shelf).getAll();
    await new Promise((read) => (reading.onsuccess = read));
    return reading.result;
}"""
CACHED = """async () => {
    const keysOf = async (name) => (await caches.open(name)).keys();
    const all = await Promise.all((await caches.keys()).map(keysOf));
    return all.flat().map(({ url }) => url);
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


def wait_until_cached(phone, url):
    for _ in range(100):
        if url in phone.page.evaluate(CACHED):
            return
        phone.page.wait_for_timeout(100)
    pytest.fail(f"{url} was not cached.")

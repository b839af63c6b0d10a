"""What a simple evening puts before people: three regulars score one game of Arboretum.

To measure another release, name its `tallynight` command in TALLYNIGHT_TEST_COMMAND.
"""

import tempfile

from django.conf import settings
from playwright.sync_api import sync_playwright

from tests.bench.pad import new_phone
from tests.helpers.browser.phones import BROWSER_OPTIONS
from tests.helpers.servers import RemotePad, Server, Visitor

# All of the page counts, however far down, but not what is folded away or hidden.
_COUNT = """() => {
  const all = document.querySelectorAll("a[href], button, input, select, textarea, summary");
  const shown = [...all].filter((each) => each.checkVisibility({ visibilityProperty: true }));
  return [shown.length, document.body.innerText.match(/\\p{L}+/gu).length];
}"""


def measure():
    settings.configure()  # Encoding a form needs some.
    with (
        tempfile.TemporaryDirectory() as data,
        Server(data, "serve") as server,
        sync_playwright() as playwright,
    ):
        visitor = Visitor.first_at(server)
        earlier = RemotePad.start(visitor, "Arboretum", ["Dev", "Mara", "Kit"])
        for side, score in zip(earlier.sides, ("21", "18", "12"), strict=True):
            earlier.write(f"{side}:total", score)
        visitor.post(f"{earlier.path}finish/")
        browser = playwright.chromium.launch(**BROWSER_OPTIONS)
        phone, sizes = new_phone(browser, visitor), []
        network = phone.page.context.new_cdp_session(phone.page)
        network.send("Network.enable")
        network.on("Network.loadingFinished", lambda done: sizes.append(done["encodedDataLength"]))
        for visit in ("first", "next"):
            screens = dict(_play(phone))
            yield f"Received on a phone's {visit} evening", f"{sum(sizes) / 1000:.0f} kB"
            sizes.clear()
        for name, (controls, words) in screens.items():
            yield name, f"{controls} controls, {words} words"


def _play(phone):
    def counted():
        phone.page.wait_for_timeout(600)
        return phone.page.evaluate(_COUNT)

    phone.open("/")
    yield "The home page", counted()
    phone.tap("Arboretum 2–4", "link")
    yield "The line-up", counted()
    phone.tap("Start")
    phone.press("4+4+3>5+5+2>6+1+2")
    yield "The pad", counted()
    phone.tap("Finish")
    yield "The result", counted()
    phone.tap("Tonight", "link")
    yield "The night", counted()

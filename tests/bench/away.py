"""How soon the away page can be used, with the server stopped and the browser just started.

It also measures what a renewal takes when the journal has nothing new.
"""

import gzip
import os
import tempfile
from functools import partial
from pathlib import Path
from statistics import median
from time import perf_counter
from timeit import repeat

from django.conf import settings
from playwright.sync_api import sync_playwright

from tests.bench.lifelike import lifelike_plays
from tests.helpers.browser.away import AwayPhone
from tests.helpers.browser.phones import BROWSER_OPTIONS, PHONE
from tests.helpers.servers import PASSWORD, Server, Visitor, succeed

_WATCH = """new MutationObserver(() => {
  if (document.querySelector(".shelf a"))
    requestAnimationFrame(() => (window.took ??= performance.now()));
}).observe(document, { subtree: true, childList: true });"""
_RENEW = """async () => {
  const loaded = performance.getEntriesByType("resource").map(({ name }) => name);
  const { renew } = await import(loaded.find((name) => name.includes("/renewing.")));
  await renew(document.querySelector("main").dataset.group);
}"""


def measure():
    settings.configure()  # Encoding a form needs some.
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        data, made_up = f"{folder}/data", Path(folder, "export.json")
        made_up.write_text(lifelike_plays(15_000))

        def start():
            launch = playwright.chromium.launch_persistent_context
            return launch(f"{folder}/profile", **BROWSER_OPTIONS, viewport=PHONE)

        with Server(data, "serve") as server, start() as context:
            Visitor.first_at(server)
            succeed(data, "import_plays", Path(os.environ.get("HISTORY", made_up)).absolute())
            phone = AwayPhone(context.new_page(), server.port)
            phone.open("/signin/")
            phone.page.fill("[name=username]", "Dev")
            phone.page.fill("[name=password]", PASSWORD)
            phone.page.press("[name=password]", "Enter")
            phone.page.wait_for_url(f"{phone.origin}/")
            began = perf_counter()
            phone.set_up()
            yield "Set a phone up", f"{perf_counter() - began:.1f} s"
            yield from _renewals(phone, Visitor.signed_in(server))
        for slowing in (1, 4):
            took = []
            for _ in range(5):
                with start() as context:
                    phone = AwayPhone(context.new_page(), server.port)
                    browser = context.new_cdp_session(phone.page)
                    browser.send("Emulation.setCPUThrottlingRate", {"rate": slowing})
                    phone.page.add_init_script(_WATCH)
                    phone.open("/start/")
                    phone.page.wait_for_timeout(3000)
                    took.append(phone.page.evaluate("() => window.took"))
            yield f"Open it, processor slowed {slowing} ×", f"{median(took):.0f} ms"


def _renewals(phone, visitor):
    browser, sizes = phone.page.context.new_cdp_session(phone.page), []
    browser.send("Network.enable")
    browser.on("Network.loadingFinished", lambda done: sizes.append(done["encodedDataLength"]))
    phone.page.evaluate(_RENEW)
    phone.page.wait_for_timeout(500)
    yield "A renewal with nothing new receives, with headers", f"{sum(sizes) / 1000:.1f} kB"

    whole = visitor.get("/away/kit/")
    yield "The whole kit, compressed", f"{len(gzip.compress(whole.body)) / 1000:.0f} kB"
    for name, known in [("the whole kit", ""), ("nothing new", whole.json()["version"])]:
        runs = repeat(partial(visitor.get, f"/away/kit/?known={known}"), number=1, repeat=5)
        yield f"The server answers with {name}", f"{median(runs) * 1000:.0f} ms"

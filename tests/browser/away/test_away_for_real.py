"""With the real server really stopped, and the browser really restarted."""

import json
from contextlib import contextmanager
from functools import partial
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.helpers.browser.away import AwayPhone, wait_until_cached
from tests.helpers.browser.phones import BROWSER_OPTIONS, HOST, PHONE
from tests.helpers.servers import Server, Visitor, migrated, succeed
from tests.helpers.tls import TlsProxy

_TRUSTING = "--ignore-certificate-errors"


@pytest.fixture
def start_browser(playwright, browser_type_launch_args, tmp_path):
    @contextmanager
    def start(port, scheme="http"):
        options = browser_type_launch_args | {"args": [*BROWSER_OPTIONS["args"], _TRUSTING]}
        launch = partial(playwright.chromium.launch_persistent_context, **options)
        with launch(tmp_path / "profile", viewport=PHONE, has_touch=True) as context:
            yield (phone := AwayPhone(context.new_page(), port, HOST, scheme))
        assert phone.errors == []

    return start


def set_up_account(phone, server):
    phone.open(server.link_path)
    phone.page.get_by_label("Your name").fill("Dev")
    phone.page.get_by_label("Password").fill("oak and willow")
    phone.tap("Start playing")
    phone.tap("Start a game", "link")
    phone.page.wait_for_url(f"{phone.origin}/")


@contextmanager
def stranger_at(port):
    """Another machine at the same address. Gives what it was sent."""
    heard = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            heard.append((self.command, self.path.partition("?")[0], self.headers["Cookie"]))
            self.send_response(200)
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            self.wfile.write(json.dumps({"proof": "a guess"}).encode())

        do_POST = do_GET  # noqa: N815

    with ThreadingHTTPServer(("127.0.0.1", port), Handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield heard
        server.shutdown()


def test_an_evening_away_on_plain_http(start_browser, tmp_path):
    data, photo = tmp_path / "data", tmp_path / "table.jpg"
    Image.new("RGB", (300, 200), "teal").save(photo)
    with Server(migrated(data), "serve") as server, start_browser(server.port) as phone:
        set_up_account(phone, server)
        phone.set_up()
        phone.take_cookies({"messages": "whatever a later page sets"})

    with start_browser(server.port) as phone:
        phone.open("/start/")
        phone.choose("Arboretum", "Kit")
        phone.tap("Start")
        phone.tap("Cards", "link")
        for name in ("Oak 2", "Oak 3", "Score"):
            phone.tap(name)
        phone.sees("Dev: provisional")
        phone.tap("Oak: Kit", "checkbox")
        phone.tap("Score")
        phone.press("4+4>8")
        phone.has_status("Saved")

    with start_browser(server.port) as phone, stranger_at(server.port) as heard:
        phone.open("/start/")
        phone.tap("Resume", "link")
        phone.has_totals("8", "8")
        phone.tap("Finish")
        phone.sees("the 0 under “Species” is not counted")
        phone.tap("Finish anyway")
        phone.sees("Dev and Kit share it")
        phone.page.locator("[type=number]").nth(0).fill("3")
        phone.page.locator("[type=number]").nth(1).fill("5")
        phone.tap("Settle")
        phone.sees("Kit wins")
        phone.page.locator("[type=file]").set_input_files(photo)
        expect(phone.page.locator("canvas")).to_be_visible()
        phone.page.get_by_label("A note").fill("At Kit’s")
        with phone.page.expect_response("**/away/proof/*"):
            phone.tap("Done", "link")
        phone.sees("1 play waits on this phone, since")
        with phone.page.expect_download() as saving:
            phone.tap("Save as a file")
        saving.value.save_as(file := tmp_path / "away.json")
    assert set(heard) - {("GET", "/manifest.webmanifest", None)} == {("GET", "/away/proof/", None)}

    with Server(data, "serve", port=server.port) as server, start_browser(server.port) as phone:
        phone.open("/start/")
        phone.sees("Arboretum · Kit wins")
        phone.tap("See it")
        phone.sees("Kit wins")
        phone.sees("At Kit’s")
        assert (phone.stored(), phone.stored("photos")) == ([], [])
        assert succeed(data, "import_plays", file).startswith("Added nothing.")
        page = Visitor.signed_in(server).get(phone.page.url.removeprefix(phone.origin))
        assert page.text.count("data-large=") == 1
        cleared = {"origin": phone.origin, "storageTypes": "indexeddb,local_storage"}
        phone.page.context.new_cdp_session(phone.page).send("Storage.clearDataForOrigin", cleared)
        phone.open("/start/")
        phone.sees("This phone’s copy of the journal is gone")


def test_on_https_the_app_falls_back_to_it_by_itself(start_browser, tmp_path):
    with TlsProxy() as proxy:
        public_url = f"https://{HOST}:{proxy.port}"
        with (
            Server(migrated(tmp_path / "data"), "serve", public_url=public_url) as server,
            start_browser(proxy.port, "https") as phone,
        ):
            proxy.target = server.port
            set_up_account(phone, server)
            phone.is_ready()
            phone.open("/start/")
            phone.page.wait_for_url(f"{phone.origin}/")
            phone.tap("Arboretum 2–4", "link")
            phone.tap("Start")
            wait_until_cached(
                phone, phone.page.get_by_role("link", name="Cards").evaluate("a => a.href")
            )
            phone.page.context.new_cdp_session(phone.page).send("Network.clearBrowserCache")

    with start_browser(proxy.port, "https") as phone:
        phone.open("/start/")  # It goes back to the pad that is under way.
        for name, role in [("Cards", "link"), ("Oak 1", "button"), ("Oak 2", "button")]:
            phone.tap(name, role)
        phone.sees("Provisional: Oak 3")
        phone.open("/away/")
        phone.choose("7 Wonders")
        phone.tap("Start")
        phone.press("4>7")
        phone.has_status("Saved")
        phone.page.reload()
        phone.has_totals("6")
        for start in ("/start/", "/"):  # An app that was installed from release 0.2 starts at "/".
            phone.open(start)
            phone.sees("7 Wonders Dev Resume")

"""A page in Chromium, used as a person uses a phone."""

import re
import shutil
import time

from playwright.sync_api import expect

# Not localhost, which browsers treat as secure: a home network's plain http offers far less.
HOST = "table.test"
IP_ADDRESS = "192.0.2.7"
PHONE = {"width": 390, "height": 664}
# The headless shell is Chromium without its windows, whose toolbars take half of the time.
# With none of these, Playwright uses its own copy of that shell.
_PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser")
BROWSER_OPTIONS = {
    "executable_path": next(filter(None, map(shutil.which, _PROGRAMS)), None),
    "args": [
        # With these, no test asks the machine's network for a name or an address.
        "--host-resolver-rules="
        + ",".join(f"MAP {name} 127.0.0.1" for name in (HOST, IP_ADDRESS, "*.local")),
        "--no-proxy-server",
        # No page needs WebGL, and imitating a graphics card takes processor time.
        "--disable-gpu",
        "--disable-software-rasterizer",
    ],
}

_PAD_REQUESTS = re.compile(r"/plays/\w+/pad/\w+/")
_DOUBLE_TAP_SECONDS = 0.46
_KEYS = {"+": "Plus", "-": "Minus", "×": "Times", ".": "Point", ">": "Next", "<": "Delete"}
# Playwright can refuse a new request, but it cannot end a stream that is already open.
_CUTTABLE_STREAMS = """window.EventSource = class extends EventSource {
    constructor(url) {
        super(url);
        addEventListener("cut-streams", () => {
            if (this.readyState === EventSource.CLOSED) return;
            this.close();
            this.dispatchEvent(new Event("error"));
        });
    }
}"""


class Phone:
    def __init__(self, page, port, host=HOST, scheme="http"):
        self.page, self.port, self.errors = page, port, []
        self.origin = f"{scheme}://{host}:{port}"
        page.set_default_timeout(10_000)
        page.add_init_script(_CUTTABLE_STREAMS)
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", self._note_policy_violation)
        self._moved_at = 0.0
        self._tapped_at = {}  # By the name of what was tapped.
        page.on("request", self._note_move)

    def take_cookies(self, cookies):
        self.page.context.add_cookies(
            [{"name": name, "value": value, "url": self.origin} for name, value in cookies.items()]
        )

    def open(self, place):
        path = place if isinstance(place, str) else place.get_absolute_url()
        is_first_page = self.page.url == "about:blank"
        response = self.page.goto(self.origin + path)
        if is_first_page:
            self._moved_at = 0.0  # No tap came before it, so none can be taken for a double one.
        return response

    def tap(self, name, role="button"):
        # After a dialog has opened, a quick second tap on its opener counts as a double one.
        self._outwait_double_tap(self._tapped_at.get(name, 0.0))
        self._tap_at_once(name, role)
        self._tapped_at[name] = time.monotonic()

    def look(self):
        """Pauses at a new page as a person does, since a quicker tap counts as a double one."""
        self.page.wait_for_load_state("domcontentloaded")  # By then its scripts have run.
        self._outwait_double_tap(self._moved_at)

    def press(self, keys):
        """Keys of the keypad; > is Next and < is Delete."""
        for key in keys:
            self._tap_at_once(_KEYS.get(key, key), "button")

    def sees(self, text):
        expect(self.page.locator("main")).to_contain_text(text, use_inner_text=True)

    def has_totals(self, *totals):
        expect(self.page.locator("table:visible [data-value]")).to_have_text(list(totals))

    def has_status(self, words):
        expect(self.page.locator("#status")).to_have_text(words)

    def has_sum(self, text):
        expect(self.page.locator("#sum")).to_have_value(text)

    def has_trophies(self, count, name="Winner"):
        expect(self.page.get_by_role("img", name=name)).to_have_count(count)

    def lose_wifi(self):
        self.page.route(_PAD_REQUESTS, lambda route: route.abort())
        self.page.evaluate("() => dispatchEvent(new Event('cut-streams'))")

    def regain_wifi(self):
        self.page.unroute(_PAD_REQUESTS)

    def refuse_streams(self):
        """The pages that are opened after this have to poll, as behind some proxies."""
        self.page.route("**/stream/", lambda route: route.abort())

    def drop_next_reply(self, address="**/edits/"):
        """The next request for that address reaches the server, and its answer is lost."""

        def deliver_only(route):
            headers = {**route.request.all_headers(), "host": f"{HOST}:{self.port}"}
            route.fetch(url=route.request.url.replace(HOST, "127.0.0.1"), headers=headers)
            route.abort()

        self.page.route(address, deliver_only, times=1)

    def fits(self):
        return self.page.evaluate("() => document.documentElement.scrollWidth <= innerWidth")

    def _tap_at_once(self, name, role):
        target = self.page.get_by_role(role, name=name, exact=role == "button").first
        target.wait_for()
        self.look()
        target.tap()

    def _outwait_double_tap(self, since):
        if (seconds := since + _DOUBLE_TAP_SECONDS - time.monotonic()) > 0:
            self.page.wait_for_timeout(seconds * 1000)

    def _note_move(self, request):
        if request.is_navigation_request():
            self._note_new_view()

    def _note_new_view(self):
        self._moved_at = time.monotonic()

    def _note_policy_violation(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)

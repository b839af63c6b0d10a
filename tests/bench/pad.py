"""The pad in Chromium: what it weighs, how soon it opens, and how soon a key shows."""

import tempfile
from statistics import median

from django.conf import settings
from playwright.sync_api import sync_playwright

from tests.helpers.browser.phones import BROWSER_OPTIONS, PHONE, Phone
from tests.helpers.servers import RemotePad, Server, Visitor

# From the finger's first touch to the end of the frame that draws the new total.
_WATCH = """() => {
  window.took = [];
  let pressed;
  addEventListener("pointerdown", (event) => (pressed = event.timeStamp), true);
  new MutationObserver(() => {
    const since = pressed;
    pressed = null;
    if (!since) return;
    const afterFrame = new MessageChannel();
    afterFrame.port1.onmessage = () => took.push(performance.now() - since);
    requestAnimationFrame(() => afterFrame.port2.postMessage(null));
  }).observe(document.body, { subtree: true, childList: true, characterData: true });
}"""
# The least that any page can do for a key.
_BARE_PAGE = """<meta name="viewport" content="width=device-width"><p id="total">0</p>
<button data-key="1" style="width: 70px; height: 50px; touch-action: none"
        onpointerup="total.textContent++">1</button>"""
# The pad's script shows the keypad once it works. This notes the end of the frame that draws it.
_WATCH_START = """
addEventListener("pointerdown", () => (sessionStorage.tapped = Date.now()), true);
(function look() {
  if (!document.querySelector(".tray:not([hidden]) .keypad")) return requestAnimationFrame(look);
  setTimeout(() => (window.opened = Date.now() - sessionStorage.tapped));
})();"""
_KEYS = ["1", "2", "+", "3", "4", "+", "5", *["erase"] * 7]
_ROUNDS = 5
_LINK = {"offline": False, "latency": 40, "downloadThroughput": -1, "uploadThroughput": -1}


def new_phone(browser, visitor):
    context = browser.new_context(viewport=PHONE, has_touch=True)
    phone = Phone(context.new_page(), visitor.port)
    phone.take_cookies(visitor.cookies)
    return phone


def slow_down(page):
    session = page.context.new_cdp_session(page)
    session.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    return session


def first_load(browser, visitor, path):
    phone, finished = new_phone(browser, visitor), []
    phone.page.on("requestfinished", lambda request: finished.append(request))
    phone.open(path)
    phone.has_status("Saved")
    phone.page.wait_for_timeout(200)
    sizes = [request.sizes() for request in list(finished)]
    weight = sum(size["responseBodySize"] + size["responseHeadersSize"] for size in sizes)
    return phone, f"{weight / 1000:.1f} KB in {len(sizes)} requests"


def time_keys(page, keys):
    # Found beforehand: Playwright's search of the page would be slowed too, and counted.
    boxes = {key: page.locator(f'[data-key="{key}"]').bounding_box() for key in set(keys)}
    session = slow_down(page)
    for key in keys:
        page.touchscreen.tap(boxes[key]["x"] + 20, boxes[key]["y"] + 20)
        page.wait_for_timeout(250)
    # Slowing a page keeps a core busy, which would hold up the other page.
    session.send("Emulation.setCPUThrottlingRate", {"rate": 1})


def key_presses(pad):
    """The pad and the bare page take turns, so that both meet the same machine."""
    bare = pad.context.new_page()
    bare.set_content(_BARE_PAGE)
    for page in (pad, bare):
        page.evaluate(_WATCH)
    for _ in range(_ROUNDS):
        time_keys(pad, _KEYS)
        time_keys(bare, ["1"] * len(_KEYS))
    figures = []
    for name, page in (("the pad", pad), ("a bare page", bare)):
        took = sorted(page.evaluate("() => took"))
        assert len(took) >= 60
        slow = took[int(len(took) * 0.95)]
        figures.append(f"{name} {median(took):.0f} ms, 95th percentile {slow:.0f} ms")
    return "; ".join(figures)


def start_to_pad(phone, game, *, is_cold):
    """With a cold cache, it is emptied after the line-up has loaded."""
    page = phone.page
    phone.open(f"/play/?game={game}")
    phone.look()
    box = page.get_by_role("button", name="Start", exact=True).bounding_box()
    session = slow_down(page)
    session.send("Network.enable")
    session.send("Network.emulateNetworkConditions", _LINK)
    if is_cold:
        session.send("Network.clearBrowserCache")
    page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
    page.wait_for_timeout(4000)  # Asking sooner would take the slowed page's time.
    session.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    return page.evaluate("() => opened") / 1000


def starts(browser, visitor, game):
    cold, warm = [], []
    for _ in range(_ROUNDS):
        phone = new_phone(browser, visitor)
        phone.page.add_init_script(_WATCH_START)
        cold.append(start_to_pad(phone, game, is_cold=True))
        warm.append(start_to_pad(phone, game, is_cold=False))
        phone.page.context.close()
    return f"{median(cold):.2f} s with an empty cache; {median(warm):.2f} s with a warm one"


def measure():
    settings.configure()  # Encoding a form needs some.
    with (
        tempfile.TemporaryDirectory() as data,
        Server(data, "serve") as server,
        sync_playwright() as playwright,
    ):
        browser, visitor = playwright.chromium.launch(**BROWSER_OPTIONS), Visitor.first_at(server)
        for game in ("Arboretum", "Wingspan"):
            pad = RemotePad.start(visitor, game, ["Dev", "Mara", "Kit", "Ann"])
            phone, weight = first_load(browser, visitor, pad.path)
            yield f"First load of the {game} pad", weight
            yield f"Key press to new total, {game}", key_presses(phone.page)
            phone.page.context.close()  # Or it would go on polling beside the next.
        yield "Start to a pad that takes keys", starts(browser, visitor, "Arboretum")

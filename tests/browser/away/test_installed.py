"""What needs HTTPS. Browsers grant localhost the same, so the real server runs there."""

from playwright.sync_api import expect

from tests.helpers.browser.away import CACHED, wait_until_cached
from tests.helpers.browser.phones import Phone
from tests.helpers.servers import Server, migrated

# It is granted only during a tap.
WEBKITS_WAKE_LOCK = """navigator.wakeLock.request = async (kind) => {
    if (!["pointerup", "click"].includes(window.event?.type)) throw new Error("Not allowed");
    window.keptAwake = kind;
    return { released: false };
}"""


def test_a_pad_reloads_offline_and_signing_out_forgets_it(new_context, tmp_path):
    page = new_context().new_page()
    page.add_init_script(WEBKITS_WAKE_LOCK)
    with Server(migrated(tmp_path), "serve") as server:
        phone = Phone(page, server.port, "localhost")
        phone.open(server.link_path)
        page.get_by_label("Your name").fill("Dev")
        page.get_by_label("Password").fill("oak and willow")
        phone.tap("Start playing")
        phone.tap("Start a game", "link")
        phone.tap("Arboretum 2–4", "link")
        phone.tap("Start")
        phone.has_status("Saved")
        wait_until_cached(phone, page.url)
        manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
        assert (manifest["errors"], manifest["manifest"]["display"]) == ([], "kStandalone")
        phone.press("4")
        phone.has_status("Saved")
        assert page.evaluate("() => window.keptAwake") == "screen"

    page.reload()
    phone.has_totals("4")
    for start in ("/", "/start/"):
        phone.open(start)
        phone.has_totals("4")
    phone.press("+3")
    phone.has_status("1 waiting")

    with Server(tmp_path, "serve", port=server.port):
        phone.has_status("Saved")
        phone.has_totals("7")
        phone.open("/account/")
        phone.tap("Sign out")
        expect(page.get_by_role("button", name="Sign in")).to_be_visible()
        assert page.evaluate(CACHED) == []
    assert phone.errors == []


def test_an_open_pad_reloads_after_an_upgrade_and_keeps_its_queue(table, phone, monkeypatch):
    play = table.start()
    phone.open(play.pad)
    phone.lose_wifi()
    phone.press("4")
    monkeypatch.setattr("scorepad.pads.state.release_id", lambda: "newer")
    with phone.page.expect_event("load"):
        phone.regain_wifi()
    phone.has_status("Saved")
    assert list(play.pad.texts().values()) == ["4"]

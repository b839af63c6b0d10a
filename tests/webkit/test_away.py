"""With the real server really stopped, and the browser really restarted."""

from selenium.webdriver import Keys

from tests.helpers.servers import PASSWORD

TOTALS = "[data-total] [data-value]"


def set_up(phone, server):
    phone.open(server.link_path)
    phone.type("[name=name]", "Dev")
    phone.type("[name=password]", PASSWORD + Keys.ENTER)
    phone.tap(".heading .primary")
    phone.tap("#away summary")
    phone.has(".readiness", "This phone is ready.")
    phone.wait_for_disk()


def test_an_evening_away(home):
    is_https = home.scheme == "https"
    with home.server() as server, home.phone() as phone:
        set_up(phone, server)
        assert phone.run("[isSecureContext, 'serviceWorker' in navigator]") == [is_https] * 2

    with home.phone() as phone:
        phone.open("/" if is_https else "/away/")  # Only a service worker can answer for "/".
        phone.type("[data-find]", "Our game" + Keys.ENTER)
        phone.type("[name=newcomer]", "Kit" + Keys.ENTER)
        phone.tap(".actions .primary")
        phone.has("#status", "Saved")
        phone.press("4+3>9")
        phone.has(TOTALS, "7", "9")
        phone.tap("[data-finish]")
        phone.has(".verdict h2", "Kit wins")

    with home.server(), home.phone() as phone:
        phone.open("/players/")
        phone.has("#homecoming p", "1 play from this phone is in the journal now.")
        phone.tap("#homecoming button")
        phone.has(".standings .score", "9", "7")
        assert "Kit wins" in phone.text()
        phone.open("/away/")
        phone.has(".what-waits", "No play waits on this phone.")

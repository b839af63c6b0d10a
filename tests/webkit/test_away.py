"""With the real server really stopped, and the browser really restarted."""

from selenium.webdriver import Keys

from tests.helpers.servers import PASSWORD

_STORAGE = """import(performance.getEntriesByType("resource")
    .find(({ name }) => name.includes("/away/storage.")).name)"""
KITS = f'{_STORAGE}.then(({{ count }}) => count("kits"))'
ENDLESS_WRITE = f"""{_STORAGE}.then(({{ change }}) => new Promise((begun) => {{
    change("kits", "any", (_, shelf) => {{
        const again = () => {{ shelf("photos").count().onsuccess = again; }};
        begun(again());
    }}).catch(() => {{}});
}}))"""
# Deleting the database would wait for the pages that WebKit keeps for Back.
CLEARING = f"{_STORAGE}.then(({{ clear }}) => clear()).then(() => localStorage.clear())"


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
        phone.open("/start/")
        phone.type("[data-find]", "Arboretum" + Keys.ENTER)
        phone.type("[name=newcomer]", "Kit" + Keys.ENTER)
        phone.tap(".actions .primary")
        phone.tap('a[href*="/away/cards/"]')
        for cards in (["OA1", "OA2", "flip", "OA3"], ["WI1", "WI8", "flip", "WI3"]):
            for card in cards:
                phone.tap(f'[data-card="{card}"], [data-do="{card}"]')
            phone.tap(".whose > :nth-child(2)")
        phone.tap("[data-score]")
        phone.tap("#last-look [value=finish]")
        phone.has(".verdict h2", "Kit wins")
        phone.tap('a[href^="#how"]')
        phone.has(".path .points", "3", "5")

    with home.server(), home.phone() as phone:
        phone.open("/start/")
        phone.has("#homecoming p", "1 play from this phone is in the journal now.")
        phone.tap("#homecoming button")
        phone.has(".breakdown tfoot tr:first-child td", "5", "3")
        assert "Kit wins" in phone.text()
        phone.open("/away/")
        phone.has(".what-waits", "No play waits on this phone.")
        phone.run(ENDLESS_WRITE)
        phone.open("/sheets/")  # The page that is left must not hold the storage.
        assert phone.run(KITS) == 1
        phone.run(CLEARING)
        phone.open("/start/")
        phone.has("h1", "This phone’s copy of the journal is gone")

"""The part of a kept format that a phone wrote: a play that waited on it, saved as a file."""

from playwright.sync_api import sync_playwright

from tests.helpers.browser.away import AwayPhone
from tests.helpers.browser.phones import BROWSER_OPTIONS, PHONE

FACTS = {"scenario": "Crypt; Hard", "campaign": "Tuesdays", "expansion": "Depths", "place": "Mill"}


def keep_a_saved_file(server, visitor, photo, file):
    with sync_playwright() as playwright, playwright.chromium.launch(**BROWSER_OPTIONS) as browser:
        page = browser.new_page(viewport=PHONE, has_touch=True)
        phone = AwayPhone(page, server.port)
        phone.take_cookies(visitor.cookies)
        phone.set_up()
        phone.leave_home()
        phone.open("/away/")
        phone.choose("Mine", "Kit")
        for name, text in FACTS.items():
            page.locator(f"[name={name}]").evaluate("(field, text) => field.value = text", text)
        phone.tap("Start")
        phone.press("4+3>9>2")
        phone.tap("Finish")
        page.get_by_label("A note").fill("At Kit’s")
        chosen = {"name": photo.name, "mimeType": "image/jpeg", "buffer": photo.read()}
        page.locator("[type=file]").set_input_files(chosen)
        page.locator("canvas").wait_for()
        with page.expect_download() as saving:
            phone.tap("Save as a file")
        saving.value.save_as(file)

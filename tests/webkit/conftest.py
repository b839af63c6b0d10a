"""WebKitGTK, the engine of every iPhone, at the real server."""

import shutil

import pytest
from django.conf import settings
from selenium import webdriver
from selenium.common.exceptions import (
    ElementNotInteractableException,
    StaleElementReferenceException,
)
from selenium.webdriver.support.wait import WebDriverWait

from tests.helpers.browser.phones import PHONE
from tests.helpers.browser.site import running_site, site, static_folder

__all__ = ["running_site", "site", "static_folder"]  # Fixtures, which pytest finds here.


class WebKit:
    def __init__(self, driver, origin):
        self.driver, self.origin = driver, origin

    def open(self, path):
        self.driver.get(self.origin + path)

    def until(self, condition):
        # A page takes no tap while it fades in.
        passing = [StaleElementReferenceException, ElementNotInteractableException]
        wait = WebDriverWait(self.driver, 15, 0.05, passing)
        return wait.until(lambda _: condition())

    def shown(self, selector):
        return [e for e in self.driver.find_elements("css selector", selector) if e.is_displayed()]

    def tap(self, selector):
        def click_the_first():
            found = self.shown(selector)
            if found:
                found[0].click()
            return found

        self.until(click_the_first)

    def press(self, keys):
        for key in keys:
            name = {">": "next", "<": "erase"}.get(key, key)
            self.tap(f'[data-key="{name}"]')

    def has(self, selector, *texts):
        self.until(lambda: [element.text for element in self.shown(selector)] == list(texts))

    def run(self, script):
        return self.driver.execute_script(f"return {script}")


@pytest.fixture
def webkit(site, table, monkeypatch):
    """Signed in to `table`, in a window as near to a phone's size as its toolbar allows."""
    monkeypatch.setenv("no_proxy", "localhost,127.0.0.1")
    service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"))
    with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
        webkit = WebKit(driver, site.url)
        webkit.open("/signin/")
        name = settings.SESSION_COOKIE_NAME
        driver.add_cookie({"name": name, "value": table.client.cookies[name].value})
        driver.set_window_size(
            PHONE["width"], PHONE["height"] + webkit.run("outerHeight - innerHeight")
        )
        yield webkit

"""A page in WebKitGTK, used as a person uses a phone."""

import os
import shutil
import time
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.common.exceptions import (
    ElementNotInteractableException,
    StaleElementReferenceException,
    TimeoutException,
)
from selenium.webdriver.support.wait import WebDriverWait

from tests.helpers.browser.phones import HOST, PHONE

# Debian's python3-gi serves only this Python.
_SYSTEM_PYTHON = "/usr/bin/python3"
_CACHE_DELAY_SECONDS = 1
_QUIET_SECONDS = 0.5


@contextmanager
def running_webkit(profile, origin):
    """What it stores in the folder `profile` is there again at its next start."""
    profile.mkdir(exist_ok=True)
    (hosts := profile / "hosts").write_text(f"127.0.0.1 {HOST} localhost\n")
    # The browser then finds the made-up name there, and does not ask the machine's network.
    names = {"LD_PRELOAD": "libnss_wrapper.so", "NSS_WRAPPER_HOSTS": str(hosts)}
    service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=os.environ | names)
    options = webdriver.WebKitGTKOptions()
    options.binary_location = _SYSTEM_PYTHON
    options.add_argument(str(Path(__file__).with_name("browser.py")))
    options.add_argument(str(profile))
    with webdriver.WebKitGTK(options, service) as driver:
        driver.set_window_size(PHONE["width"], PHONE["height"])
        yield WebKit(driver, origin, profile)


class WebKit:
    def __init__(self, driver, origin, profile):
        self.driver, self.origin, self.profile = driver, origin, profile

    def open(self, path):
        self.driver.get(self.origin + path)
        # The driver takes WebKit's own error page for a success.
        assert self.run("origin") == self.origin, f"{path} did not open: {self.text()}"

    def until(self, condition):
        # A page takes no tap while it fades in.
        passing = [StaleElementReferenceException, ElementNotInteractableException]
        wait = WebDriverWait(self.driver, 15, 0.05, passing)
        try:
            return wait.until(lambda _: condition())
        except TimeoutException:
            raise AssertionError(f"{self.driver.current_url} says: {self.text()}") from None

    def shown(self, selector):
        return [e for e in self.driver.find_elements("css selector", selector) if e.is_displayed()]

    def tap(self, selector):
        def click_the_first():
            found = self.shown(selector)
            if found:
                found[0].click()
            return found

        self.until(click_the_first)

    def type(self, selector, text):
        self.until(lambda: self.shown(selector))[0].send_keys(text)

    def press(self, keys):
        for key in keys:
            name = {">": "next", "<": "erase"}.get(key, key)
            self.tap(f'[data-key="{name}"]')

    def has(self, selector, *texts):
        self.until(lambda: [element.text for element in self.shown(selector)] == list(texts))

    def text(self):
        return self.run("document.body.innerText")

    def run(self, script):
        """Gives the value of an expression, and waits for it if it is a promise."""
        return self.driver.execute_script(f"return {script}")

    def wait_for_disk(self):
        """WebKit writes its HTTP cache a second late, and drops what is unwritten on closing."""
        time.sleep(_CACHE_DELAY_SECONDS)
        before = None
        while before != (before := set(self.profile.glob("cache/**/*"))):
            time.sleep(_QUIET_SECONDS)

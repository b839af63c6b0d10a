"""Five years in one test: the launcher, a real resolver and real browsers, and no terminal."""

import json
import re
import shlex
import subprocess
import time

import pytest
from playwright.sync_api import expect

from tests.helpers.browser.away import AwayPhone
from tests.helpers.browser.phones import BROWSER_OPTIONS, PHONE
from tests.helpers.servers import COMMAND, PASSWORD, migrated, process_options
from tests.network.namespaces import Home

SLOWLY = {"timeout": 60_000}


@pytest.fixture
def home(tmp_path):
    with Home(tmp_path) as home:
        yield home


@pytest.fixture
def browser_on(home, playwright, tmp_path):
    contexts = {}

    def open_browser(machine, host, port):
        """Starts the machine's browser, or starts it again."""
        if machine in contexts:
            contexts[machine].close()
        program = tmp_path / f"chromium-{machine.pid}"
        command = shlex.join([*machine.inside, BROWSER_OPTIONS["executable_path"]])
        program.write_text(f'#!/bin/sh\nexec {command} "$@"')
        program.chmod(0o700)
        context = contexts[machine] = playwright.chromium.launch_persistent_context(
            tmp_path / f"profile-{machine.pid}",
            executable_path=program,
            args=[flag for flag in BROWSER_OPTIONS["args"] if "resolver" not in flag],
            viewport=PHONE,
            has_touch=True,
        )
        return AwayPhone(home.enter_context(context).new_page(), port, host)

    return open_browser


def double_click(home, computer, data):
    """Returns the process, and the path of the page that it would open."""
    options = process_options(data, {"announce": "", "database_url": ""})
    command = [*computer.inside, COMMAND, "launch", "--no-browser"]
    server = home.keep_running(command, stderr=subprocess.PIPE, **options)
    link = next(line for line in server.stdout if "http://" in line)
    assert any("Ctrl+C" in line for line in server.stdout)
    return server, re.search(r":\d+(\S*)", link)[1]


def wait_until_found(phone, name, address):
    for _ in range(60):
        if phone.run(f"getent hosts {name} || true").split()[:1] == [address]:
            return
        time.sleep(0.5)
    raise AssertionError(f"{name} does not lead to {address}.")


def test_a_phone_outlasts_a_new_ip_address_and_a_new_computer(home, browser_on, tmp_path):
    old, wifi = home.machine("192.168.77.10"), home.phone("192.168.77.20")
    # The old computer has another program on the usual port, and the new one will not.
    rival = (
        "import socket; s = socket.create_server(('127.0.0.1', 8000)); print(flush=True); input()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    home.keep_running([*old.inside, "python3", "-c", rival], **pipes).stdout.readline()
    server, setup_path = double_click(home, old, migrated(tmp_path / "old"))
    name = json.loads((tmp_path / "old/identity.json").read_text())["name"]
    wait_until_found(wifi, name, old.address)

    laptop = browser_on(old, "localhost", 8002)
    laptop.open(setup_path)
    laptop.page.get_by_label("Your name").fill("Dev")
    laptop.page.get_by_label("Password").fill(PASSWORD)
    laptop.tap("Start playing")
    laptop.sees("type http://192.168.77.10:8002 into its browser")

    phone = browser_on(wifi, old.address, 8002)
    phone.open("/")
    phone.origin = f"http://{name}:8002"
    phone.page.wait_for_url(f"{phone.origin}/signin/?next=/")
    phone.page.get_by_label("Name").fill("Dev")
    phone.page.get_by_label("Password").fill(PASSWORD)
    phone.tap("Sign in")
    phone.sees("What are we playing?")
    phone.set_up()

    old.take_address("192.168.77.33")
    wait_until_found(wifi, name, old.address)
    phone = browser_on(wifi, name, 8002)  # An open Chromium keeps the old address for a minute.
    phone.open("/away/")
    phone.score("Hive", "41>38", "Mara")
    phone.open("/")
    phone.sees("1 play from this phone is in the journal now.")

    laptop.open("/account/")
    laptop.tap("The server", "link")
    laptop.page.get_by_label("Password").fill(PASSWORD)
    laptop.tap("Open")
    laptop.sees(
        f"use http://{name}:8002 if they can find it. Guests use http://192.168.77.33:8002."
    )
    laptop.page.get_by_text("Choose where backups go").click()
    laptop.page.locator("[value='/media/STICK/Tallynight backups']").click()
    laptop.sees("in /media/STICK/Tallynight backups. It holds 1 play")

    server.kill()
    old.run("ip link set eth0 down")
    phone.open("/away/")
    phone.score("Jaipur", "12>15")

    new = home.machine("192.168.77.44")
    _server, setup_path = double_click(home, new, migrated(tmp_path / "new"))
    laptop = browser_on(new, "localhost", 8000)
    laptop.open(setup_path)
    laptop.sees("There is a backup of an earlier journal")
    laptop.tap("Restore a backup", "link")
    laptop.look()
    laptop.page.get_by_role("button", name="1 play and 0 photos").click()
    laptop.tap("Restore")
    expect(laptop.page.locator("h1")).to_have_text("The backup is restored", **SLOWLY)
    assert (tmp_path / "new/backups-folder").read_text() == "/media/STICK/Tallynight backups"

    wait_until_found(wifi, name, new.address)
    phone = browser_on(wifi, name, 8002)
    phone.open("/nights/")
    phone.sees("1 play from this phone is in the journal now.")
    phone.open("/plays/")
    phone.sees("Hive")
    phone.sees("Jaipur")

    # The lost computer turns up again, and leaves the name to the new one.
    old.run("ip link set eth0 up")
    old.take_address("192.168.77.10")
    server, _path = double_click(home, old, tmp_path / "old")
    assert "Another computer is running this journal" in server.stderr.readline()
    assert wifi.run(f"getent hosts {name}").split() == [new.address, name]
    assert phone.errors == []

"""Double-clicking a later release. tests/upgrade/ begins with the real 0.2."""

import configparser
import os
import plistlib
import shlex
import subprocess
from unittest import mock

from scorepad.server import autostart
from tests.helpers.paths import ROOT
from tests.helpers.releases import FAILS, WORKS, later_release
from tests.helpers.servers import PASSWORD, Server, Visitor, home_for, migrated, refusal, succeed

LAUNCH = ("launch", "--no-browser")


def test_a_later_release_takes_over_only_if_its_upgrade_works(tmp_path):
    data = migrated(tmp_path / "data")
    broken = later_release(tmp_path / "broken", WORKS, FAILS)
    sound = later_release(tmp_path / "sound", WORKS)
    with Server(data, *LAUNCH) as old:
        host = Visitor.first_at(old)
        host.post("/server/", current=PASSWORD)
        host.post("/server/autostart/", on="")
        assert "It starts with the computer" in host.read("/server/")

        address = ["--host", "127.0.0.1", "--port", str(old.port)]
        assert "The upgrade failed (ZeroDivisionError" in refusal(
            data, *LAUNCH, *address, command=broken
        )
        assert "Stop it first" in refusal(data, "export_plays", command=sound)
        assert "What are we playing?" in host.read("/")

        with Server(data, *LAUNCH, port=old.port, command=sound) as new:
            assert old.process.wait(20) == 0
            assert new.port == old.port
            assert "What are we playing?" in host.read("/")
            assert str(tmp_path / "sound") in (data / "autostart.sh").read_text()
            assert "A newer Tallynight" in refusal(data, *LAUNCH, *address)
            assert new.process.poll() is None
            host.post("/server/autostart/")
    assert list(home_for(str(data)).glob(".config/autostart/*")) == []


def test_a_failed_upgrade_leaves_the_journal_to_the_release_before(tmp_path):
    data = migrated(tmp_path / "data")
    broken = later_release(tmp_path / "broken", WORKS, FAILS)
    address = ["--host", "127.0.0.1", "--port", "0"]
    assert "Nothing was changed" in refusal(data, *LAUNCH, *address, command=broken)
    succeed(data, "migrate", "--check")


def test_on_linux_the_desktop_runs_the_launcher_with_the_same_settings(tmp_path):
    data = tmp_path / "Zoë's games (100%)"
    succeed(data, "launch", "--autostart", "on", "--port", "8123", backups="/a b")
    (path,) = home_for(str(data)).glob(".config/autostart/*.desktop")
    entry = configparser.ConfigParser(interpolation=None)
    entry.read(path, "utf-8")
    # This `sh` comes first on the path, and says what the launcher would have been given.
    (tmp_path / "sh").write_text('#!/bin/sh\necho "$TALLYNIGHT_DATA|$TALLYNIGHT_BACKUPS|$*"')
    (tmp_path / "sh").chmod(0o700)
    given = subprocess.check_output(
        shlex.split(entry["Desktop Entry"]["Exec"]),
        executable="/bin/sh",
        cwd=entry["Desktop Entry"]["Path"],
        env={"PATH": str(tmp_path)},
        text=True,
    )
    assert given == f"{data}|/a b|{ROOT}/Start-Linux.sh --host 0.0.0.0 --port 8123 --no-browser\n"
    succeed(data, "launch", "--autostart", "off")
    assert not path.exists()


def test_what_is_written_for_windows_and_macos(tmp_path, settings, monkeypatch):
    """Linux can only read these files."""
    settings.DATA_DIR = tmp_path / "100% Zoë"
    settings.DATA_DIR.mkdir()
    monkeypatch.setattr(os, "environ", {"HOME": str(tmp_path), "APPDATA": str(tmp_path)})
    with mock.patch("sys.platform", "darwin"):
        autostart.turn_on([])
        (agent,) = tmp_path.glob("Library/LaunchAgents/*.plist")
        script = plistlib.loads(agent.read_bytes())["ProgramArguments"][-1]
        assert os.access(script, os.X_OK)
        autostart.turn_off()
        assert not agent.exists()
    with mock.patch("sys.platform", "win32"):
        autostart.turn_on([])
        (entry,) = tmp_path.glob("Microsoft/*/*/*/Startup/*.bat")
        assert entry.read_bytes().endswith('100%% Zoë/autostart.bat"\r\n'.encode())
        assert (
            'Start-Windows.bat" "--no-browser"' in (settings.DATA_DIR / "autostart.bat").read_text()
        )

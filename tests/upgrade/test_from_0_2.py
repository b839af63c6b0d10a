"""Release 0.2, from the repository's history, is running when today's is double-clicked."""

import shutil

from tests.helpers.paths import KEPT_FORMATS
from tests.helpers.releases import FAILS, later_release
from tests.helpers.servers import RemotePad, Server, Visitor, refusal, start

LAUNCH = ("launch", "--no-browser", "--host", "127.0.0.1")


def test_it_goes_on_after_a_failed_upgrade_and_gives_way_to_a_sound_one(tmp_path, old_command):
    data = shutil.copytree(KEPT_FORMATS / "format-2/data", tmp_path / "data")
    broken = later_release(tmp_path / "broken", FAILS)
    assert "The upgrade failed" in refusal(data, *LAUNCH, "--port", "0", command=broken)
    with Server(data, "launch", command=old_command) as old:
        phone = Visitor.signed_in(old)
        assert phone.get("/server/").status == 404
        pad = RemotePad.start(phone, "Azul", ["Dev", "Mara"])
        assert "The upgrade failed" in refusal(data, *LAUNCH, command=broken)
        pad.write(f"{pad.sides[0]}:total", "41")

        with start(data, *LAUNCH) as new:
            try:
                assert any("Ctrl+C" in line for line in new.stdout)
                assert old.process.wait(20) == 0
                assert "41" in pad.texts().values()  # At the same port, and still signed in.
                assert "asks for your password again" in phone.read("/server/")
            finally:
                new.terminate()
    assert len([*data.glob("backups/*-before-migrating.sqlite3")]) == 1

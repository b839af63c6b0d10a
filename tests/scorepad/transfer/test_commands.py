"""The real commands, each server in a folder of its own."""

import sqlite3
import zipfile
from contextlib import closing

import pytest

from tests.helpers.servers import Server, Visitor, migrated, refusal, run, succeed
from tests.helpers.tables import picture
from tests.helpers.transfer.samples import many_plays


@pytest.fixture
def log(tmp_path):
    (tmp_path / "log.json").write_text(many_plays(12))
    return tmp_path / "log.json"


def test_an_import_names_the_options_it_needs_and_a_dry_run_adds_nothing(tmp_path):
    data, file = tmp_path / "data", tmp_path / "plays.csv"
    file.write_text("Tag,Dev,Kit\n3/2/2026,2,1\n")
    asked = refusal(migrated(data), "import_plays", file)
    for option in ("--date-order dmy|mdy", "--cells scores|places|wins", "--game NAME"):
        assert option in asked
    answered = ["import_plays", file, "--date-order", "dmy", "--cells", "places", "--game", "Go"]
    assert "No column is “Day”" in refusal(data, *answered, "--column", "date=Day")
    assert "Would add 1 play" in succeed(data, *answered, "--dry-run", "--column", "date=tag")
    assert "no journal" in refusal(data, "export_plays")
    assert "100%" in run(data, *answered, "--group", "Club").stderr
    assert ",2026-02-03,Go,Kit,,,,1,yes," in succeed(data, "export_plays", "--group", "club")
    assert "“Club”" in refusal(data, "export_plays", "--group", "Pub")


def test_a_journal_with_photos_comes_back_whole_from_a_backup_and_from_an_archive(tmp_path, log):
    home, backup, archive = tmp_path / "home", tmp_path / "backup.zip", tmp_path / "archive.zip"
    succeed(migrated(home), "import_plays", log)
    plays = succeed(home, "export_plays")
    play = f"/plays/{plays.splitlines()[1][:20]}/"

    def seen_by(visitor):
        photo = visitor.find(play, r"/photos/\w+/")
        pages = map(visitor.read, ["/stats/", "/players/", "/nights/", play])
        return [visitor.get(f"{photo}{size}/").body for size in ("original", "small")], [*pages]

    with Server(home, "serve") as server:
        owner = Visitor.first_at(server)
        owner.post(f"{play}photos/", photo=picture())
        original = seen_by(owner)
        succeed(home, "backup", backup)
        succeed(home, "export_plays", "--format", "archive", "--output", archive)
    assert "Game 10" in original[1][2]

    succeed(tmp_path / "restored", "restore", backup)
    with Server(tmp_path / "restored", "serve") as server:
        assert seen_by(Visitor.signed_in(server)) == original
    succeed(migrated(tmp_path / "imported"), "import_plays", archive)
    with Server(tmp_path / "imported", "serve") as server:
        assert seen_by(Visitor.first_at(server)) == original
    for copy in ("restored", "imported"):
        assert succeed(tmp_path / copy, "export_plays") == plays


def test_restoring_checks_the_zip_and_overwrites_only_when_told_to(tmp_path, log):
    data, backup, broken = tmp_path / "data", tmp_path / "backup.zip", tmp_path / "broken.zip"
    assert "no journal" in refusal(data, "backup", backup)
    succeed(data, "import_plays", log)
    succeed(data, "backup", backup)
    early = succeed(data, "export_plays")
    log.write_text(many_plays(20))
    succeed(data, "import_plays", log)
    late = succeed(data, "export_plays")

    assert "--overwrite" in refusal(data, "restore", backup)
    broken.write_bytes(backup.read_bytes()[:-200])
    assert "damaged or incomplete" in refusal(data, "restore", broken, "--overwrite")
    with zipfile.ZipFile(backup) as whole, zipfile.ZipFile(broken, "w") as cut:
        for name in whole.namelist():
            cut.writestr(name, whole.read(name)[:50_000])
    assert "sound Tallynight database" in refusal(data, "restore", broken, "--overwrite")
    assert succeed(data, "export_plays") == late

    succeed(data, "restore", backup, "--overwrite")
    assert succeed(data, "export_plays") == early
    (kept,) = data.glob("backups/*.sqlite3")
    (data / "tallynight.sqlite3").write_text("Damaged beyond reading. " * 100)
    succeed(data, "restore", kept, "--overwrite", database_url="")
    assert succeed(data, "export_plays", database_url="") == late


def test_a_backup_moves_a_journal_from_sqlite_and_it_can_be_added_to(tmp_path, log):
    data, backup = tmp_path / "data", tmp_path / "backup.zip"
    succeed(migrated(data), "import_plays", log, database_url="")
    plays = succeed(data, "export_plays", database_url="")
    succeed(data, "backup", backup, database_url="")
    (data / "tallynight.sqlite3").unlink()
    succeed(data, "restore", backup)
    assert succeed(data, "export_plays") == plays
    log.write_text(many_plays(13))
    assert "Added 1 play" in succeed(data, "import_plays", log)


def test_the_database_is_copied_before_a_migration_and_only_then(tmp_path):
    succeed(tmp_path, "migrate", "journal", "0001")
    assert list(tmp_path.glob("backups/*")) == []
    for _ in range(2):
        succeed(tmp_path, "migrate")
    (kept,) = tmp_path.glob("backups/*")
    with closing(sqlite3.connect(kept)) as copy:
        applied = copy.execute("SELECT name FROM django_migrations WHERE app = 'journal'")
        assert applied.fetchall() == [("0001_initial",)]


def test_a_database_from_a_newer_version_is_left_alone(tmp_path):
    migrated(tmp_path)
    row = "INSERT INTO django_migrations VALUES (999, 'journal', '9999_x', '2099-01-01 00:00')"
    script = f"from django.db import connection; connection.cursor().execute({row!r})"
    succeed(tmp_path, "shell", "--command", script)
    assert "newer Tallynight" in refusal(tmp_path, "migrate")


def test_a_doubt_adds_nothing_and_corrections_wait_for_their_option(tmp_path):
    data, file = tmp_path / "data", tmp_path / "plays.csv"
    file.write_text("Game,Dev,Kit,Turns taken\nGo,30,25,41\nGo,28,35,40\n")
    asked = refusal(migrated(data), "import_plays", file)
    assert "--date YYYY-MM-DD" in asked
    assert "--column 'ignore=Turns taken'" in asked
    assert "no journal" in refusal(data, "export_plays")
    answered = ["import_plays", file, "--date", "2026-02-13", "--column", "ignore=Turns taken"]
    assert "Added 2 plays" in succeed(data, *answered)
    file.write_text(file.read_text().replace("28", "38"))
    assert "--corrections take" in succeed(data, *answered)
    assert "Plays corrected: 1" in succeed(data, *answered, "--corrections", "take")
    assert ",Go,Dev,,38,38,1,yes," in succeed(data, "export_plays")

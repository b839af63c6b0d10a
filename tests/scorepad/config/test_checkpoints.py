"""No checkpoint may overlap a write, or SQLite up to 3.51.2 can lose that write."""

import sqlite3
from contextlib import closing

import pytest
from django.db.utils import ConnectionHandler

from scorepad.config.environment import chosen_database
from scorepad.config.sqlite import LOG_BYTES

MEGABYTE = "INSERT INTO notes VALUES (zeroblob(1000000))"


@pytest.fixture
def database(tmp_path, django_db_blocker, monkeypatch):
    """A connection as the server, its jobs and the commands all make theirs."""
    monkeypatch.setenv("TALLYNIGHT_DATABASE_URL", "")
    handler = ConnectionHandler({"default": chosen_database(tmp_path)})
    with django_db_blocker.unblock(), closing(handler["default"]) as connection:
        connection.cursor().execute("CREATE TABLE notes (body)")
        yield connection


def write(database, times):
    for _ in range(times):
        database.cursor().execute("BEGIN IMMEDIATE")
        database.cursor().execute(MEGABYTE)
        database.commit()


def test_the_log_stays_short(database, tmp_path):
    write(database, 20)
    assert (tmp_path / "tallynight.sqlite3-wal").stat().st_size < LOG_BYTES + 1_100_000
    assert (tmp_path / "tallynight.sqlite3").stat().st_size > 15_000_000


def test_no_checkpoint_is_made_while_another_connection_writes(database, tmp_path):
    file = tmp_path / "tallynight.sqlite3"
    for _ in range(6):
        database.cursor().execute(MEGABYTE)
    with closing(sqlite3.connect(file)) as other:
        other.execute("BEGIN IMMEDIATE")
        database.commit()
        assert file.stat().st_size < 1_000_000
    write(database, 1)
    assert file.stat().st_size > 7_000_000


def test_nobody_can_write_while_a_checkpoint_is_made(database, tmp_path, monkeypatch):
    connect, outcomes = sqlite3.connect, []

    def try_to_write(statement):
        if "wal_checkpoint" in statement:
            with closing(connect(tmp_path / "tallynight.sqlite3", timeout=0)) as other:
                try:
                    other.execute("BEGIN IMMEDIATE")
                    outcomes.append("written")
                except sqlite3.OperationalError as error:
                    outcomes.append(str(error))

    def connect_and_watch(*arguments, **options):
        connection = connect(*arguments, **options)
        connection.set_trace_callback(try_to_write)
        return connection

    monkeypatch.setattr(sqlite3, "connect", connect_and_watch)
    write(database, 5)
    assert outcomes == ["database is locked"]


def test_wiping_leaves_nothing_of_rows_that_an_older_version_deleted(database, tmp_path):
    def is_readable():
        return any(b"Zanzibar" in file.read_bytes() for file in tmp_path.iterdir())

    database.cursor().execute("PRAGMA secure_delete=OFF")
    database.cursor().execute("INSERT INTO notes VALUES (%s)", ["Zanzibar" * 9000])
    write(database, 5)
    database.cursor().execute("DELETE FROM notes WHERE typeof(body) = 'text'")
    assert is_readable()
    database.connection.wipe_free_space()
    assert not is_readable()
    assert database.cursor().execute("SELECT count(*) FROM notes").fetchone() == (5,)

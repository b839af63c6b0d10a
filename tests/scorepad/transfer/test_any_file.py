"""Whatever is done to a log, it is imported and can be browsed, or is refused with a reason."""

import csv
import io
import json
import zipfile
from contextlib import nullcontext, suppress
from unittest import mock

import pytest
from django.db import connection, transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from journal.models import Play
from scorepad.models import Import
from scorepad.transfer.exporting.archive import write_archive
from scorepad.transfer.exporting.games_csv import write_games
from scorepad.transfer.formats.archive import JOURNAL
from scorepad.transfer.formats.reading import TransferError
from scorepad.transfer.planning.plan import make_plan
from scorepad.transfer.writing import writer
from scorepad.transfer.writing.writer import carry_out
from tests.helpers import spoilt_files
from tests.helpers.journals import row_counts
from tests.helpers.random_runs import cases
from tests.helpers.shelf.shelves import rate, shelve
from tests.helpers.spoilt_files import altered, scratched
from tests.helpers.tables import Table
from tests.helpers.transfer.logs import exported, read
from tests.helpers.transfer.samples import (
    BGG_COLLECTION,
    bgg,
    bgstats,
    bgstats_shelf,
    scored,
    workbook,
    zipped,
)

BGSTATS = bgstats(
    scored((1, "40+2", True, {"rank": 1}), (2, "7", False, {"team": "1"}), durationMin=30),
    scored((3, "", True), (4, "", True), gameRefId=2, locationRefId=1, comments="Close"),
)
BGG = [{"length": 30, "location": "Home", "date": "2026-02-14", "quantity": 2, "nowinstats": 0}]
BGG[0]["players"] = [{"name": "Dev", "score": "9", "win": 1}, {"username": "kit", "score": "4"}]
GRIDS = [
    [["Date", "Game", "Dev", "Kit"], ["2026-02-13", "Go", "4", "5"], ["2026-02-14", "Go", "", "1"]],
    [
        ["Date", "Game", "Player", "Score", "Won"],
        *[["2026-02-13", "Go", n, "4", "1"] for n in "AB"],
    ],
    [
        ["Date", "Game", "Players", "Winner", "Notes"],
        ["13 Feb 2026", "Go", "Dev, Kit", "Kit", "Hm"],
    ],
]
_PRINTABLE = spoilt_files.words.filter(str.isprintable)


def as_csv(rows):
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode()


def spoilt(data, write, values=spoilt_files.words, leaves_only=True):
    return altered(data, values, leaves_only).map(write) | scratched(write(data))


def archives():
    other = Table("Ann")
    other.play("Arboretum", {"Ann+Bo": "4+4", "?Ash": 9})
    play = other.start("Wingspan", ["Ann", "Bo"])
    other.type(play, 0, "12", "row.birds")
    other.add_photo(other.finish(play))
    write_archive(other.group, file := io.BytesIO())
    with zipfile.ZipFile(file) as contents:
        entries = {name: contents.read(name) for name in contents.namelist()}
    write = lambda data: zipped({**entries, JOURNAL: json.dumps(data)})  # noqa: E731
    return spoilt(json.loads(entries[JOURNAL]), write, spoilt_files.anything | st.none(), False)


def own_csvs():
    other = Table("Ann")
    other.play("Azul", {"Ann+Bo": "4+4", "?Ash": 9})
    return spoilt_csv(exported(other.group).decode())


def own_shelves():
    other = Table("Ann")
    shelve(other, "Azul", "Bo", "had", price=30, currency="EUR", note="Wet")
    rate(other, shelve(other, "Azul", "Ann", game={"tags": ["Tiles"]}), Ann=7, Bo=9)
    write_games(other.group, file := io.BytesIO())
    return spoilt_csv(file.getvalue().decode())


def spoilt_csv(text):
    return spoilt(list(csv.reader(io.StringIO(text))), as_csv)


def spoilt_json(text):
    values = spoilt_files.anything | st.none() | st.just("\ud800")
    return spoilt(json.loads(text), lambda data: json.dumps(data).encode(), values, False)


SHELVES = {
    "bgstats": lambda: spoilt_json(bgstats_shelf()),
    "bgg": lambda: spoilt_csv(BGG_COLLECTION),
    "own": own_shelves,
}
KINDS = {
    "bgstats": lambda: spoilt_json(BGSTATS),
    "bgg": lambda: spoilt(BGG, lambda plays: bgg(*plays).encode()),
    "csv": lambda: st.one_of(spoilt(grid, as_csv) for grid in GRIDS),
    "xlsx": lambda: st.one_of(
        spoilt(grid, lambda rows: workbook(Plays=rows), _PRINTABLE | st.floats()) for grid in GRIDS
    ),
    "own csv": own_csvs,
    "archive": archives,
}


class StoppedError(Exception):
    pass


def read_or_refused(content):
    """Returns its reading, or None if it is refused or needs a question answered."""
    with suppress(TransferError):
        (reading,) = read(content)
        return None if reading.questions else reading
    return None


def is_new(tried, content, reading, is_long):
    """Most spoilt files read just as an earlier one did, and importing that again shows nothing."""
    # An archive's photos are not read until they are imported.
    case = (content if reading and reading.photo_files else repr(reading), is_long)
    was_tried = case in tried
    tried.add(case)
    return not was_tried


def plays_promised(group, reading, advance=lambda count: None):
    """Imports it, and returns how many plays its preview counted; None if it was refused."""
    with suppress(TransferError):
        if reading:
            plan = make_plan(group, [reading], None, None)
            carry_out(plan, Import(group=group, file_names=["log"]), advance)
            return len(plan.plays)
    return None


def writing(is_long):
    """With `is_long`, even a short log is written as a long one is, in several transactions."""
    return mock.patch.object(writer, "_ONE_TRANSACTION", -1) if is_long else nullcontext()


def stop_half_way(group, content):
    """Raises `StoppedError` between two transactions, if the import gets as far as a play."""
    depth = len(connection.savepoint_ids)

    def stop(count):
        if Play._base_manager.filter(group=group).exists():
            assert len(connection.savepoint_ids) == depth, "A rollback would take it all back."
            raise StoppedError

    with writing(is_long=True):
        plays_promised(group, read_or_refused(content), stop)


@pytest.mark.slow
@pytest.mark.parametrize("kind", KINDS)
def test_a_spoilt_log_is_imported_whole_or_not_at_all(table, kind):
    contents, tried, outcomes = KINDS[kind](), set(), set()
    before = row_counts()

    @settings(max_examples=cases(150), suppress_health_check=[HealthCheck.too_slow])
    @given(contents, st.booleans())
    def check(content, is_long):
        reading = read_or_refused(content)
        if not is_new(tried, content, reading, is_long):
            return
        with transaction.atomic(), writing(is_long):
            promised = plays_promised(table.group, reading)
            assert table.group.plays.count() == (promised or 0)
            if promised is None:
                assert row_counts() == before
            if play := table.group.plays.kept().first():
                for page in ("/nights/", "/stats/", play, play.game):
                    table.read(page)
                assert table.client.get(f"/plays/{play.uid}/pad/", follow=True).status_code == 200
            outcomes.add((bool(promised), is_long))
            transaction.set_rollback(True)
        if promised and is_long:
            with transaction.atomic():
                with pytest.raises(StoppedError):
                    stop_half_way(table.group, content)
                assert row_counts() == before
                transaction.set_rollback(True)

    check()
    assert outcomes == {(False, False), (False, True), (True, False), (True, True)}


@pytest.mark.slow
@pytest.mark.parametrize("kind", SHELVES)
def test_a_spoilt_shelf_can_be_browsed_or_is_refused(table, kind):
    tried, outcomes = set(), set()

    @settings(max_examples=cases(80), suppress_health_check=[HealthCheck.too_slow])
    @given(SHELVES[kind](), st.booleans())
    def check(content, is_long):
        reading = read_or_refused(content)
        if not is_new(tried, content, reading, is_long):
            return
        with transaction.atomic(), writing(is_long):
            plays_promised(table.group, reading)
            for page in ("/games/", "/games/figures/", "/challenges/"):
                table.read(page)
            outcomes.add(table.group.games.exists())
            transaction.set_rollback(True)

    check()
    assert outcomes == {True, False}

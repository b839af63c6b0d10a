"""Kept views and the filters of goals, coming in and going out."""

import io
import json
from zipfile import ZipFile

import pytest

from journal.models import Group, KeptView, Link, Player
from scorepad.transfer.formats.reading import TransferError
from scorepad.transfer.writing.undoing import undo
from tests.helpers.journal.history import score_a_row
from tests.helpers.journal.stored_filters import choosing, conditions_in, games_in, keep
from tests.helpers.log_forms import logging
from tests.helpers.shelf.shelves import played
from tests.helpers.transfer.logs import archived, bring


@pytest.fixture
def view(table):
    for game, role in (("Root", "Cat"), ("Oath", "Fox")):
        logging(table, game).row("Dev", score=2, roles=role).row("Mara", score=1).save()
    played(table, "Root", "Dev Kit")
    return keep(table.group, "role=Cat&without=Kit")


@pytest.fixture
def other(db):
    return Group.objects.create()


def archive_with(conditions):
    journal = {"format": 3, "games": [{"id": "go", "name": "Go"}]}
    journal["views"] = [
        {"id": "ours", "name": "Ours", **({"filter": conditions} if conditions else {})}
    ]
    with ZipFile(file := io.BytesIO(), "w") as contents:
        contents.writestr("journal.json", json.dumps(journal))
    return file.getvalue()


def test_an_archive_carries_a_view_but_not_its_link(table, view, other):
    token = Link.for_view(view).token
    archive = archived(table.group)
    assert token.encode() not in ZipFile(io.BytesIO(archive)).read("journal.json")
    assert "1 kept view" in bring(other, archive).outcome.summary()
    assert (games_in(other.keptviews.get()), other.links.count()) == (["Root"], 0)


def test_an_archive_carries_the_conditions_that_counts_lead_to(table, view, other):
    score_a_row(table.group, "oak")
    date = table.group.nights.get().date
    found = f"between={date}.1/{date}.2&role_of=Cat/Dev&scored=highest&row=oak"
    choosing(view, found)
    keep(table.group, "turn=later&cards=Dev", "Others")
    bring(other, archived(table.group))
    for own in table.group.keptviews.all():
        assert conditions_in(other.keptviews.get(name=own.name)) == conditions_in(own)
    assert games_in(other.keptviews.get(name=view.name)) == games_in(view) == ["Root"]


def test_undoing_an_import_takes_its_view_out_unless_it_was_shared(table, view, other):
    undo(bring(other, archived(table.group)))
    assert (other.keptviews.count(), other.players.count(), other.roles.count()) == (0, 0, 0)
    source = bring(other, archived(table.group))
    Link.for_view(other.keptviews.get())
    undo(source)
    assert conditions_in(other.keptviews.get()) == ["role=Cat", "without=Kit"]


def test_undoing_an_import_spares_a_view_whose_filter_was_replaced(table, view, other):
    source = bring(other, archived(table.group))
    choosing(other.keptviews.get(), "role=Fox&without=Kit")
    undo(source)
    assert conditions_in(other.keptviews.get()) == ["without=Kit", "role=Fox"]


def test_a_view_that_names_someone_who_becomes_a_guest_is_left_out(table, view, other):
    kit = Player.find(table.group, "Kit")
    report = bring(other, archived(table.group), players={kit.uid: "Guest"}).outcome
    assert "names someone who is to be a guest" in " ".join(report.remarks)
    assert not other.keptviews.exists()


@pytest.mark.parametrize(
    "conditions",
    [
        [],
        [{"name": "weather", "text": "rain"}],
        [{"name": "game"}],
        [{"name": "game", "text": "Go"}],
        [{"name": "game", "game": "chess"}],
        [{"name": "player", "game": "go"}],
        [{"name": "without", "player": "nobody"}],
        [{"name": "role", "role": "Cat"}],
        [{"name": "ahead", "text": "Dev/Mara"}],
        [{"name": "role_of", "text": "Cat/Dev"}],
        [{"name": "between", "text": "soon"}],
        [{"name": "start", "text": "soon"}],
        [{"name": "q", "text": " "}],
    ],
)
def test_an_archive_with_a_filter_that_cannot_be_read_is_refused(other, conditions):
    with pytest.raises(TransferError, match=r"journal\.json"):
        bring(other, archive_with(conditions))
    assert not KeptView.objects.exists()

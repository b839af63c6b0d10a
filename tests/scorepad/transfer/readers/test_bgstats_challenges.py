"""BG Stats' challenges count here what they count there, or are left out."""

import json

import pytest

from journal.goals.challenges import progress_of
from journal.models import Challenge, Group
from journal.stats.history.cache import history_of
from scorepad.models import Origin
from scorepad.transfer.writing.undoing import undo
from tests.helpers.forms import OpenForm
from tests.helpers.transfer.logs import archived, bring
from tests.helpers.transfer.samples import bgstats, scored

OWNED = {"copies": [{"statusOwned": 1}]}
NEW = {"metaData": '{"NewToMeOnly": true}'}
NOT_AZUL = {"games": [{"gameRefId": 1, "dontInclude": True}, {"gameRefId": 7}], "autoFill": True}


def listing(*games):
    return {"games": [{"gameRefId": game, "dontInclude": False} for game in games]}


def log(kind, count, plays, **more):
    """Dev's log of Azul twice, Root and Hive, and of Root the year before. He missed Hive."""
    seated = [(1, [1, 2]), (1, [1, 3]), (7, [1, 2]), (8, [2, 3])]
    logged = [scored(*((n, "", False) for n in who), gameRefId=game) for game, who in seated]
    logged.append(scored((1, "", False), gameRefId=7, playDate="2025-05-01 20:00:00"))
    shelf = [{"id": 7, "name": "Root", **OWNED}, {"id": 8, "name": "Hive", **OWNED}]
    shelf += [{"id": 9, "name": "Go", **OWNED}, {"id": 10, "name": "X", "isExpansion": 1, **OWNED}]
    year = {"startDate": "2026-01-01 10:00:00", "endDate": "2026-12-31 10:00:00"}
    challenge = {"uuid": "C", "name": "Ours", "type": kind, "value1": count, "value2": plays}
    rest = {"challenges": [challenge | year | more], "userInfo": {"meRefId": 1}}
    return json.dumps(json.loads(bgstats(*logged, games=shelf)) | rest)


def standing(group):
    history = history_of(Group.objects.get(pk=group.pk))
    found = [progress_of(each, history) for each in group.challenges.filter(deleted_at=None)]
    return [(each.done, each.target) for each in found]


@pytest.mark.parametrize(
    ("file", "expected"),
    [
        (log(2, 1, 5), (4, 5)),
        (log(2, 10, 5, playerUuids="P1,p2"), (2, 5)),
        (log(2, 1, 5, excludedPlayUuids="A0,A3,gone"), (2, 5)),
        (log(1, 2, 1, **listing(1, 7, 9)), (2, 2)),
        (log(1, 0, 2, **listing(1, 9), autoFill=True), (2, 4)),
        (log(0, 3, 2, **NOT_AZUL), (2, 6)),
        (log(0, 0, 1), (2, 3)),
        (log(0, 3, 1, **NEW), (1, 3)),
    ],
    ids=["plays", "people", "exclusions", "some", "all", "not a game", "owned", "new"],
)
def test_a_challenge_keeps_its_meaning_through_its_form_and_an_archive(table, file, expected):
    bring(table.group, file)
    assert standing(table.group) == [expected]
    assert not bring(table.group, file).outcome.changes_anything
    address = table.group.challenges.get().get_absolute_url()
    assert "Ours" in table.read(address)
    assert OpenForm(table.client, f"{address}edit/", "name").send(name="Mine").status_code == 302
    bring(other := Group.objects.create(), archived(table.group))
    assert standing(table.group) == standing(other) == [expected]


@pytest.mark.parametrize(
    ("file", "why"),
    [
        (log(1, 10, 1, **listing(1, 7)), "fewer games"),
        (log(2, 1, 5, playerUuids="P1,P4"), "no player"),
        (log(0, 2, 1, playerUuids="P1,P2", **NEW), "new games"),
        (log(1, 2, 1, **listing(1, 7), **NEW), "new games"),
        (log(0, 5000, 1), "too large"),
    ],
    ids=["short list", "anonymous", "new to one of two", "not new", "too many"],
)
def test_one_that_would_count_otherwise_is_left_out_and_named(table, file, why):
    [(which, reason)] = bring(table.group, file).outcome.left_out
    assert ("Ours" in which, why in reason, Challenge.objects.count()) == (True, True, 0)


@pytest.fixture(params=["this release", "an older release"])
def first(request, table):
    source = bring(table.group, log(2, 1, 3, playerUuids="P1"))
    if request.param == "an older release":
        origin = Origin.objects.get(kind="challenge")
        del origin.replaced["conditions"]
        origin.save()
    return source


def test_importing_again_corrects_it_and_can_be_undone(table, first):
    file = log(2, 1, 4, playerUuids="P1,P2", excludedPlayUuids="A0")
    second = bring(table.group, file)
    assert (second.outcome.additions(), standing(table.group)) == ([], [(1, 4)])
    assert "1 challenge from an earlier import is corrected." in second.outcome.remarks
    assert not bring(table.group, file).outcome.changes_anything
    undo(second)
    assert standing(table.group) == [(3, 3)]
    undo(first)
    assert not Challenge.objects.exists()


def test_one_that_was_never_right_goes_to_deleted_and_may_be_restored(table, first):
    file = log(2, 1, 3, **NEW)
    second = bring(table.group, file)
    assert standing(table.group) == []
    undo(second)
    assert standing(table.group) == [(3, 3)]
    bring(table.group, file)
    Challenge.objects.get().restore()
    assert not bring(table.group, file).outcome.changes_anything


@pytest.mark.parametrize("edit", [{"total": 9}, {"player": []}])
def test_an_edited_challenge_is_not_corrected(table, first, edit):
    address = table.group.challenges.get().get_absolute_url()
    OpenForm(table.client, f"{address}edit/", "name").send(**edit)
    edited = standing(table.group)
    assert not bring(table.group, log(2, 1, 4, playerUuids="P2")).outcome.changes_anything
    assert standing(table.group) == edited

"""An upgrade splits the scenarios that were imported as one name."""

import io
import json
from zipfile import ZipFile

import pytest

from journal.corrections.merging import merge_games, merge_labels
from journal.corrections.undoing import undo
from journal.models import Change, Group, Play, Scenario
from scorepad.transfer.writing import undoing
from tests.helpers.journal.labels import log
from tests.helpers.log_forms import facts_in_words
from tests.helpers.migrating import stored_at
from tests.helpers.transfer.logs import archived, bring, exported
from tests.helpers.transfer.samples import bgstats, scored

JOINED = "Expert\N{FULLWIDTH SOLIDUS}Klaw"


def note_step(change, play, old, new):
    step = {"model": "journal.Play", "field": "scenario", "ids": [play.pk], "old": old, "new": new}
    Change.objects.filter(pk=change.pk).update(steps=[step, *change.steps])


@pytest.mark.django_db(transaction=True)
def test_names_are_split_and_earlier_merges_and_imports_can_still_be_undone(table):
    file = bgstats(scored((1, "9", 1), (2, "5", 0), board=JOINED))
    bring(table.group, bgstats(scored((1, "9", 1), (2, "5", 0))))
    imported, filling = Play.objects.get(), bring(table.group, file)
    Scenario.objects.all().delete()
    plain, moved, marvel = (log(table, game) for game in ("Azul", "Marvle", "Marvel"))
    joined, klaw, typo = (Scenario.named(name, plain.game) for name in (JOINED, "klaw", "Klow"))
    theirs, ours = (Scenario.named(JOINED, play.game) for play in (moved, marvel))
    merges = merge_labels(typo, klaw), merge_games(moved.game, marvel.game)
    note_step(merges[0], plain, typo.pk, klaw.pk)
    note_step(merges[1], moved, theirs.pk, ours.pk)
    filling.origins.filter(kind="facts").update(
        replaced={"play": {"scenario": joined.pk}, "seats": {}}
    )
    with stored_at(("journal", "0018_online_sites")) as apps:
        plays = apps.get_model("journal", "Play").objects
        for play, scenario in ((imported, joined), (plain, klaw), (moved, ours)):
            plays.filter(pk=play.pk).update(scenario=scenario.pk)

    shown = [*map(facts_in_words, (imported, plain, moved, marvel))]
    assert shown == ["Expert | klaw", "klaw", "Expert | Klaw", ""]
    assert table.client.get(joined.get_absolute_url(), follow=True).status_code == 200
    again = bring(table.group, file).outcome
    assert (again.plays, again.filled, Scenario.objects.count()) == (0, 0, 4)
    for change in merges:
        undo(Change.objects.get(pk=change.pk))
    assert facts_in_words(plain) == "Klow"
    assert [f"{each} of {each.game}" for each in moved.scenarios.all()] == [
        *("Expert of Marvle", "Klaw of Marvle")
    ]
    undoing.undo(filling)
    assert facts_in_words(imported) == ""


@pytest.mark.django_db(transaction=True)
def test_merges_into_a_joined_name_are_undone_and_what_was_taken_off_stays_off(table):
    plays = [log(table, "Azul") for _ in range(4)]
    joined, *merged = (Scenario.named(name, plays[0].game) for name in (JOINED, "Klaw", "Klow"))
    merges = [merge_labels(each, joined) for each in merged]
    for change, play, each in zip(merges, plays[:2], merged, strict=True):
        note_step(change, play, each.pk, joined.pk)
    taken_off = {"bulk": "field", "model": "journal.Play", "field": "scenario", "new": None}
    taken_off |= {"ids": [plays[3].pk], "plays": [plays[3].pk], "old": joined.pk, "old_name": ""}
    table.group.changes.create(steps=[taken_off])
    with stored_at(("journal", "0018_online_sites")) as apps:
        rows = apps.get_model("journal", "Play").objects
        rows.exclude(pk=plays[3].pk).update(scenario=joined.pk)

    assert [*map(facts_in_words, plays)] == ["Expert | Klaw"] * 3 + [""]
    assert Play.objects.get(pk=plays[3].pk).cleared_facts == ["scenarios"]
    for change in merges:
        undo(Change.objects.get(pk=change.pk))
    assert [*map(facts_in_words, plays)] == ["Klaw", "Klow", "Expert | Klaw", ""]


@pytest.mark.django_db(transaction=True)
def test_two_games_are_parted_although_one_had_a_part_of_the_others_joined_name(table):
    moved, marvel = log(table, "Marvle"), log(table, "Marvel")
    expert, joined = Scenario.named("Expert", moved.game), Scenario.named(JOINED, marvel.game)
    merge = merge_games(moved.game, marvel.game)
    with stored_at(("journal", "0018_online_sites")) as apps:
        for play, scenario in ((moved, expert), (marvel, joined)):
            apps.get_model("journal", "Play").objects.filter(pk=play.pk).update(
                scenario=scenario.pk
            )
    undo(Change.objects.get(pk=merge.pk))
    assert [
        f"{each} of {each.game}" for play in (moved, marvel) for each in play.scenarios.all()
    ] == [*("Expert of Marvle", "Expert of Marvel", "Klaw of Marvel")]


def test_an_older_archives_one_scenario_is_split(table):
    log(table, "Azul")
    journal = json.loads(ZipFile(io.BytesIO(archived(table.group))).read("journal.json"))
    journal["plays"][0]["scenario"] = JOINED
    with ZipFile(file := io.BytesIO(), "w") as older:
        older.writestr("journal.json", json.dumps(journal | {"format": 2}))
    bring(other := Group.objects.create(), file.getvalue())
    assert facts_in_words(other.plays.get()) == "Expert | Klaw"


def test_an_older_csv_has_no_semicolons_between_scenarios(table):
    log(table, "Azul", scenario=f"{JOINED}, hard")
    lines = exported(table.group).decode().replace(", hard", "; hard").splitlines()
    older = "\n".join(line.rsplit(",", 3)[0] for line in lines)
    bring(other := Group.objects.create(), older)
    assert facts_in_words(other.plays.get()) == "Expert | Klaw; hard"

"""A play's several scenarios: typed, counted, changed, and carried in and out."""

import io
import json

import pytest

from journal.corrections.merging import merge_labels
from journal.corrections.undoing import undo
from journal.models import Group, Play, Scenario
from scorepad.transfer.exporting.bgstats_file import write_bgstats
from tests.helpers.journal.bulk import Preview, changed
from tests.helpers.journal.labels import log
from tests.helpers.log_forms import correcting, facts_in_words, logging
from tests.helpers.transfer.logs import archived, bring, exported, rows
from tests.helpers.transfer.samples import bgstats, scored

BETWEEN = "\N{FULLWIDTH SOLIDUS}"


def names_of(play):
    return [scenario.name for scenario in play.scenarios.all()]


def test_each_variant_of_bg_stats_has_its_own_figures_and_goes_back_joined(table):
    boards = [f"Expert{BETWEEN}Tide", f"Standard {BETWEEN} tide{BETWEEN}"]
    file = bgstats(*(scored((1, "9", 1), (2, "5", 0), board=b, uuid=b[0]) for b in boards))
    bring(table.group, file)
    again = bring(table.group, file).outcome
    assert (again.plays, again.filled) == (0, 0)
    expert, _standard, tide = Scenario.objects.all()
    assert "1 play" in table.read(expert)
    assert "2 plays" in table.read(tide)
    assert "Tide 2" in table.read(tide.game)
    write_bgstats(table.group, output := io.BytesIO())
    sent = [play["board"] for play in json.loads(output.getvalue())["plays"]]
    assert sent == [f"Expert{BETWEEN}Tide", f"Standard{BETWEEN}Tide"]


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("Klaw;expert ; KLAW;", ["expert", "Klaw"]),
        ('"Hard" mode, day 2', ['"Hard" mode, day 2']),
        ('"One; two"', ["One; two"]),
        (f'"=a; b"; c{BETWEEN}d; """e"""', ['"e"', "=a; b", f"c{BETWEEN}d"]),
    ],
)
def test_what_is_typed_survives_the_form_a_rematch_the_csv_and_the_archive(table, typed, names):
    play = log(table, "Azul", scenario=typed)
    assert names_of(play) == names
    form = correcting(table, play)
    form.facts(scenario=form.values["facts-scenario"].replace(" ", "  ")).save()
    assert names_of(play) == names
    for file in (exported(table.group), archived(table.group)):
        assert bring(table.group, file).outcome.filled == 0
        bring(other := Group.objects.create(), file)
        assert names_of(other.plays.get()) == names
    table.post("rematch", play)
    assert names_of(table.group.plays.latest("pk")) == names


def test_a_spreadsheet_parts_them_at_semicolons_as_the_csv_does(table):
    bring(table.group, 'date,game,Dev,Kit,Scenario\n2026-02-13,Root,30,25,"Lake, dry; Expert"')
    assert rows(table.group)[0]["scenario"] == "Expert; Lake, dry"


@pytest.mark.parametrize(
    ("typed", "error"),
    [("a; " + "b" * 201, "200 characters"), (";".join(map(str, range(101))), "100 scenarios")],
)
def test_too_much_is_refused(table, typed, error):
    assert error in logging(table).facts(scenario=typed).send().text
    assert not Play.objects.exists()


def test_merging_two_of_one_play_counts_it_once_and_is_undone(table):
    play = log(table, "Azul", scenario="Klaw; Klow")
    klaw, klow = Scenario.objects.all()
    change = merge_labels(klow, klaw)
    assert facts_in_words(play) == rows(table.group)[0]["scenario"] == "Klaw"
    assert "Klaw 1" in table.read(play.game)
    undo(change)
    assert names_of(play) == ["Klaw", "Klow"]
    assert "Klow 1" in table.read(play.game)


@pytest.mark.parametrize(("name", "is_undone"), [("Rhino", True), ("Klaw; Rhino", False)])
def test_a_merge_is_undone_although_many_plays_were_changed_since(table, name, is_undone):
    play = log(table, "Azul", scenario="Klow")
    merge = merge_labels(Scenario.objects.get(), Scenario.named("Klaw", play.game))
    change = changed(table, "scenario", name=name)
    if is_undone:
        change.undo()
    undo(merge)
    assert names_of(play) == (["Klow"] if is_undone else ["Klow", "Rhino"])


def test_search_and_a_campaigns_story_know_each_one(table):
    play = log(table, "Azul", scenario="Klaw; Expert", campaign="War")
    log(table, "Azul", scenario="Rhino", campaign="War")
    for address in ("/plays/?q=klaw", f"{play.campaign.get_absolute_url()}?all=story&name=klaw"):
        page = table.read(address)
        assert "Expert · Klaw" in page
        assert "Rhino" not in page


def test_many_plays_get_exactly_those_named(table):
    plays = [log(table, "Azul", scenario=typed) for typed in ("A; B", "B; C", "")]
    preview = Preview(table, "scenario", name="c; b")
    assert "2 plays will get" in preview.words
    assert "1 play will lose “A”." in preview.words
    assert "lose “B”" not in preview.words
    preview.confirm()
    assert [*map(facts_in_words, plays)] == ["B | C"] * 3
    correcting(table, plays[2]).facts(scenario="B").save()
    preview.undo()
    assert [*map(facts_in_words, plays)] == ["A | B", "B | C", "B"]


def test_what_was_cleared_by_hand_is_not_filled_in_again_even_in_a_copy(table):
    facts = {"board": "Grey", "rounds": 7, "durationMin": 40, "locationRefId": 1}
    file = bgstats(scored((1, "9", 1), (2, "5", 0), **facts))
    bring(table.group, file)
    correcting(table, Play.objects.get()).facts(scenario="", rounds="", minutes="").save()
    changed(table, "place", name="")
    bring(other := Group.objects.create(), archived(table.group))
    for journal in (table.group, other):
        assert bring(journal, file).outcome.filled == 0
        assert (facts_in_words(journal.plays.get()), journal.plays.get().rounds) == ("", None)

"""The preview counts who won how often."""

from django.core.files.base import ContentFile
from django.core.management import call_command

from scorepad.models import Import
from scorepad.transfer.planning.plan import make_plan
from scorepad.transfer.planning.wins import count_wins
from tests.helpers.transfer.logs import bring, read
from tests.helpers.transfer.samples import bgstats, scored
from tests.helpers.transfer.spreadsheets import log

DUELS = log("Ann,Bo", "30,20", "41,25", "22,22", "18,35", "50,")


def test_a_tie_counts_for_both_and_plays_that_are_here_count_too(table):
    bring(table.group, DUELS)
    wins = count_wins(make_plan(table.group, read(DUELS)))
    assert wins == ([("Ann", 3, 5), ("Bo", 2, 4)], 0, 1)


def test_guests_and_overruled_matches_are_counted_as_they_will_be_imported(table):
    readings = read(bgstats(scored((1, "10", False), (2, "20", True))))
    plan = make_plan(table.group, readings, {"bgstats:p1": "Guest", "bgstats:p2": "Kit"})
    assert count_wins(plan).people == [("Kit", 1, 1), ("Dev", 0, 1)]


def test_a_crowd_is_cut_short_after_its_winners(table):
    crowd = log("Player,Score", *(f"{name}x,{ord(name)}" for name in "ABCDEFGHIJKL"))
    wins = count_wins(make_plan(table.group, read(crowd)))
    assert (wins.people[0], len(wins.people), wins.more) == (("Lx", 1, 1), 10, 2)


def test_the_page_and_a_dry_run_show_them(table, tmp_path, capsys):
    source = Import.upload(table.group, [ContentFile(DUELS.encode(), "log.csv")])
    page = table.client.get(source.get_absolute_url()).text
    assert "</th><td>3</td><td>5</td>" in page
    assert "1 play has no winner." in page
    (tmp_path / "log.csv").write_text(DUELS)
    call_command("import_plays", tmp_path / "log.csv", dry_run=True)
    assert "  Ann: 3 of 5\n  Bo: 2 of 4\nPlays with no winner: 1." in capsys.readouterr().out

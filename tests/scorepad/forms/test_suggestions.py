"""Whom and what a new line-up suggests."""

from journal.models import Night, Player
from tests.helpers.log_forms import facts_in_words, lining_up, logging


def test_each_game_starts_with_its_own_company(table):
    logging(table, "Hive", ("Dev", "Kit"), day="2026-01-01").save()
    logging(table, "Azul", ("Mara", "Noor"), day="2026-01-02").save()
    assert lining_up(table, "Hive").ticked() == ["Dev", "Kit"]
    assert lining_up(table, "Azul").ticked() == ["Mara", "Noor"]


def test_the_nights_place_brings_its_company(table):
    logging(table, people=("Dev", "Kit"), day="2026-01-01").facts(place="Club").save()
    logging(table, people=("Dev", "Mara"), day="2026-01-02").facts(place="Home").save()
    table.group.nights.create(date=table.group.night_date(), place="Club")
    assert lining_up(table, "Azul").ticked() == ["Dev", "Kit"]


def test_regulars_are_offered_ahead_of_a_crowd_that_came_once(table):
    for day in ("2026-01-01", "2026-01-02"):
        table.play("Azul", {"Dev": 1, "Mara": 2}, on=day)
    table.play("Azul", {f"Visitor {number}": 1 for number in range(13)}, on="2026-01-03")
    table.play("Azul", {"Dev": 1, "Kit": 2})
    form = lining_up(table, "Azul")
    assert form.ticked() == ["Dev", "Kit"]
    assert form.values["form-2-name"] == "Mara"


def test_a_long_line_up_is_only_for_regulars(table):
    regulars = {f"Regular {number}": 1 for number in range(10)}
    table.play("Azul", {f"Visitor {number}": 1 for number in range(5)}, on="2026-01-01")
    for day in range(2, 9):
        table.play("Azul", regulars, on=f"2026-01-0{day}")
    table.play("Azul", {"Dev": 1})
    values = lining_up(table, "Azul").values
    names = {name for field, name in values.items() if field.endswith("-name")}
    assert names == {"Dev", *regulars}


def test_watchers_are_offered_but_not_ticked(table):
    night = table.play("Azul", {"Dev": 1, "Mara": 2}, on="2026-01-01").night
    night.watchers.create(player=Player.add(table.group, "Kit"))
    form = lining_up(table, "Azul", night=night.uid)
    assert form.ticked() == ["Dev", "Mara"]
    assert form.values["form-2-name"] == "Kit"
    tonight = Night.on(table.group, table.group.night_date())
    tonight.watchers.create(player=Player.find(table.group, "Mara"))
    assert lining_up(table, "Azul").ticked() == ["Dev"]


def test_only_a_usual_place_is_filled_in(table):
    logging(table, day="2026-01-01").facts(place="Home").save()
    assert facts_in_words(logging(table, day="2026-01-02").save()) == "Home"
    logging(table, day="2026-01-03").facts(place="Inn").save()
    assert facts_in_words(lining_up(table, "Azul").save()) == ""


def test_a_place_that_was_cleared_stays_cleared_for_the_night(table):
    for day in range(1, 4):
        logging(table, day=f"2026-01-0{day}").facts(place="Home").save()
    first = logging(table).facts(place="").save()
    assert facts_in_words(logging(table, after=first.uid).row("Dev", won=True).save()) == ""
    assert facts_in_words(lining_up(table, "Azul").save()) == ""


def test_older_expansions_wait_under_more(table):
    for name in ("Moles", "Crows", "Otters", "Lizards"):
        logging(table, "Root").facts(expansions=[], new_expansions=name).save()
    in_sight, _, under_more = table.read("/play/?game=Root").partition(" More ")
    assert "Lizards Otters Crows" in in_sight
    assert ("Moles" in in_sight, "Moles" in under_more) == (False, True)

"""A planned night and its link."""

import datetime

import pytest
from django.test import Client
from icalendar import Calendar

from journal.corrections import merging
from journal.models import Link, Night, Player
from tests.helpers.forms import OpenForm, editing, starting
from tests.helpers.markup import words
from tests.helpers.shelf.shelves import days_on, played, shelve


def plan(table, days=5, **fields):
    asked = [Player.named(table.group, name).uid for name in ("Dev", "Mara", "Kit")]
    games = [shelve(table, name).uid for name in ("Azul", "Root")]
    usual = {"date": days_on(table, days), "place": "The Oak", "asked": asked, "games": games}
    return OpenForm(table.client, "/nights/plan/", "asked").send(**usual | fields)


def link_of(night):
    return night.links.admitting().get(kind=Link.Kind.PLAN).path


def answer(night, name, coming="yes", *games):
    """From a phone that has never been here."""
    votes = [night.group.games.get(name=game).uid for game in games]
    form = OpenForm(Client(), link_of(night), "coming")
    return form.send(name=name, coming=coming, votes=votes)


@pytest.fixture
def night(table):
    plan(table)
    return table.group.nights.get()


def test_anyone_with_the_link_answers_and_votes(table, night):
    answer(night, "mara", "yes", "Root")
    answer(night, "<i>Ash</i>", "yes", "Root", "Azul")
    answer(night, "Kit", "no", "Azul")
    page = table.read(f"/nights/{night.uid}/plan/")
    assert "Dev, Mara and <i>Ash</i> are coming. Kit cannot come." in page
    assert "Root 2 want it: Mara and <i>Ash</i>. A Azul 2–4 players <i>Ash</i> wants" in page
    assert table.group.players.count() == 3
    assert "The Oak" in table.read("/")


def test_an_answer_is_changed_by_its_name_and_not_by_a_namesake(night):
    answer(night, "Ash", "yes", "Root")
    assert "Someone has answered as Ash." in words(answer(night, "ash ", "no"))
    reply = night.replies.get(guest_name="Ash")
    OpenForm(Client(), f"{link_of(night)}?as={reply.uid}", "coming").send(coming="no")
    assert "Ash cannot come." in words(Client().get(link_of(night)))


def test_the_link_shows_nothing_else_and_can_be_revoked(table, night):
    play = played(table, "Secret Hitler", "Dev Zelda", days_ago=1)
    Night.objects.filter(pk=night.pk).update(notes="A surprise for Kit")
    path, stranger = link_of(night), Client()
    page = stranger.get(path).text
    assert not [word for word in ("Secret", "Zelda", "surprise", night.uid) if word in page]
    for elsewhere in (play, night, play.game):
        assert stranger.get(elsewhere.get_absolute_url()).status_code in (302, 404)

    left_open = OpenForm(stranger, path, "coming")
    table.post("night_plan_share", night, revoke="")
    closed = [stranger.get(path), stranger.get(f"{path}calendar.ics")]
    closed.append(left_open.send(name="Ash", coming="yes"))
    assert {each.status_code for each in closed} == {404}
    table.post("night_plan_share", night)
    assert (link_of(night) != path, stranger.get(link_of(night)).status_code) == (True, 200)


def test_the_link_ends_when_the_night_is_called_off_or_over(table, night):
    path = link_of(night)
    table.post("night_delete", night)
    assert Client().get(path).status_code == 404
    table.post("night_restore", night)
    assert Client().get(path).status_code == 200
    Night.objects.update(date=days_on(table, -2))
    assert Client().get(path).status_code == 404


def test_it_goes_into_a_calendar_at_the_groups_time(table):
    table.group.time_zone = "Europe/Berlin"
    table.group.save()
    plan(table, date="2099-07-03", starts_at="19:30", title="Trees;\r\nEND:VEVENT, and tea")
    answered = Client().get(f"{link_of(table.group.nights.get())}calendar.ics")
    [event] = Calendar.from_ical(answered.content).events
    assert event.start == datetime.datetime(2099, 7, 3, 17, 30, tzinfo=datetime.UTC)
    assert (event["location"], event["summary"].endswith("and tea")) == ("The Oak", True)


def test_on_the_day_those_who_are_coming_are_ticked_and_their_choice_is_first(table):
    played(table, "Go", "Dev Zelda", days_ago=7)
    plan(table, days=0)
    night = table.group.nights.get(is_planned=True)
    answer(night, "Kit", "yes", "Root")
    answer(night, "Mara", "no")
    assert starting(table.client, "Root").ticked() == ["Dev", "Kit"]
    assert "R Root It has a vote for tonight." in table.read("/games/choose/")
    assert "Dev and Kit are coming." in table.read(night)
    assert table.start("Root").night == night


def test_a_plan_is_no_night_played(table, night):
    played(table, "Go", days_ago=7)
    assert "1 night" in table.read("/stats/")


@pytest.mark.parametrize(
    ("days", "problem"), [(-1, "That date has passed."), (5, "There is already a night on that")]
)
def test_a_date_that_will_not_do_is_refused(table, night, days, problem):
    assert problem in words(plan(table, days))
    assert table.group.nights.count() == 1


def test_a_form_left_open_keeps_the_answers_that_came_meanwhile(table, night):
    form = editing(table.client, "night_plan_edit", night)
    answer(night, "Ash", "yes", "Root")
    answer(night, "Mara", "yes")
    merging.merge_players(*(Player.find(table.group, name) for name in ("Mara", "Kit")))
    assert form.send(place="Kit’s").status_code == 302
    page = words(Client().get(link_of(night)))
    assert ("Kit’s" in page, "Dev, Kit and Ash are coming." in page) == (True, True)


def test_a_night_that_has_begun_is_not_called_off_by_a_form_left_open(table):
    plan(table, days=0)
    form = editing(table.client, "night_plan_edit", table.group.nights.get(), "call_off")
    table.start("Root")
    form.send()
    assert table.group.plays.kept().count() == 1


def test_a_name_is_known_without_its_accents_and_a_wrong_one_can_be_taken_off(table, night):
    Player.objects.filter(name="Kit").update(name="Søren")
    assert "You are answering as Søren." in words(Client().get(answer(night, "soren").url))
    answer(night, "Mraa")
    wrong = night.replies.get(guest_name="Mraa")
    editing(table.client, "night_plan_edit", night).send(struck=[wrong.uid])
    assert "Dev and Søren are coming." in words(Client().get(link_of(night)))


def test_the_vote_leads_the_home_page_and_says_if_a_game_is_too_small(table):
    played(table, "Go", days_ago=1)
    plan(table, days=0)
    night = table.group.nights.get(is_planned=True)
    table.group.games.filter(name="Root").update(max_players=2)
    for name in ("Kit", "Mara"):
        answer(night, name, "yes", "Root")
    assert "What are we playing? Root" in table.read("/")
    assert "It cannot seat all 3 who are coming." in table.read(night)


def change_plan(table, night, **fields):
    assert editing(table.client, "night_plan_edit", night).send(**fields).status_code == 302
    return words(Client().get(link_of(night)))


@pytest.mark.parametrize("route", ["night_plan_edit", "night_edit"])
def test_a_new_date_asks_everyone_again(table, night, route):
    answer(night, "Ash", "yes", "Root")
    answer(night, "Kit", "no")
    editing(table.client, route, night).send(date=days_on(table, 0))
    page = change_plan(table, night, place="Kit’s")
    assert "Nobody has said yes yet. Dev, Kit, Mara and Ash have not answered." in page
    assert "Ash wants" not in page
    answer(night, "Kit", "yes")
    assert "Kit is coming." in table.read(night)


def test_answers_outlast_a_new_time_and_a_date_that_is_put_back(table, night):
    answer(night, "Ash", "yes")
    assert "Dev and Ash are coming." in change_plan(table, night, starts_at="20:00")
    change_plan(table, night, date=days_on(table, 50))
    assert "Dev and Ash are coming." in change_plan(table, night, date=night.date)


def test_a_yes_to_the_old_date_is_not_taken_for_the_new(table, night):
    form = OpenForm(Client(), link_of(night), "coming")
    change_plan(table, night, date=days_on(table, 6))
    assert "The date has changed." in words(form.send(name="Ash", coming="yes"))
    assert not night.replies.filter(guest_name="Ash").exists()
    form.send(coming="yes")
    assert "Ash is coming." in words(Client().get(link_of(night)))


def test_each_change_gives_a_calendar_file_that_replaces_the_last(table, night):
    def event():
        return Calendar.from_ical(Client().get(f"{link_of(night)}calendar.ics").content).events[0]

    events = [event()]
    for change in ({"date": days_on(table, 6)}, {"starts_at": "20:00"}, {"place": "Kit’s"}, {}):
        change_plan(table, night, **change)
        events.append(event())
    assert [each["sequence"] - events[0]["sequence"] for each in events] == [0, 1, 2, 3, 3]
    assert len({str(each["uid"]) for each in events}) == 1


def test_a_deleted_game_leaves_the_ballot_until_it_is_restored(table, night):
    root = table.group.games.get(name="Root")
    table.post("copy_delete", root.copies.get())
    table.post("game_delete", root)
    table.read("/")
    assert "Root" not in table.read(f"/nights/{night.uid}/plan/edit/")
    assert "Root" not in change_plan(table, night, place="Kit’s")
    table.post("game_restore", root)
    assert "Root" in change_plan(table, night)


def test_an_empty_journals_history_leads_to_planning(table):
    assert 'href="/nights/plan/"' in table.client.get("/nights/").text


@pytest.mark.parametrize(("days", "shows"), [(2, True), (0, True), (-2, False)])
def test_a_planned_time_shows_until_the_night_is_over(table, days, shows):
    night = table.group.nights.create(date=days_on(table, days), is_planned=True, starts_at="19:30")
    for path in ("/", "/nights/", night.get_absolute_url()):
        assert ("· 19:30" in table.client.get(path, follow=True).text) is shows, path

"""What a play knows: on the line-up, on the pad, and when its names are put right."""

import datetime
import re
from collections import Counter
from random import Random

import pytest
from django.utils import timezone

from journal.models import Campaign, Change, Game, Place, Play, Role
from scorepad.models import Edit
from tests.helpers.forms import OpenForm, editing, offered
from tests.helpers.log_forms import correcting, facts_in_words, lining_up, logging
from tests.helpers.tables import fresh


def test_a_line_up_takes_facts_and_the_next_remembers_the_usual_ones(table):
    form = lining_up(table, "Root").only("Dev", "Mara").row("Dev", roles='Cat, "Ox, old"', turn=1)
    play = form.facts(place="Inn", scenario="Winter", new_expansions="Moles, Rats").save()
    assert facts_in_words(play) == "Inn | Winter | Moles | Rats | Dev: Cat, Ox, old, turn 1"
    assert Role.objects.count() == 2
    table.finish(play)
    assert facts_in_words(lining_up(table, "Root").save()) == "Inn | Moles | Rats"
    assert facts_in_words(lining_up(table, "Go").facts(place="").save()) == ""
    assert "Moles" not in table.read("/")


def test_what_was_typed_is_offered_most_recent_first(table):
    for name in ("Inn", "Home", "inn"):
        logging(table).facts(place=name).row("Dev", roles=name).save()
    page = table.client.get("/log/?game=Azul").text
    assert page.count('<option value="Inn"></option><option value="Home"></option>') == 1
    assert offered(table.client, "/log/?game=Azul", "facts-place") == ["Inn", "Home"]


@pytest.mark.parametrize(
    ("open_for", "pause", "minutes"),
    [
        (50, None, 50),
        (3, None, None),
        (900, None, None),
        (900, (20, 880), 40),
        (90, (30, None), 30),
    ],
)
def test_a_pad_times_a_plausible_play_without_its_pauses(table, open_for, pause, minutes):
    play = table.start("Go", ["Dev"])
    start = timezone.now() - datetime.timedelta(minutes=open_for)
    Play.objects.update(started_at=start)
    for text, after in zip(["1", ""], filter(None, pause or ()), strict=False):
        assert table.write(play, "pad:paused", text)["outcome"] == "applied"
        Edit.objects.filter(text=text).update(made_at=start + datetime.timedelta(minutes=after))
    assert table.finish(play).minutes == minutes
    table.post("pad_reopen", play)
    Play.objects.update(started_at=timezone.now() - datetime.timedelta(minutes=77))
    assert table.finish(play).minutes == minutes


def test_deal_gives_everyone_a_role_that_they_have_not_had(table):
    people, roles = ["Dev", "Mara", "Kit"], ["Red", "Blue", "Green"]
    for shift in (0, 1):
        form = logging(table, people=people)
        for index, name in enumerate(people):
            form.row(name, roles=roles[(index + shift) % 3])
        form.save()
    form = lining_up(table, "Azul").press(deal="roles")
    assert [form.shown(name, "roles") for name in people] == ["Green", "Red", "Blue"]
    assert "Dev has never had this role." in form.response.text
    assert Play.objects.count() == 2
    assert "Type a role" in lining_up(table, "Go").press(deal="roles").response.text


def test_deal_leans_to_whoever_has_waited_longest_and_makes_even_teams(table, monkeypatch):
    monkeypatch.setattr("scorepad.forms.lineup.random_picks._random", Random(1))
    logging(table).row("Dev", turn=1).answer(times=4).save()
    form = lining_up(table, "Azul")
    firsts = Counter(form.press(deal="first").shown("Mara", "turn") for _ in range(12))
    assert firsts["1"] >= 10
    form.only("Dev", "Mara", "Kit", "Noor").press(deal="teams")
    assert sorted(form.shown(name, "team") for name in form.ticked()) == ["1", "1", "2", "2"]


def test_a_nights_place_is_its_plays_and_leaves_those_elsewhere(table):
    first = logging(table).save()
    editing(table.client, "night_edit", first.night).send(place="Home")
    second, third = logging(table).save(), logging(table).facts(place="Inn").save()
    editing(table.client, "night_edit", first.night).send(place="Mara’s")
    assert [*map(facts_in_words, (first, second, third))] == ["Mara’s", "Mara’s", "Inn"]
    assert "· Mara’s · Inn" in table.read("/nights/")
    assert re.search("Mara’s .*Azul .*Azul .*Inn .*Azul", table.read(first.night))
    assert "Home" not in table.read("/places/")


@pytest.mark.parametrize("kind", ["place", "scenario", "campaign", "role"])
def test_a_label_is_renamed_and_merged_with_undo(table, kind):
    def log(name):
        form = logging(table)
        return (
            form.row("Dev", roles=name) if kind == "role" else form.facts(**{kind: name})
        ).save()

    def shown():
        return [facts_in_words(play).removeprefix("Dev: ") for play in plays]

    plays = [log("Red"), log("Rde")]
    red, typo = getattr(table.group, f"{kind}s").order_by("pk")
    stale = editing(table.client, f"{kind}_edit", typo)
    assert "already" in editing(table.client, f"{kind}_edit", typo).send(name="red").text
    table.post(f"{kind}_merge", typo, other=red.uid)
    stale.send(name="Wrong")
    editing(table.client, f"{kind}_edit", red).send(name="Rose")
    assert shown() == ["Rose", "Rose"]
    assert table.client.get(typo.get_absolute_url()).url == red.get_absolute_url()
    assert "2 plays" in table.read(red)
    for change in Change.objects.all():
        assert table.post("change_undo", change).url.startswith(f"/{kind}s/")
    assert shown() == ["Red", "Rde"]


def test_a_renamed_place_is_renamed_on_a_night_with_no_plays(table):
    OpenForm(table.client, "/nights/new/", "date").send(date="2025-03-01", place="Inn")
    editing(table.client, "place_edit", Place.objects.get()).send(name="Crown")
    assert "1 March 2025 · Crown" in table.read(f"/nights/?place={Place.objects.get().uid}")


def test_merging_games_joins_their_roles_and_expansions_and_can_be_undone(table):
    one = logging(table, "Root").row("Dev", roles="Cat").facts(new_expansions="Moles, Mole").save()
    two = logging(table, "Rot").row("Dev", roles="cat, Owl").facts(campaign="War").save()
    moles, mole = (Game.find(table.group, name) for name in ("Moles", "Mole"))
    table.post("game_merge", two.game, other=one.game.uid)
    table.post("game_merge", mole, other=moles.uid)
    assert [*map(facts_in_words, (one, two))] == ["Moles | Dev: Cat", "War | Dev: Cat, Owl"]
    assert {label.game for label in [*Role.objects.all(), Campaign.objects.get()]} == {one.game}
    assert "Cat 2" in table.read(one.game)
    table.post("game_delete", moles)
    assert "was used as an expansion" in table.read(moles)
    for change in Change.objects.all():
        table.post("change_undo", change)
    assert [*map(facts_in_words, (one, two))] == ["Mole | Moles | Dev: Cat", "War | Dev: cat, Owl"]


def test_continuing_a_campaign_brings_its_party_and_its_last_note(table):
    form = logging(table, "Gloom", ["Kit", "Noor"]).set(sides="coop").row("Kit", roles="Brute")
    first = form.facts(campaign="Tuesdays").answer(verdict="lost", notes="Buy boots.").save()
    table.add_photo(first)
    table.play("Gloom", {"Dev": 1, "Mara": 2})  # The campaign keeps its own rules.
    assert "Previously" in table.read(first.campaign)
    form = lining_up(table, first.game.uid, campaign=first.campaign.uid)
    page = table.client.get(form.action).text
    assert "Buy boots." in page
    assert first.photos.get().uid in page
    second = form.save()
    assert (facts_in_words(second), form.ticked()) == ("Tuesdays | Kit: Brute", ["Kit", "Noor"])
    assert second.is_coop
    third = table.post("rematch", table.finish(second)).url.split("/")[2]
    assert facts_in_words(Play.objects.get(uid=third)) == "Tuesdays | Kit: Brute"


@pytest.mark.parametrize(("verdict", "offered"), [("lost", "Crypt"), ("won", "")])
def test_a_scenario_is_offered_again_until_it_is_won_and_a_rematch_keeps_it(
    table, verdict, offered
):
    form = logging(table, "Gloom", ["Kit", "Noor"]).set(sides="coop").answer(verdict=verdict)
    first = form.facts(campaign="Tuesdays", scenario="Crypt").save()
    form = lining_up(table, first.game.uid, campaign=first.campaign.uid)
    assert form.values["facts-scenario"] == offered
    table.post("rematch", first)
    assert facts_in_words(Play.objects.latest("pk")) == "Crypt | Tuesdays"


def test_a_campaign_remembers_the_role_of_someone_who_missed_a_play(table):
    form = logging(table, "Gloom", ["Kit", "Noor"]).set(sides="coop").row("Noor", roles="Tinkerer")
    first = form.row("Kit", roles="Brute").facts(campaign="Tuesdays").save()
    form = lining_up(table, first.game.uid, campaign=first.campaign.uid)
    form.tick("Noor", False)
    table.finish(form.row("Kit", roles="Bard").save())
    form = lining_up(table, first.game.uid, campaign=first.campaign.uid)
    form.tick("Noor", True)
    assert facts_in_words(form.save()) == "Tuesdays | Kit: Bard | Noor: Tinkerer"


def test_a_league_has_running_totals(table):
    for dev, mara in ((10, 4), (3, 5), (1, 2)):
        form = logging(table).row("Dev", score=dev).row("Mara", score=mara)
        play = form.facts(campaign="League").save()
    correcting(table, play).save()
    page = table.read(fresh(play).campaign)
    assert "Wins Points Mara 2 11 Dev 1 14" in page
    assert "So far: Dev 13 Mara 9" in page


def test_undoing_a_rename_makes_no_second_place_of_one_name(table):
    cabin = logging(table).facts(place="Cabin").save().place
    editing(table.client, "place_edit", cabin).send(name="Log cabin")
    logging(table).facts(place="Cabin").save()
    table.post("change_undo", Change.objects.get())
    assert "There is another Cabin" in table.read("/deleted/")
    assert [*map(str, Place.objects.all())] == ["Cabin", "Log cabin"]

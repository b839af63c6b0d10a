"""Two devices and two journals do anything, in any order. `LONGER=25` plays for longer."""

import datetime
from random import Random

import pytest
from django.db import transaction
from django.urls import reverse
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    Bundle,
    RuleBasedStateMachine,
    consumes,
    initialize,
    invariant,
    multiple,
    rule,
    run_state_machine_as_test,
)

from journal.models import Campaign, Group, Night, Place, Play, Player, Role, Scenario, Seat
from journal.models.fields import new_uid
from journal.stats.history import cache
from tests.helpers import figures
from tests.helpers.arboretum_pads import enter
from tests.helpers.forms import editing, lineup_of, starting
from tests.helpers.random_runs import cases
from tests.helpers.tables import Table, fresh, side_key

either = st.integers(0, 1)
any_of = st.integers(0, 5)
dates = st.sampled_from(["2024-12-31", "2025-03-01", "2025-03-02"])
endings = st.sampled_from(["", "", "abandoned", "draw"])
seeds = st.integers(0, 2**32)
SEATINGS = [
    *(["Dev"], ["Dev", "Bot"], ["Dev", "Mara", "Bot"], ["Dev", "Mara"], ["Kit", "Mara", "Dev"]),
    *(["Dev+Kit", "Mara+?"], ["?Ash", "Dev", "?"], ["Dev+Mara"]),
]


def pick(rows, index):
    rows = list(rows)
    return rows[index % len(rows)] if rows else None


def add_facts(play, choose):
    for field, kind in (("place", Place), ("campaign", Campaign)):
        name = choose(["", "Winter", "Summer"])
        setattr(play, field, kind.named(name, play.game) if name else None)
    play.minutes = choose([None, 20, 45])
    play.save()
    names = choose([[], ["Winter"], ["Summer"], ["Winter", "Summer"]])
    play.scenarios.set([Scenario.named(name, play.game) for name in names])
    play.expansions.set(play.group.games.filter(name=choose(["Asul", ""]), deleted_at=None))
    for turn, seat in enumerate(fresh(play).seats(), 1):
        seat.turn = turn
        seat.save()
        seat.roles.add(Role.named(choose(["Cat", "Owl"]), play.game))
    if days := choose([0, 1, 2]):
        play.move_to(Night.on(play.group, datetime.date(2025, 3, days)))


class Evening(RuleBasedStateMachine):
    plays, forms = Bundle("plays"), Bundle("forms")

    def __init__(self):
        super().__init__()
        self.savepoint = transaction.savepoint()
        self.table = table = Table("Dev")
        self.journals = [table.group, Group.objects.create(name="Work")]
        self.journals[1].admit(table.owner, is_owner=True)
        self.devices = [table.client, table.admit("Mara")]
        self.journals[1].admit(table.group.memberships.last().user)
        self.home_of = {}  # The journal of each play, by its id.
        self.cells = {}  # What the server said that it had saved, by play and key.
        self.notes = []  # Likewise, each with the journal that it was written in.
        self.last_form = None
        self.compared = {}  # By journal, the latest revision at which its figures were compared.

    def teardown(self):
        transaction.savepoint_rollback(self.savepoint)

    def post(self, device, route, record, **fields):
        response = self.devices[device].post(reverse(route, args=[record.uid]), fields)
        assert response.status_code in (200, 302), response.status_code
        return response

    def send(self, form, **changes):
        response = form.send(**changes)
        assert response.status_code in (200, 302), response.status_code
        self.last_form = form if response.status_code == 302 else None
        return self.last_form

    @initialize(target=plays, game=st.sampled_from(["Go", "Azul"]))
    def begin(self, game):
        play = self.start(0, 0, game, "Kit", switches=False)
        for side, text in enumerate("75"):
            self.type(play, 0, side, text)
        self.finish(play, 0)
        return play

    @rule(
        target=plays,
        device=either,
        journal=either,
        game=st.sampled_from(["Go", "Azul", "Asul"]),
        newcomer=st.sampled_from(["", "Kit", "Kitt"]),
        switches=st.booleans(),
    )
    def start(self, device, journal, game, newcomer, switches):
        self.post(device, "group_switch", self.journals[journal])
        form = starting(self.devices[device], game)
        if switches:
            self.post(device, "group_switch", self.journals[1 - journal])
        play = Play.objects.get(uid=self.send(form, newcomer=newcomer).response.url.split("/")[2])
        self.home_of[play.pk] = self.journals[journal].pk
        return play

    @initialize(target=plays, seed=seeds)
    def fill_the_journal(self, seed):
        play = self.table.start(sides=["Dev", "Mara", "Kit"])
        enter(self.table, play)
        self.home_of[play.pk] = play.group_id
        return multiple(self.table.finish(play), *(self.play(0, seed + at) for at in range(3)))

    @rule(target=plays, journal=either, seed=seeds)
    def play(self, journal, seed):
        """Any kind of play: solo, co-op, in teams, with a bot or a guest, unscored or abandoned."""
        choose, table = Random(seed).choice, self.table
        table.group, sides = self.journals[journal], choose(SEATINGS)
        names = [name for side in sides for name in side.split("+") if name[0] != "?"]
        if len({Player.find(table.group, name) or name for name in names}) < len(names):
            return self.play(journal, seed + 1)  # Two of them have been merged.
        rule = choose(["highest", "highest", "lowest", "no_points"])
        play = table.start(choose(["Go", "Azul"]), sides, rule, choose([not sides[1:], False]))
        self.home_of[play.pk] = play.group_id
        scores = choose([[""], ["0"], ["", "", "7"], ["0", "5", "7", "-2.5"], ["5", "7"]])
        for side in range(len(sides)):
            table.type(play, side, choose(scores))
        winner = side_key(play, choose(range(len(sides))))
        ending = choose(["", "", "", winner, winner, "nobody", "draw", "abandoned"])
        table.write(play, "pad:winners", ending)
        add_facts(play, choose)
        return table.finish(play)

    @rule(play=plays, device=either, ending=endings)
    def change_the_ending(self, play, device, ending):
        self.post(device, "pad_reopen", play)
        self.table.write(fresh(play), "pad:winners", ending)
        self.finish(play, device)

    @rule(play=plays, device=either, counts=st.sampled_from(["on", None]))
    def keep_in_or_out_of_the_stats(self, play, device, counts):
        self.send(editing(self.devices[device], "play_edit", play), in_stats=counts)

    @rule(journal=either, which=any_of, is_bot=st.sampled_from(["on", None]))
    def edit_a_player(self, journal, which, is_bot):
        player = pick(self.journals[journal].players.order_by("pk"), which)
        self.send(editing(self.devices[0], "player_edit", player), name=new_uid(), is_bot=is_bot)

    @rule(play=plays, device=either, side=any_of, text=st.sampled_from(["", "7", "5", "4 + 3"]))
    def type(self, play, device, side, text):
        key = f"{pick(fresh(play).sides.all(), side).key}:total"
        cell = play.pad.cells.filter(key=key).first()
        edit = {
            "operation": new_uid(),
            "key": key,
            "text": text,
            "base": cell.version if cell else 0,
        }
        if self.post(device, "pad_edit", play, **edit).json()["outcome"] == "applied":
            self.cells[play.pk, key] = text

    @rule(play=plays, device=either)
    def finish(self, play, device):
        self.post(device, "pad_finish", play)

    @rule(play=plays, device=either, side=any_of)
    def correct(self, play, device, side):
        self.post(device, "pad_reopen", play)
        self.type(play, device, side, "11")

    @rule(
        play=plays,
        device=either,
        route=st.sampled_from(
            [
                "play_delete",
                "play_restore",
                "night_delete",
                "night_restore",
                "game_delete",
                "game_restore",
            ]
        ),
    )
    def delete_or_restore(self, play, device, route):
        play = fresh(play)
        self.post(device, route, getattr(play, route.partition("_")[0], play))

    @rule(
        device=either,
        journal=either,
        kind=st.sampled_from(["player", "game"]),
        one=any_of,
        other=any_of,
    )
    def merge(self, device, journal, kind, one, other):
        if rows := getattr(self.journals[journal], f"{kind}s").order_by("pk"):
            self.post(device, f"{kind}_merge", pick(rows, one), other=pick(rows, other).uid)

    @rule(device=either, journal=either, which=any_of)
    def undo(self, device, journal, which):
        if change := pick(self.journals[journal].changes.all(), which):
            self.post(device, "change_undo", change)

    @rule(
        target=forms, play=plays, device=either, kind=st.sampled_from(["lineup", "play", "night"])
    )
    def open_a_form(self, play, device, kind):
        client, play = self.devices[device], fresh(play)
        if kind == "lineup":
            return play, lineup_of(client, play)
        return play, editing(client, f"{kind}_edit", getattr(play, kind, play))

    @rule(
        opened=consumes(forms),
        date=st.none() | dates,
        seat=any_of,
        sides=st.sampled_from(["alone", "teams"]),
        newcomer=st.sampled_from(["", "Noor"]),
    )
    def send_a_form(self, opened, date, seat, sides, newcomer):
        play, form = opened
        if "sides" in form.values:
            self.send(
                form.tick(pick(form.ticked(), seat), seat > 2), sides=sides, newcomer=newcomer
            )
            return
        note = new_uid()
        changes = {"date": date} if date else {"notes": f"{form.values['notes']} {note}"}
        if self.send(form, **changes) and not date:
            self.notes.append((play.group, note))

    @rule(
        play=plays,
        device=either,
        kind=st.sampled_from(["lineup", "play", "night"]),
        date=st.none() | dates,
        seat=any_of,
    )
    def edit_at_once(self, play, device, kind, date, seat):
        self.send_a_form(self.open_a_form(play, device, kind), date, seat, "alone", "Noor")

    @rule()
    def repeat_the_last_form(self):
        if form := self.last_form:
            first, before = form.response.url, self.counts()
            assert (form.send().url, self.counts()) == (first, before)

    def counts(self):
        return [model.objects.count() for model in (Play, Player, Seat, Night)]

    @invariant()
    def no_acknowledged_text_is_lost(self):
        for (pk, key), text in self.cells.items():
            play = Play.objects.get(pk=pk)
            assert play.pad.texts().get(key, "") == text
            assert not text or play.sides.filter(key=key.partition(":")[0]).exists()
        for journal, note in self.notes:
            assert journal.plays.filter(notes__contains=note) or journal.nights.filter(
                notes__contains=note
            )

    @invariant()
    def each_journal_holds_only_its_own(self):
        assert dict(Play.objects.values_list("pk", "group")) == self.home_of
        paths = (
            "side__play__group",
            "side__play__game__group",
            "side__play__night__group",
            "player__group",
        )
        assert all(
            len(set(groups)) == 1
            for groups in Seat.objects.exclude(player=None).values_list(*paths)
        )

    @invariant()
    def every_kept_play_can_be_reached(self):
        for play in Play.objects.kept().with_results():
            for parent in (play.night, play.game):
                assert (parent.deleted_at, parent.merged_into) == (None, None)
            players = [seat.player for seat in play.seats() if seat.player]
            assert play.seats()
            assert len(set(players)) == len(players)
            assert not any(player.merged_into_id for player in players)

    @invariant()
    def running_stats_equal_a_fresh_count(self):
        for journal in self.journals:
            running, counted = cache.history_of(journal), cache.History()
            counted.catch_up(journal)
            assert running.results == counted.results
            if self.compared.get(journal) != (latest := journal.revisions.last()):
                assert figures.of(journal, running) == figures.of(journal, counted)
                assert figures.as_tallied(journal, running) == figures.as_read_from_results(journal)
                self.compared[journal] = latest


def test_every_figure_is_compared():
    """A new tally goes into `tests.helpers.figures`, with the arguments that its pages give it."""
    assert figures.tallies_in_the_source() == {*figures.ARGUMENTS, *figures.PARTS}


@pytest.mark.slow
def test_nothing_is_lost_mixed_up_or_miscounted(db):
    run_state_machine_as_test(
        Evening,
        settings=settings(
            max_examples=cases(8),
            stateful_step_count=30,
            suppress_health_check=list(HealthCheck),
            phases=[Phase.reuse, Phase.generate],  # Shrinking an evening takes many minutes.
        ),
    )

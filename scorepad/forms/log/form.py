"""Log a play, as a whole. The same screen corrects one."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.http import QueryDict
from django.utils.translation import gettext as _

from journal.access import Visitor
from journal.forms.facts import Fact, FactsForm, facts_of, usual_expansions
from journal.forms.records import move_to_date
from journal.models import Group, Night, Play, Role, Seat
from journal.models.fields import new_uid
from scorepad.forms.lineup.form import Lineup
from scorepad.forms.lineup.seat_details import RESULT_DETAILS, SEAT_DETAILS, changes
from scorepad.forms.lineup.suggestions import Suggestion
from scorepad.forms.log.answers import LogForm, answers_of
from scorepad.forms.log.outcome import LoggingError, OutcomeReader
from scorepad.models import Pad
from scorepad.pads import logged_plays, starting

_Teams = Sequence[Sequence[Seat]]


@contextmanager
def locked(group: Group, play_uid: str = "") -> Iterator[None]:
    """A transaction in which nobody else can change the journal, or that play's pad."""
    with transaction.atomic():
        # Every writer locks the pad before the group. Listing the query is what runs it.
        pads = Pad.objects.filter(play__uid=play_uid).select_for_update(of=["self"])
        list(pads.values("pk"))
        group.lock()
        yield


class LoggedPlay:
    """The screen's three forms: its own answers, the line-up, and the facts."""

    def __init__(
        self,
        data: QueryDict | None,
        group: Group,
        play: Play | None = None,
        initial: dict[str, Any] | None = None,
        like: Play | None = None,
    ) -> None:
        """`like` is a play whose people and place a new one starts from."""
        initial = initial or {}
        self.play = play
        # A play that has a sheet has its scores corrected on its pad.
        self.is_scored_here = not play or logged_plays.has_no_sheet(play)
        self.doubt = ""  # It names the doubts shown so far, for the page to send back.
        self.follows_another = bool(like and initial.get("follows_another"))
        self.form = LogForm(data, group, answers_of(play) if play else initial, is_new=not play)
        self.game = play.game if play and not self.is_scored_here else self.form.chosen_game()
        night = group.nights.kept().filter(date=self.form.chosen_day()).first()
        details = (*SEAT_DETAILS, *RESULT_DETAILS) if self.is_scored_here else SEAT_DETAILS
        self.lineup = Lineup(data, Suggestion(self.game, play, night, like), details)
        facts = facts_of(play) if play else self._likely_facts(like)
        self.facts = FactsForm(data, self.game, facts, is_new=not play)
        self._outcome = OutcomeReader(self.form, self.lineup, follows_another=self.follows_another)

    def is_ready(self) -> bool:
        return self.form.is_valid() and self.lineup.is_ready() and self.facts.is_ready()

    def fact_rows(self) -> list[Fact]:
        """A play that is being corrected has its length and its note in sight."""
        is_old = bool(self.play)
        used = self.lineup.suggestion.used() | ({"minutes": True} if is_old else {})
        rows = self.facts.rows(
            self.lineup.suggestion.places.likely, usual=[name for name in used if used[name]]
        )
        rows.append(Fact(self.form["notes"], "pencil", is_usual=is_old))
        return rows if is_old else [*rows, Fact(self.form["times"], "square-2-stack")]

    def save(self, author: Visitor, uid: str = "") -> list[Play]:
        """Call it within `locked`. A single new play may be given a `uid`. Raises LoggingError."""
        if self.play:
            return [self._correct(self.play, author)]
        starting.save_played_game(self.game, self.lineup.win_rule, self.lineup.is_coop)
        times = self.form.cleaned_data["times"] or 1
        return [self._add(author, uid or new_uid()) for _repeat in range(times)]

    def _likely_facts(self, like: Play | None) -> dict[str, object]:
        is_that_day = like and like.night.date == self.form.chosen_day()
        place = like.place if like and self.follows_another and is_that_day else None
        campaign = like.campaign if like and like.game == self.game else None
        return {
            "place": place.name if place else self.lineup.suggestion.place,
            "campaign": campaign.name if campaign else "",
            "expansions": usual_expansions(self.game),
        }

    def _add(self, author: Visitor, uid: str) -> Play:
        group = self.game.group
        teams = self.lineup.teams()
        outcome = self._outcome.read(teams)
        night = Night.on(group, self.form.date)
        play = group.plays.create(
            uid=uid,
            game=self.game,
            night=night,
            position=night.next_position(),
            win_rule=self.lineup.win_rule,
            is_coop=self.lineup.is_coop,
            started_at=None,
            notes=self.form.cleaned_data["notes"],
        )
        play.arrange(teams)
        logged_plays.record(play, teams, outcome, author)
        self.lineup.save_details()
        self.facts.apply(play)
        return play

    def _correct(self, play: Play, author: Visitor) -> Play:
        is_other_game = self.game != play.game
        if is_other_game:
            self._move_to_its_game(play)
        if self.form.date != play.night.date:
            move_to_date(play, self.form.date)
        if "notes" in self.form.changed_data:
            Play.objects.filter(pk=play.pk).update(notes=self.form.cleaned_data["notes"])
        teams = self.lineup.teams()
        if self.is_scored_here:
            self._correct_result(play, teams, author)
        self.lineup.save_details()
        self.facts.apply(play, everything=is_other_game)
        return play

    def _move_to_its_game(self, play: Play) -> None:
        starting.save_played_game(self.game, self.game.win_rule, self.game.is_coop)
        play.game = self.game
        play.save(update_fields=["game"])
        for seat in play.seats():
            seat.roles.set([Role.named(role.name, self.game) for role in seat.roles.all()])

    def _correct_result(self, play: Play, teams: _Teams, author: Visitor) -> None:
        rules = (self.lineup.win_rule, self.lineup.is_coop)
        has_new_rules = rules != (play.win_rule, play.is_coop)
        seating = [list(side.seats.all()) for side in play.sides.all()]
        wanted = [list(team) for team in teams]
        # An imported co-op play may have several sides, which is no reason to touch it.
        as_shown = [play.seats()] if play.is_coop and seating else seating
        if not (has_new_rules or wanted != as_shown or self._is_result_edited()):
            return
        if not teams:
            raise LoggingError(_("Tick or add at least one player."))
        outcome = self._outcome.read(teams)
        if has_new_rules or wanted != seating:
            logged_plays.seat(play, teams, *rules, author)
        logged_plays.record(play, teams, outcome, author)

    def _is_result_edited(self) -> bool:
        if any(changes(row, RESULT_DETAILS) for _seat, row in self.lineup.placed):
            return True
        return any(name in self.form.changed_data for name in ("ending", "verdict", "together"))

"""Log a play, as a whole. The same screen corrects one."""

from collections.abc import Sequence
from typing import Any

from django.http import QueryDict
from django.utils.translation import gettext as _

from journal.access import Visitor
from journal.forms._facts import FactsForm, facts_of, usual_expansions
from journal.forms.records import _redate
from journal.models import Group, Night, Place, Play, Role, Seat, WinRule
from scorepad import _logging, starting
from scorepad.forms._log import LogForm, answers_of
from scorepad.forms._seat_details import OF_A_RESULT, OF_A_SEAT, changes, details_of
from scorepad.forms.lineup import Lineup
from scorepad.rules.cells import NOBODY

_Teams = Sequence[Sequence[Seat]]


class LoggingError(ValueError):
    """Says what the form must settle first. Nothing is saved."""


class LoggedPlay:
    def __init__(
        self,
        data: QueryDict | None,
        group: Group,
        play: Play | None = None,
        initial: dict[str, Any] | None = None,
        like: Play | None = None,
    ) -> None:
        """`like` is a play whose people and place a new one starts from."""
        self.play, self.is_scored_here = play, not play or _logging.has_no_sheet(play)
        self.form = LogForm(
            data, group, answers_of(play) if play else initial or {}, is_new=not play
        )
        self.game = self.form.chosen_game() if self.is_scored_here or not play else play.game
        night = group.nights.kept().filter(date=self.form.initial["day"]).first()
        details = (*OF_A_SEAT, *OF_A_RESULT) if self.is_scored_here else OF_A_SEAT
        self.lineup = Lineup(data, self.game, play, night, like, details)
        facts = facts_of(play) if play else self._likely_facts(like)
        self.facts = FactsForm(data, self.game, facts, is_new=not play)

    def is_ready(self) -> bool:
        return self.form.is_valid() and self.lineup.is_ready() and self.facts.is_ready()

    def save(self, author: Visitor) -> list[Play]:
        """Call it in a transaction that holds the group's lock. Raises LoggingError."""
        if self.play:
            return [self._correct(self.play, author)]
        starting._keep(self.game, self.lineup.win_rule, self.lineup.is_coop)
        return [self._add(author) for _repeat in range(self.form.cleaned_data["times"] or 1)]

    def _likely_facts(self, like: Play | None) -> dict[str, object]:
        return {
            "place": str(like.place or "") if like else "",
            "campaign": str(like.campaign or "") if like and like.game == self.game else "",
            "expansions": usual_expansions(self.game),
        }

    def _add(self, author: Visitor) -> Play:
        group, teams = self.game.group, self.lineup.teams()
        outcome, night = self._outcome(teams), Night.on(group, self.form.date)
        place = "" if "place" in self.facts.changed_data else night.latest_place()
        play = group.plays.create(
            game=self.game,
            night=night,
            position=night.next_position(),
            win_rule=self.lineup.win_rule,
            is_coop=self.lineup.is_coop,
            started_at=None,
            notes=self.form.cleaned_data["notes"],
        )
        play.arrange(teams)
        _logging.record(play, teams, outcome, author)
        self.lineup.save_details()
        self.facts.apply(play)
        if place and not play.place:
            Play.objects.filter(pk=play.pk).update(place=Place.named(place, self.game))
        return play

    def _correct(self, play: Play, author: Visitor) -> Play:
        is_other_game = self.game != play.game
        if is_other_game:
            self._move_to_its_game(play)
        if self.form.date != play.night.date:
            _redate(play, self.form.date)
        if "notes" in self.form.changed_data:
            Play.objects.filter(pk=play.pk).update(notes=self.form.cleaned_data["notes"])
        teams = self.lineup.teams()
        if self.is_scored_here:
            self._correct_result(play, teams, author)
        self.lineup.save_details()
        self.facts.apply(play, everything=is_other_game)
        return play

    def _move_to_its_game(self, play: Play) -> None:
        starting._keep(self.game, self.game.win_rule, self.game.is_coop)
        play.game = self.game
        play.save(update_fields=["game"])
        for seat in play.seats():
            seat.roles.set([Role.named(role.name, self.game) for role in seat.roles.all()])

    def _correct_result(self, play: Play, teams: _Teams, author: Visitor) -> None:
        rules = self.lineup.win_rule, self.lineup.is_coop
        seating, wanted = [[*side.seats.all()] for side in play.sides.all()], [*map(list, teams)]
        # An imported co-op play may have several sides, which is no reason to touch it.
        is_as_it_was = wanted == (seating and [play.seats()] if play.is_coop else seating)
        is_told = any(changes(row, OF_A_RESULT) for _seat, row in self.lineup._placed)
        is_told |= bool({"ending", "verdict", "together"} & {*self.form.changed_data})
        if rules == (play.win_rule, play.is_coop) and is_as_it_was and not is_told:
            return
        if not teams:
            raise LoggingError(_("Tick or add at least one player."))
        outcome = self._outcome(teams)
        if rules != (play.win_rule, play.is_coop) or seating != wanted:
            _logging.seat(play, teams, *rules, author)
        _logging.record(play, teams, outcome, author)

    def _outcome(self, teams: _Teams) -> _logging.Outcome:
        answers = self.form.cleaned_data
        scores = [self._of_a_team(team, "score") or "" for team in teams]
        trophies = [bool(self._of_a_team(team, "won")) for team in teams]
        is_picked = any(changes(row, ["won"]) for _seat, row in self.lineup._placed)
        if self.play and not is_picked and _logging.follows_its_scores(self.play) and any(scores):
            trophies = [False] * len(teams)
        if self.lineup.is_coop:
            scores = [answers["together"]]
        if self.lineup.win_rule == WinRule.NO_POINTS:
            scores = [""] * len(teams)
        if len(teams) > 1 or answers["ending"]:
            if answers["ending"] and is_picked and any(trophies):
                raise LoggingError(
                    _("A play with a winner is neither drawn nor abandoned. Take one back.")
                )
            return _logging.Outcome(scores, trophies, answers["ending"])
        verdict = answers["verdict"]
        return _logging.Outcome(scores, [verdict == "won"], NOBODY if verdict == "lost" else "")

    def _of_a_team(self, team: Sequence[Seat], name: str) -> Any:
        """What was said for any of its people now, or else what it had."""
        rows = [row for seat, row in self.lineup._placed if any(seat is each for each in team)]
        said = [changed[name] for row in rows if (changed := changes(row, [name]))]
        values = {*filter(None, said or [details_of(seat)[name] for seat in team if seat.pk])}
        if len(values) > 1 and not self.lineup.is_coop:
            words = _("%(names)s are one team, with one score. Keep one of the two.")
            raise LoggingError(words % {"names": " & ".join(row["name"] for row in rows)})
        return next(iter(values), None)

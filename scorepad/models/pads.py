"""The pad: writing its cells, changing its line-up, and recording its result."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import timedelta
from functools import cached_property
from itertools import pairwise

from django.db import models, transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from journal.access import Visitor
from journal.models import Play, Seat, Side, WinRule
from journal.models.fields import new_uid
from journal.plays import empty_rounds
from journal.plays.lengths import plausible_minutes
from journal.plays.rounds import rounds_scored
from journal.signals import announce
from scorepad.models.cells import Cell, Edit
from scorepad.models.sheets import keep_added_rows, sheet_for
from scorepad.rules.calculators import calculate, check_edit, has_inputs
from scorepad.rules.cells import (
    ENDINGS,
    PAUSED,
    WINNERS,
    Calculation,
    CellError,
    Cells,
    joined_cell,
)
from scorepad.rules.sheet_parts import MOST_ROUNDS
from scorepad.rules.sheets import Sheet
from scorepad.scoring.reopening import pad_contents
from scorepad.scoring.reseating import Reseating
from scorepad.scoring.results import UnreadableSumError, judge
from scorepad.translation.shown_sheets import shown

_MOST_ADDITIONS = 2000


class ScoresWouldBeLostError(ValueError):
    """Names the side whose column is not empty."""


class Pad(models.Model):
    """Where a play is scored and corrected."""

    play = models.OneToOneField(Play, models.CASCADE, related_name="pad")
    # The sheet is copied, so that editing it never changes a play that has started.
    sheet_data = models.JSONField()
    revision = models.PositiveIntegerField(default=0)
    # The sides or rules last changed at this revision. Open pages reload when it moves.
    lineup_revision = models.PositiveIntegerField(default=0)
    is_open = models.BooleanField(default=True)
    # These devices reopened the pad. It stays finished on the others, which await the next game.
    editors = models.JSONField(default=list, blank=True)
    # The stats read what the calculator found when the result was recorded, by side key.
    findings = models.JSONField(default=dict, blank=True)

    def __str__(self) -> str:
        return f"Pad for {self.play}"

    def get_absolute_url(self) -> str:
        return reverse("pad", args=[self.play.uid])

    @classmethod
    @transaction.atomic
    def lay_out(cls, play: Play, sheet: Sheet, cells: Cells) -> "Pad":
        """Gives the play a pad that holds these cells, unless it has one already."""
        side_keys = [side.key for side in play.sides.all()]
        pad, is_new = cls.objects.get_or_create(
            play=play,
            defaults={
                "sheet_data": sheet.as_data(),
                "is_open": not play.finished_at,
                "findings": calculate(sheet, cells, side_keys).findings,
            },
        )
        if is_new:
            Cell.objects.bulk_create(Cell(pad=pad, key=key, text=cells[key]) for key in cells)
        return pad

    @classmethod
    def of(cls, play: Play) -> "Pad":
        """Returns the play's pad. A play that never had one is given one that holds its result."""
        try:
            return play.pad
        except cls.DoesNotExist:
            return cls.lay_out(play, *pad_contents(play, sheet_for(play.game)))

    @cached_property
    def sheet(self) -> Sheet:
        return Sheet.model_validate(self.sheet_data)

    def is_open_to(self, visitor: Visitor) -> bool:
        return self.is_open and (not self.editors or visitor.device in self.editors)

    def texts(self) -> dict[str, str]:
        return dict(self.cells.values_list("key", "text"))

    def calculate(self, cells: Cells) -> Calculation:
        """Works out the cells, with warnings in the reader's language."""
        # Most pads have nothing to work out, and every poll that finds a change comes here.
        if not has_inputs(cells):
            return Calculation()
        return calculate(shown(self.sheet), cells, self._side_keys())

    def why_not_recorded(self) -> str:
        """Returns why a correction under way has not reached the journal, or "" if it has."""
        if not self.is_open:
            return ""
        try:
            judge(self.play, self._sides(), self.sheet, self.texts())
        except UnreadableSumError as error:
            return str(error)
        return ""

    @transaction.atomic
    def write(self, *, operation: str, key: str, text: str, base: int, author: Visitor) -> Edit:
        """Writes a cell that its sender last saw at version `base`. It is safe to repeat."""
        self.lock()
        with suppress(Edit.DoesNotExist):
            return self.edits.get(operation=operation)
        cell = self._cell(key)
        edit = Edit(operation=operation, text=text, outcome=Edit.Outcome.APPLIED)
        try:
            check_edit(self.sheet, self._side_keys(), key, text)
            if ":add." in key and not cell.pk and self.cells.count() >= _MOST_ADDITIONS:
                raise CellError(_("This pad is full. Add to an earlier entry instead."))
        except CellError as error:
            edit.outcome, edit.message = Edit.Outcome.REFUSED, str(error)
        else:
            if text != cell.text and not self.is_open_to(author):
                edit.outcome = Edit.Outcome.LATE
            elif text != cell.text and base != cell.version:
                edit.outcome = Edit.Outcome.CONFLICT
        # The text may agree by chance with an edit that its sender has not seen. The sender is
        # then told their old version, so that their next key press clashes with that edit.
        version = min(base, cell.version) if text == cell.text else None
        self._apply_and_log(edit, cell, author, version)
        if edit.outcome == Edit.Outcome.APPLIED:
            self._keep_result_current()
        return edit

    @transaction.atomic
    def amend(self, texts: Cells, author: Visitor) -> None:
        """Writes cells without checking their versions, even if the pad is finished."""
        self.lock()
        for key, text in texts.items():
            edit = Edit(operation=new_uid(), text=text, outcome=Edit.Outcome.APPLIED)
            self._apply_and_log(edit, self._cell(key), author)
        self._keep_result_current()

    @transaction.atomic
    def rearrange(self, teams: Sequence[Sequence[Seat]], win_rule: str, is_coop: bool) -> None:
        """Changes the sides and rules, or raises ScoresWouldBeLostError."""
        self.lock()
        play = self.play
        cells = self.texts()
        sides = list(Side.objects.filter(play=play).prefetch_related("seats"))
        filled = _filled_rows(cells, sides)
        reseating = Reseating(sides, teams, [key for key in filled if filled[key]])
        if reseating.lost:
            words = _(
                "That would lose the scores typed for %(name)s. Clear them first, or "
                "replace one player at a time. Someone who left early can stay on the pad, with "
                "their later rounds blank."
            )
            raise ScoresWouldBeLostError(words % {"name": reseating.lost[0]})
        picks = cells.get(WINNERS, "").split()
        if win_rule == WinRule.NO_POINTS and play.has_points:
            picks = [side.key for side in sides if side.won] or picks
        winners = reseating.teams_for(picks)
        play.arrange(reseating.teams())
        self.lineup_revision = self.revision + 1
        self._next_revision()
        if is_coop != play.is_coop or (win_rule != play.win_rule and not play.has_points):
            self._set_cell(WINNERS, "")  # They were picked for a game of another kind.
        elif picks and picks[0] not in ENDINGS:
            self._set_cell(WINNERS, " ".join(team[0].side.key for team in winners))
        self._mark_late_joiners(teams, filled)
        if (win_rule, is_coop) != (play.win_rule, play.is_coop):
            for record in (play, play.game):  # The game remembers, for its next play.
                record.win_rule, record.is_coop = win_rule, is_coop
                record.save(update_fields=["win_rule", "is_coop"])
        self._keep_result_current()

    @transaction.atomic
    def finish(self) -> None:
        """Writes the result to the journal, or raises UnreadableSumError. It is safe to repeat."""
        self.lock()
        if self.is_open:
            self._time_the_play()
            self._record()
            keep_added_rows(self.sheet, self.play.game, self.play.win_rule)
            self.is_open, self.editors = False, []
            self._next_revision()

    @transaction.atomic
    def reopen(self, visitor: Visitor) -> None:
        self.lock()
        if self.play.finished_at and visitor.device not in self.editors:
            self.is_open, self.editors = True, [*self.editors, visitor.device]
            self._next_revision()

    @transaction.atomic
    def notify(self) -> None:
        """Makes the pad's phones fetch its state again, though no cell has changed."""
        self.lock()
        self._next_revision()

    def lock(self) -> None:
        """Locks the pad's row until the transaction ends, and reads its state again."""
        # The play is read afterwards: a joined row would be from before any wait for the lock.
        locked = Pad.objects.select_for_update().get(pk=self.pk)
        self.play = locked.play
        self.revision = locked.revision
        self.lineup_revision = locked.lineup_revision
        self.is_open = locked.is_open
        self.editors = locked.editors
        if self.sheet_data != locked.sheet_data:
            self.sheet_data = locked.sheet_data
            vars(self).pop("sheet", None)  # The cached property is out of date.

    def take_sheet(self, sheet: Sheet) -> None:
        """Replaces the pad's sheet, and makes open pages reload."""
        self.sheet_data, self.sheet = sheet.as_data(), sheet
        self.lineup_revision = self.revision + 1
        self.save(update_fields=["sheet_data"])
        self._next_revision()

    @transaction.atomic
    def set_derived_cell(self, key: str, text: str) -> None:
        """Sets a cell that follows from the play. An untouched pad stays at revision 0."""
        self.lock()
        if self._cell(key).text != text:
            if self.revision:
                self._next_revision()
            self._set_cell(key, text)
            self._keep_result_current()

    def _mark_late_joiners(
        self, teams: Sequence[Sequence[Seat]], filled: dict[str, list[str]]
    ) -> None:
        """Notes the round in which each new side joined. `filled` has the sides from before."""
        first_round = min(empty_rounds.under_way(list(filled.values())), MOST_ROUNDS)
        if first_round > 1 and not self.play.finished_at:
            for key in {team[0].side.key for team in teams} - filled.keys():
                self._set_cell(joined_cell(key), str(first_round))

    def _set_cell(self, key: str, text: str) -> None:
        self.cells.update_or_create(key=key, defaults={"text": text, "version": self.revision})

    def _sides(self) -> list[Side]:
        """Reads them afresh, because judging changes them and the play's own may be cached."""
        return list(Side.objects.filter(play=self.play))

    def _side_keys(self) -> list[str]:
        return list(self.play.sides.values_list("key", flat=True))

    def _next_revision(self) -> None:
        self.revision += 1
        self.save(update_fields=["revision", "lineup_revision", "is_open", "editors"])
        announce(play=self.play.uid)

    def _cell(self, key: str) -> Cell:
        return self.cells.filter(key=key).first() or Cell(pad=self, key=key)

    def _apply_and_log(
        self, edit: Edit, cell: Cell, author: Visitor, version: int | None = None
    ) -> None:
        edit.pad = self
        edit.key = cell.key
        edit.previous_text = cell.text
        edit.author = author.user
        edit.author_name = author.name
        if edit.outcome == Edit.Outcome.APPLIED and edit.text != cell.text:
            self._next_revision()
            cell.text = edit.text
            cell.version = self.revision
            cell.author_name = author.name
            cell.device = author.device
            cell.save()
        edit.version = cell.version if version is None else version
        edit.save()

    def _time_the_play(self) -> None:
        """Sets the play's length at its first finish, unless someone has said how long it took."""
        play = self.play
        if play.finished_at or play.minutes or not play.started_at:
            return
        switches = self.edits.filter(key=PAUSED, outcome=Edit.Outcome.APPLIED).order_by("pk")
        moments = [
            (play.started_at, ""),
            *switches.values_list("made_at", "text"),
            (timezone.now(), ""),
        ]
        played = timedelta()
        for (start, is_paused), (end, _text) in pairwise(moments):
            if not is_paused:
                played += end - start
        play.minutes = plausible_minutes(played, play.game.minutes)
        play.save(update_fields=["minutes"])

    def _record(self) -> None:
        sides = self._sides()
        cells = self.texts()
        is_counted_here = self.play.rounds == rounds_scored(sides)  # Or else someone has typed it.
        verdict = judge(self.play, sides, self.sheet, cells)
        self.play.record(sides, verdict.decided_by, verdict.reason)
        if is_counted_here and self.play.rounds != (rounds := rounds_scored(sides)):
            self.play.rounds = rounds
            self.play.save(update_fields=["rounds"])
        self.findings = self.calculate(cells).findings
        self.save(update_fields=["findings"])

    def _keep_result_current(self) -> None:
        """A correction counts as it is typed, so that walking away from the pad loses nothing."""
        if self.play.finished_at:
            with suppress(UnreadableSumError):
                self._record()


def _filled_rows(cells: Cells, sides: Sequence[Side]) -> dict[str, list[str]]:
    """Returns the rows in which each side has a score, by side key.

    A tiebreak's count is not a score, and is hidden once the tie is gone.
    """
    filled: dict[str, list[str]] = {side.key: [] for side in sides}
    for key, text in cells.items():
        side, _colon, row = key.partition(":")
        is_score = not row.startswith(("tiebreak.", "joined", "layout"))
        if side in filled and is_score and text.strip():
            filled[side].append(row)
    return filled

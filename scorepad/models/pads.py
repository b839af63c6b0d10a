from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property

from django.db import models, transaction
from django.urls import reverse

from journal.models import Play, Seat, Side, User
from journal.models.fields import new_uid
from scorepad.models.cells import Cell, Edit
from scorepad.results import UnreadableSumError, cells_from_result, judge
from scorepad.rules.cells import WINNERS, CellError, Cells, check_cell
from scorepad.rules.sheets import Sheet, find_sheet


class ScoresWouldBeLostError(ValueError):
    """Names the side whose column is not empty."""


class Pad(models.Model):
    """Where a play is scored and corrected."""

    play = models.OneToOneField(Play, models.CASCADE, related_name="pad")
    # A copy, so that changing a sheet never changes a play that has started.
    sheet_data = models.JSONField()
    revision = models.PositiveIntegerField(default=0)
    is_open = models.BooleanField(default=True)

    def __str__(self) -> str:
        return f"Pad for {self.play}"

    def get_absolute_url(self) -> str:
        return reverse("pad", args=[self.play.uid])

    @classmethod
    @transaction.atomic
    def lay_out(cls, play: Play, cells: Cells) -> "Pad":
        sheet = find_sheet(play.game.name, play.game.bgg_id)
        pad, is_new = cls.objects.get_or_create(
            play=play,
            defaults={
                "sheet_data": sheet.model_dump(mode="json", exclude_defaults=True),
                "is_open": not play.finished_at,
            },
        )
        if is_new:
            Cell.objects.bulk_create(Cell(pad=pad, key=k, text=text) for k, text in cells.items())
        return pad

    @classmethod
    def of(cls, play: Play) -> "Pad":
        """The play's pad. One that never had a pad is given one that holds its result."""
        try:
            return play.pad
        except cls.DoesNotExist:
            return cls.lay_out(play, cells_from_result(play))

    @cached_property
    def sheet(self) -> Sheet:
        return Sheet.model_validate(self.sheet_data)

    def texts(self) -> dict[str, str]:
        return dict(self.cells.values_list("key", "text"))

    @transaction.atomic
    def write(self, *, operation: str, key: str, text: str, base: int, author: User) -> Edit:
        """Write a cell that its sender last saw at version `base`. Safe to repeat."""
        self._lock()
        if earlier := self.edits.filter(operation=operation).first():
            return earlier
        cell = self._cell(key)
        edit = Edit(operation=operation, text=text, author=author, outcome=Edit.Outcome.APPLIED)
        try:
            check_cell(self.sheet, [side.key for side in self.play.sides.all()], key, text)
        except CellError as error:
            edit.outcome, edit.message = Edit.Outcome.REFUSED, str(error)
        else:
            if text != cell.text and not self.is_open:
                edit.outcome = Edit.Outcome.LATE
            elif text != cell.text and base != cell.version:
                edit.outcome = Edit.Outcome.CONFLICT
        self._log(edit, cell)
        if edit.outcome == Edit.Outcome.APPLIED:
            self._keep_result_current()
        return edit

    @transaction.atomic
    def amend(self, texts: Cells, author: User) -> None:
        """Write cells on the server's own authority, whether or not the pad is finished."""
        self._lock()
        for key, text in texts.items():
            edit = Edit(operation=new_uid(), text=text, author=author, outcome=Edit.Outcome.APPLIED)
            self._log(edit, self._cell(key))
        self._keep_result_current()

    @transaction.atomic
    def rearrange(self, teams: Sequence[Sequence[Seat]], win_rule: str, is_coop: bool) -> None:
        self._lock()
        play = self.play
        typed_in = {key.partition(":")[0] for key, text in self.texts().items() if text.strip()}
        names = {side.key: str(side) for side in Side.objects.filter(play=play, key__in=typed_in)}
        play.arrange(teams)
        if lost := names.keys() - play.sides.values_list("key", flat=True):
            raise ScoresWouldBeLostError(
                f"That would lose the scores typed for {names[lost.pop()]}. Clear them first. "
                "Someone who left early can stay on the pad, with their later rounds blank."
            )
        self._advance()
        if is_coop != play.is_coop:
            self.cells.filter(key=WINNERS).update(text="", version=self.revision)
        for record in (play, play.game):  # The game remembers, for its next play.
            record.win_rule, record.is_coop = win_rule, is_coop
            record.save(update_fields=["win_rule", "is_coop"])
        self._keep_result_current()

    @transaction.atomic
    def finish(self) -> None:
        """Write the result to the journal. Raises UnreadableSumError; safe to repeat."""
        self._lock()
        if self.is_open:
            self._record()
            self.is_open = False
            self._advance()

    @transaction.atomic
    def reopen(self) -> None:
        self._lock()
        self.is_open = True
        self._advance()

    def _lock(self) -> None:
        locked = Pad.objects.select_for_update(of=["self"]).select_related("play").get(pk=self.pk)
        self.revision, self.is_open, self.play = locked.revision, locked.is_open, locked.play

    def _advance(self) -> None:
        self.revision += 1
        self.save(update_fields=["revision", "is_open"])

    def _cell(self, key: str) -> Cell:
        return self.cells.filter(key=key).first() or Cell(pad=self, key=key)

    def _log(self, edit: Edit, cell: Cell) -> None:
        edit.pad, edit.key, edit.previous_text = self, cell.key, cell.text
        if edit.outcome == Edit.Outcome.APPLIED and edit.text != cell.text:
            self._advance()
            cell.text, cell.version = edit.text, self.revision
            cell.save()
        edit.version = cell.version
        edit.save()

    def _record(self) -> None:
        sides = list(Side.objects.filter(play=self.play))
        verdict = judge(self.play, sides, self.sheet, self.texts())
        self.play.record(sides, verdict.decided_by, verdict.reason)

    def _keep_result_current(self) -> None:
        """A correction counts as it is typed, so that walking away from the pad loses nothing."""
        if self.play.finished_at:
            with suppress(UnreadableSumError):
                self._record()

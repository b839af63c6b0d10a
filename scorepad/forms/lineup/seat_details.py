"""What a row of a line-up says about its seat, besides who is in it."""

import json
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from journal.language.lists import join_list, split_list
from journal.language.locales import swap_marks
from journal.language.wording import stored_points
from journal.models import Game, Play, Role, Seat, Side
from scorepad.pads.logged_plays import follows_its_scores
from scorepad.rules.sums import SumError, evaluate

SEAT_DETAILS = ("roles", "turn")
RESULT_DETAILS = ("score", "won")
_BLANK = {"roles": "", "turn": None, "score": "", "won": False}
_LONGEST_ROLE = 200

Row = dict[str, Any]  # A row of a line-up holds the values of one `SeatForm`.


class SumField(forms.CharField):
    """A sum that is typed and shown with the reader's decimal mark, and cleaned to English."""

    def to_python(self, value: Any) -> str:
        return swap_marks(super().to_python(value) or "")

    def bound_data(self, data: Any, initial: Any) -> str:
        return swap_marks(data or "")

    def prepare_value(self, value: Any) -> str:
        return swap_marks(value or "")


class DetailsForm(forms.Form):
    roles = forms.CharField(required=False, max_length=1000)
    turn = forms.IntegerField(required=False, min_value=1, max_value=200)
    score = SumField(required=False, max_length=1000)
    won = forms.BooleanField(required=False)
    # It holds the four fields above as JSON, as they were first shown.
    was = forms.CharField(required=False, widget=forms.HiddenInput)


def details_of(seat: Seat) -> Row:
    """A trophy is lit only where it was given by hand, so that one from the scores follows them."""
    side, play = seat.side, seat.side.play
    return {
        "roles": roles_of(seat),
        "turn": seat.turn,
        "score": "" if play.is_coop else score_of(side),
        "won": bool(side.won) and play.has_opponents and not follows_its_scores(play),
    }


def roles_of(seat: Seat) -> str:
    return join_list(role.name for role in seat.roles.all())


def score_of(side: Side) -> str:
    """Returns the sum as it was typed if it still gives the score, or else the score."""
    with suppress(SumError):
        if side.score is not None and evaluate(side.score_text) == side.score:
            return side.score_text
    return side.score_text if side.score is None else stored_points(side.score)


def changes(row: Row, names: Sequence[str]) -> Row:
    """Returns those of these details that differ from what the row first showed."""
    before = _BLANK | _as_shown(row)
    return {name: row[name] for name in names if name in row and row[name] != before[name]}


def problem(row: Row, names: Sequence[str], seat: Seat | None) -> str:
    """Returns what is wrong with the row, or "".

    A clash with another device is noted in the row, so that saving again overrules it.
    """
    changed = changes(row, names)
    who = row["name"] or _("Guest")
    if any(len(name) > _LONGEST_ROLE for name in split_list(changed.get("roles", ""))):
        return _("A name can be %(most)s characters at most.") % {"most": _LONGEST_ROLE}
    try:
        evaluate(changed.get("score", ""))
    except SumError as error:
        return f"{who}: {error}"
    before = _as_shown(row)
    now = details_of(seat) if seat else {}
    for name, mine in changed.items():
        if name in now and now[name] not in (before.get(name, now[name]), mine):
            row["was"] = json.dumps({**before, name: now[name]})
            words = _(
                "Someone changed this for %(name)s meanwhile, to “%(theirs)s”. "
                "Save again to use yours."
            )
            theirs = swap_marks(now[name]) if name == "score" else now[name] or ""
            return words % {"name": who, "theirs": theirs}
    return ""


def apply(row: Row, seat: Seat, game: Game) -> None:
    changed = changes(row, SEAT_DETAILS)
    if "turn" in changed:
        Seat.objects.filter(pk=seat.pk).update(turn=changed["turn"])
    if "roles" in changed:
        seat.roles.set([Role.named(name, game) for name in split_list(changed["roles"])])
    for name in (name for name, value in changed.items() if not value):
        Play.objects.filter(sides__seats=seat).mark_cleared(name)


def _as_shown(row: Row) -> Row:
    with suppress(ValueError, TypeError, RecursionError):
        return dict(json.loads(row.get("was") or "{}"))
    return {}

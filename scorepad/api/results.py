"""Fills in Log a play with the game, the people and the result that a program sent."""

from decimal import Decimal
from typing import Any

from django.http import QueryDict

from journal.access import Visitor
from journal.language.lists import join_list
from journal.models import Game, Group, Play, Role, Seat, Side
from scorepad.api.facts import form_data, refuse_errors
from scorepad.api.inputs import Correction, SeatInput, SideInput
from scorepad.api.names import game_named, label_names, player_named
from scorepad.forms.lineup.rows import row_of, who
from scorepad.forms.lineup.seat_details import Row
from scorepad.forms.log.answers import answers_of
from scorepad.forms.log.form import LoggedPlay
from scorepad.forms.log.outcome import LoggingError
from scorepad.models.pads import ScoresWouldBeLostError
from scorepad.pads.logged_plays import follows_its_scores, has_no_sheet
from scorepad.scoring.results import UnreadableSumError
from scorepad.system.api_errors import ApiError

_OF_A_RESULT = ("sides", "game", "win_rule", "is_coop", "ending")
_SENT_AS = {"other_game": "game", "day": "date", "together": "sides.0.score"}
# A person is asked about these twice, in case their finger slipped.
_SETTLED_DOUBTS = "minus result"


def log(group: Group, sent: Correction, author: Visitor, uid: str) -> Play:
    game = game_named(group, sent.game, "game")
    answers = {"day": sent.date if sent.names("date") else group.night_date()}
    data = _filled_in(sent, game, None, answers, game.win_rule, game.is_coop)
    data["facts-seen"] = ""  # With its facts sent blank, the form guesses no place or expansion.
    return _save(LoggedPlay(data, group), sent, author, uid)


def correct(play: Play, sent: Correction, author: Visitor) -> None:
    named = [field for field in _OF_A_RESULT if sent.names(field)]
    if not named:
        return
    if not has_no_sheet(play):
        raise ApiError(named[0], "This play has a score sheet. Correct its result on its pad.")
    _refuse_a_doubtful_winner(play, sent)
    game = game_named(play.group, sent.game, "game") if sent.names("game") else play.game
    data = _filled_in(sent, game, play, answers_of(play), play.win_rule, play.is_coop)
    _save(LoggedPlay(data, play.group, play), sent, author)


def _refuse_a_doubtful_winner(play: Play, sent: Correction) -> None:
    """The page shows the old scores and trophies beside a change. A program must restate them."""
    if sent.names("is_coop") and sent.is_coop != play.is_coop and not sent.sides:
        raise ApiError("sides", "Give the sides too, since co-op changes what a win is.")
    for index, side in enumerate(sent.sides):
        if not (side.names("score") or play.is_unscored):
            raise ApiError(f"sides.{index}.score", "This play has scores. Give one, or null.")
    says_who_won = sent.ending or any(side.names("won") for side in sent.sides)
    if sent.sides and _was_decided_by_hand(play) and not says_who_won:
        raise ApiError("sides", "The scores did not decide this play. Say which sides “won”.")


def _was_decided_by_hand(play: Play) -> bool:
    """A tiebreak counts, as does a loss for everyone. A draw stays one until `ending` is named."""
    if answers_of(play)["ending"]:
        return False
    return not follows_its_scores(play) or {side.won for side in play.sides.all()} == {False}


def _filled_in(
    sent: Correction,
    game: Game,
    play: Play | None,
    answers: dict[str, Any],
    win_rule: str,
    is_coop: bool,
) -> QueryDict:
    """The last three arguments say what the form holds wherever the program says nothing."""
    is_coop = sent.is_coop if sent.names("is_coop") else is_coop
    answers = answers | {"game": game.uid if game.pk else game.name, "settled": _SETTLED_DOUBTS}
    if sent.names("ending"):
        answers["ending"] = sent.ending
    if sent.sides:
        if is_coop and len(sent.sides) > 1:
            words = "A co-op play has one side. Put everyone on it, or set “is_coop” to false."
            raise ApiError("sides", words)
        rows = _rows(game.group, sent.sides, play, is_coop)
        has_teams = any(len(side.seats) > 1 for side in sent.sides)
        answers |= _table_answers(sent.sides, play, is_coop)
    else:
        seats = play.seats() if play else []
        rows = [row_of(seat, _team_of(seat), is_seated=True) for seat in seats]
        has_teams = bool(play and play.has_teams)
    values = {
        "win_rule": sent.win_rule if sent.names("win_rule") else win_rule,
        "sides": "coop" if is_coop else "teams" if has_teams else "alone",
        "form-TOTAL_FORMS": len(rows),
        "form-INITIAL_FORMS": 0,
    }
    values |= {f"log-{name}": value for name, value in answers.items()}
    for index, row in enumerate(rows):
        values |= {f"form-{index}-{name}": value for name, value in row.items()}
    return form_data(values)


def _table_answers(sides: list[SideInput], play: Play | None, is_coop: bool) -> dict[str, str]:
    """The form asks apart for a co-op's score, and for whether the only side won."""
    was = answers_of(play)["together"] if play else ""
    stored = next(iter(play.sides.all()), None) if play and play.is_coop else None
    together = _score_text(sides[0].score, stored, was) if is_coop else ""
    verdicts = {True: "won", False: "lost", None: ""}
    return {"together": together, "verdict": verdicts[sides[0].won] if len(sides) == 1 else ""}


def _rows(group: Group, sides: list[SideInput], play: Play | None, is_coop: bool) -> list[Row]:
    """Returns a ticked row for each seat that was sent, and an unticked one for any other."""
    unclaimed = play.seats() if play else []
    rows: list[Row] = []
    for index, side in enumerate(sides):
        for position, sent in enumerate(side.seats):
            field = f"sides.{index}.seats.{position}"
            new = _seat(group, sent, field)
            if new.player and any(row["player"] == new.player.uid for row in rows):
                raise ApiError(f"{field}.player", f"{new.player} has two seats.")
            if seat := next((each for each in unclaimed if who(each) == who(new)), None):
                unclaimed.remove(seat)
            row = row_of(seat or new, _team_of(seat) if seat else 0, is_seated=bool(seat))
            stored = seat.side if seat and row["score"] else None
            row["team"] = index + 1
            row["score"] = "" if is_coop else _score_text(side.score, stored, row.get("score", ""))
            row["won"] = bool(side.won) and len(sides) > 1
            if sent.names("roles"):
                row["roles"] = join_list(label_names(Role, group, sent.roles, f"{field}.roles"))
            if sent.names("turn"):
                row["turn"] = sent.turn
            rows.append(row)
    gone = [row_of(seat, _team_of(seat), is_seated=True) | {"playing": False} for seat in unclaimed]
    return rows + gone


def _seat(group: Group, sent: SeatInput, field: str) -> Seat:
    if (sent.player is None) == (sent.guest is None):
        raise ApiError(field, "A seat has either a “player” or a “guest”.")
    if sent.player:
        return Seat(player=player_named(group, sent.player, f"{field}.player"))
    return Seat(guest_name=" ".join((sent.guest or "").split()))


def _team_of(seat: Seat) -> int:
    return seat.side.position + 1 if seat.side.play.has_teams else 1


def _score_text(score: Decimal | None, stored: Side | None, shown: str) -> str:
    """A score that has not changed keeps the sum that it was typed as."""
    if stored and stored.score == score:
        return shown
    return "" if score is None else f"{score:f}"


def _save(logged: LoggedPlay, sent: Correction, author: Visitor, uid: str = "") -> Play:
    refuse_errors(logged.form, _SENT_AS)
    if not logged.is_ready():
        words = logged.lineup.error or "These are too many people, or their roles are too long."
        raise ApiError("sides", words)
    try:
        (play,) = logged.save(author, uid)
    except LoggingError as error:
        if error.doubts:
            raise ApiError("win_rule", "These rules leave no room for the scores.") from error
        raise ApiError("ending" if logged.form["ending"].data else "sides", str(error)) from error
    except (ScoresWouldBeLostError, UnreadableSumError) as error:
        raise ApiError("sides", str(error)) from error
    if sent.sides:
        _refuse_another_result(logged, sent.sides)
    return play


def _refuse_another_result(logged: LoggedPlay, sides: list[SideInput]) -> None:
    """What is stored must be what was sent. The error takes the whole transaction back."""
    seats = {row["team"] - 1: seat for seat, row in logged.lineup.placed}
    for index, sent in enumerate(sides):
        stored = Side.objects.get(seats=seats[index])
        if stored.score != sent.score:
            words = "The play's pad does not take this score. Correct it there."
            raise ApiError(f"sides.{index}.score", words)
        if sent.won is False and stored.won is None and not logged.form["ending"].data:
            words = "Say which side won, or the “ending”. A play with no result has null here."
            raise ApiError(f"sides.{index}.won", words)
        if sent.won is not None and sent.won != bool(stored.won):
            words = "The scores or the ending say otherwise. Say which side won, or the “ending”."
            raise ApiError(f"sides.{index}.won", words)

"""Takes in a play that a phone brings home. However often it is sent, it is written once."""

import datetime
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from typing import Any

from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from journal.language.folding import match_key
from journal.language.wording import stored_points
from journal.models import Campaign, Group, Label, Night, Place, Play, Role, Scenario, Seat
from journal.models.base import restore_needs
from journal.models.plays import NOT_YET_IMPORTED
from journal.plays.times import put_in_order
from scorepad.arboretum.reports import report_on
from scorepad.away import erased_plays
from scorepad.away.duplicates import Twins
from scorepad.away.names import Names, second_uid
from scorepad.models import Origin, Pad
from scorepad.pads.starting import save_played_game
from scorepad.scoring.results import UnreadableSumError
from scorepad.transfer.formats.away_plays import AwayPlay, Named

_Answer = dict[str, Any]


@transaction.atomic
def arrive(
    group: Group, away: AwayPlay, answers: Mapping[str, str], brought: Collection[str]
) -> _Answer:
    """Returns the play in the journal, or else a question or a problem, with nothing written.

    `answers` has, by the phone's id for a person, game or play, "new" or the id of the one that it
    is. `brought` lists the plays that this phone has brought before.
    """
    group.lock()
    plays = group.plays.with_results()
    names = Names(group, answers)
    answer = answers.get(away.id, "")
    same = plays.kept().filter(uid=answer).first()  # Someone has said that it is this play.
    imported = _imported_copy(group, away)
    other_uid = second_uid(group, away.id)

    # An imported copy may have the phone's id, without the phone having sent the play.
    if sent := plays.filter(uid__in=[other_uid] if imported else [other_uid, away.id]).first():
        return _arrived(same if same and sent.deleted_at else sent)
    if not imported and erased_plays.includes(group, away.id, other_uid):
        problem = _("It reached the journal, and was erased there. Delete it on this phone.")
        return _arrived(same) if same else {"problem": problem}
    if imported and imported.deleted_at == NOT_YET_IMPORTED:
        return {"problem": _("An import is under way. This play is sent once that is done.")}
    if imported and _says_the_same(imported, away, names):
        return _arrived(_add_notes(imported, away.notes))
    if away.date > group.night_date() + datetime.timedelta(days=1):
        return {"problem": _("Its date is in the future. Correct it on this phone.")}
    if question := names.question(away):
        return {"question": question}

    twins = Twins(group, away, names)
    if not same and answer != "new":
        twin = imported if imported and not imported.deleted_at else twins.likeliest(brought)
        if twin:
            facts = {"game": twin.game.name, "date": str(twin.night.date), **_result(twin)}
            return {"question": {"about": "play", "id": away.id, "same": twin.uid, **facts}}

    uid = other_uid if Play.objects.filter(uid=away.id).exists() else away.id
    if not same:
        write_play(uid, away, names)
        return _arrived(plays.get(uid=uid))
    implied = {key: to for key, to in twins.implied_answers(same).items() if key not in answers}
    write_play(uid, away, Names(group, {**answers, **implied}))
    # With a copy in Deleted, a wrong answer can be undone, and the phone's file adds no double.
    copy = plays.get(uid=uid)
    copy.discard()
    twins.fill_blanks(same, copy)
    return _arrived(plays.get(pk=same.pk)) | {"implied": implied}


def _imported_copy(group: Group, away: AwayPlay) -> Play | None:
    """Returns the play that an import of the phone's saved file made of it."""
    origins = Origin.objects.filter(source__group=group, kind=Origin.Kind.PLAY, key=away.id)
    return group.plays.with_results().filter(uid__in=origins.values("uid")).first()


def _says_the_same(saved: Play, away: AwayPlay, names: Names) -> bool:
    """The phone may have corrected it since its file was saved."""
    if not (saved.finished_at and not saved.deleted_at and hasattr(saved, "pad")):
        return False

    def keys_today(kind: type[Label], labels: Iterable[Named | None]) -> frozenset[str]:
        return frozenset(match_key(names.label_name(kind, label)) for label in labels if label)

    seated = {
        (side.key, _key_of(seat), _keys(seat.roles.all()))
        for side in saved.sides.all()
        for seat in side.seats.all()
    }
    sent = {
        (side.key, match_key(names.current_name(seat)), keys_today(Role, seat.roles))
        for side in away.sides
        for seat in side.seats
    }
    expansions = {names.game(named).pk for named in away.expansions} - {saved.game_id}
    return (
        saved.night.date == away.date
        and saved.game == names.game(away.game)
        and (saved.win_rule, saved.is_coop) == (away.win_rule, away.is_coop)
        and saved.pad.texts() == away.cells
        and seated == sent
        and _keys([saved.place]) == keys_today(Place, [away.place])
        and _keys([saved.campaign]) == keys_today(Campaign, [away.campaign])
        and _keys(saved.scenarios.all()) == keys_today(Scenario, away.scenarios)
        and {game.pk for game in saved.expansions.all()} == expansions
    )


def _key_of(seat: Seat) -> str:
    """What an unnamed guest is called depends on the reader, so it is left out."""
    return match_key(seat.player.name if seat.player else seat.guest_name)


def _keys(labels: Iterable[Label | None]) -> frozenset[str]:
    return frozenset(match_key(label.name) for label in labels if label)


def _add_notes(play: Play, notes: str) -> Play:
    if notes not in play.notes:
        play.notes = "\n".join(filter(None, [play.notes, notes]))
        play.save(update_fields=["notes"])
    return play


def write_play(uid: str, away: AwayPlay, names: Names) -> None:
    game = names.game(away.game)
    save_played_game(game, away.win_rule, away.is_coop)
    night = Night.on(game.group, away.date)
    play = game.group.plays.create(
        uid=uid,
        game=game,
        night=night,
        position=night.next_position(),
        win_rule=away.win_rule,
        is_coop=away.is_coop,
        started_at=None,
        minutes=away.minutes(game.minutes),
        notes=away.notes,
        place=names.label(Place, away.place, game) if away.place else None,
        campaign=names.label(Campaign, away.campaign, game) if away.campaign else None,
    )
    play.scenarios.set([names.label(Scenario, scenario, game) for scenario in away.scenarios])
    # A pad would follow these, so they come first: the phone's cells say which rows counted.
    play.expansions.set(names.expansions(away, game))
    restore_needs(Play.objects.filter(pk=play.pk))
    teams = names.teams(away)
    play.arrange(teams)
    for side, team in zip(away.sides, teams, strict=True):
        play.sides.filter(pk=team[0].side_id).update(key=side.key)
        for theirs, seat in zip(side.seats, team, strict=True):
            seat.roles.set([names.label(Role, role, game) for role in theirs.roles])
    times = {"started_at": away.started_at}
    with suppress(UnreadableSumError):  # It then waits in the journal, as a game under way.
        Pad.lay_out(play, away.rules, away.cells).finish()
        times["finished_at"] = min(away.finished_at or timezone.now(), timezone.now())
    Play.objects.filter(pk=play.pk).update(**times)
    game.group.revise_each(put_in_order(night.pk, [play.uid]))


def _arrived(play: Play) -> _Answer:
    has_cards = hasattr(play, "pad") and play.pad.sheet.calculator == "arboretum"
    return {
        "play": {
            "uid": play.uid,
            "url": reverse("play" if play.finished_at else "pad", args=[play.uid]),
            "isFinished": bool(play.finished_at),
            "cardsDiffer": has_cards and report_on(play.pad).is_overruled,
            **_result(play),
        }
    }


def _result(play: Play) -> dict[str, Any]:
    return {
        "sides": [
            {
                "name": str(side),
                "score": "" if side.score is None else stored_points(side.score),
                "won": bool(side.won),
            }
            for side in play.sides.all()
        ]
    }

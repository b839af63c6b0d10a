"""The file in which a phone saves the plays that wait on it."""

import io
import re
from dataclasses import replace
from zipfile import ZipFile

from django.utils import timezone, translation
from pydantic import Base64Bytes, ValidationError

from journal._sentences import Sentence
from journal.models import Play, Side
from scorepad.results import UnreadableSumError, judge
from scorepad.transfer._away_plays import AwayPlay, Named, first_problem
from scorepad.transfer.readers.loose_json import parse
from scorepad.transfer.reading import Reading, TransferError
from scorepad.transfer.records import (
    GameRecord,
    PadRecord,
    PhotoRecord,
    PlayerRecord,
    PlayRecord,
    SeatRecord,
    SideRecord,
)

MARK = re.compile(r'"tallynight_away"\s*:')


class _Photo(Named):
    content: Base64Bytes


class _SavedPlay(AwayPlay):
    photos: list[_Photo] = []


def read(text: str) -> Reading:
    file = parse(text)
    if file.get("tallynight_away") != 1 or not isinstance(file.get("plays"), list):
        raise TransferError(Sentence("This file is damaged, or from a newer Tallynight."))
    with translation.override(None):  # What the rules say of these plays is stored.
        return _reading_of(file["plays"])


def _reading_of(saved: list[object]) -> Reading:
    reading, plays = Reading(kind=Sentence("Plays from a phone")), []
    for number, fields in enumerate(saved, 1):
        try:
            plays.append(_SavedPlay.model_validate(fields))
        except ValidationError as error:
            which = Sentence("Play %(number)s", number=str(number))
            why = Sentence("it cannot be read (%(problem)s)", problem=first_problem(error))
            reading.left_out.append((which, why))
    log = reading.log
    people = {person.id: person.name for play in plays for person in play.people}
    log.players = [PlayerRecord(id=key, name=name) for key, name in people.items()]
    games = {play.game.id: play.game.name for play in plays}
    log.games = [GameRecord(id=key, name=name) for key, name in games.items()]
    log.plays = [_record(play) for play in plays]
    by_id = {photo.id: (play, photo) for play in plays for photo in play.photos}
    with ZipFile(contents := io.BytesIO(), "w") as photos:
        for key, (play, photo) in by_id.items():
            photos.writestr(key, photo.content)
            moment = play.finished_at or timezone.now()
            log.photos.append(PhotoRecord(id=key, file=key, play=play.id, added_at=moment))
    reading.photo_files = ZipFile(contents)
    reading._unchecked_photos = {key: photo.name for key, (_play, photo) in by_id.items()}
    return reading


def _record(play: AwayPlay) -> PlayRecord:
    unfinished = PlayRecord(
        id=play.id,
        game=play.game.id,
        date=play.date,
        win_rule=play.win_rule,
        is_coop=play.is_coop,
        started_at=play.started_at,
        decided_by="",
        notes=play.notes,
        place=play.place.name if play.place else "",
        pad=PadRecord(sheet=play.sheet, cells=play.cells, is_open=True),
        sides=[
            SideRecord(
                key=side.key,
                seats=[
                    SeatRecord(
                        player=seat.player.id if seat.player else None,
                        guest_name=seat.guest_name,
                        roles=tuple(role.name for role in seat.roles),
                    )
                    for seat in side.seats
                ],
            )
            for side in play.sides
        ],
    )
    if not play.finished_at:
        return unfinished
    sides = [Side(key=side.key) for side in play.sides]
    try:
        rules = Play(win_rule=play.win_rule, is_coop=play.is_coop)
        verdict = judge(rules, sides, play.rules, play.cells)
    except UnreadableSumError:  # Its pad says what is wanted.
        return unfinished
    for record, side in zip(unfinished.sides, sides, strict=True):
        for name in ("score", "score_text", "breakdown", "rank", "won"):
            setattr(record, name, getattr(side, name))
    return replace(
        unfinished,
        finished_at=play.finished_at,
        minutes=play.minutes(play.rules.minutes),
        decided_by=verdict.decided_by,
        reason=verdict.reason,
        pad=PadRecord(sheet=play.sheet, cells=play.cells),
    )

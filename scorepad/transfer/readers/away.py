"""The file in which a phone saves the plays that wait on it.

It is mostly photos, and can be far larger than the server's memory. So they are moved to a
temporary zip as the file is read, and only the rest is parsed.
"""

import base64
import binascii
import re
import tempfile
import weakref
from collections import defaultdict
from typing import IO, Annotated
from zipfile import ZipFile

from django.utils import timezone, translation
from pydantic import Field, ValidationError

from journal.images import preparing
from journal.language.sentences import Sentence
from scorepad.transfer.builders.values import tidy
from scorepad.transfer.formats.away_plays import AwayPlay, Named, as_record
from scorepad.transfer.formats.decoding import decode
from scorepad.transfer.formats.reading import (
    JOURNAL_CHOICES,
    Options,
    Question,
    Reading,
    TransferError,
)
from scorepad.transfer.formats.records import GameRecord, PhotoRecord, PlayerRecord
from scorepad.transfer.formats.refusals import first_problem
from scorepad.transfer.readers.loose_json import parse

MARK = re.compile(r'"tallynight_away"\s*:')
MOST_BYTES = 15_000_000  # This leaves out its photos, and is several thousand plays.
_CHUNK = 1_000_000
_PHOTO_STARTS = re.compile(rb'[{,]\s{0,80}"content"\s?:\s?"')
_LONGEST_START = 100
_LONGEST_JOURNAL_NAME = 100


class _Photo(Named):
    content: str  # By the time it is parsed, this is its name in the zip.


class _SavedPlay(AwayPlay):
    journal: Annotated[str, Field(pattern="^[0-9a-z]{0,32}$")] = ""
    photos: list[_Photo] = []


def read(file: IO[bytes], options: Options) -> Reading:
    contents = tempfile.TemporaryFile()  # noqa: SIM115 (it is closed when the zip is dropped)
    try:
        with ZipFile(contents, "w") as photos:
            fields = parse(decode(bytes(_without_photos(file, photos)), options.encoding))
        if fields.get("tallynight_away") != 1 or not isinstance(fields.get("plays"), list):
            raise TransferError(Sentence("This file is damaged, or from a newer Tallynight."))
    except BaseException:
        contents.close()
        raise
    photos = ZipFile(contents)
    weakref.finalize(photos, contents.close)
    reading = Reading(kind=Sentence("Plays from a phone"), is_from_a_phone=True, photo_files=photos)
    with translation.override(None):  # What the rules say of these plays is stored.
        plays = _readable_plays(fields["plays"], reading)
        reading.journals = _journals(plays, fields.get("journals"))
        _add_plays(_without_those_left(plays, options, reading), reading)
    reading.ask(_questions(plays, options, reading.journals))
    return reading


def _without_photos(file: IO[bytes], photos: ZipFile) -> bytearray:
    """Returns the JSON, in which each photo's content has become its name in `photos`."""
    text, searched = bytearray(), 0
    while chunk := file.read(_CHUNK):
        text += chunk
        while start := _PHOTO_STARTS.search(text, searched):
            name = str(len(photos.filelist))
            photos.writestr(name, _take_photo(text, start.end(), file))
            text[start.end() : start.end()] = name.encode()
            searched = start.end()
        searched = max(searched, len(text) - _LONGEST_START)
        if len(text) > MOST_BYTES:
            words = Sentence(
                "without its photos, it holds more than %(most)s MB of plays.",
                most=MOST_BYTES // 1_000_000,
            )
            raise TransferError(words)
    return text


def _take_photo(text: bytearray, start: int, file: IO[bytes]) -> bytes:
    """Takes the string that begins at `start` out of `text`, and reads on to its end if need be."""
    searched = start
    while (end := text.find(b'"', searched)) < 0:
        searched = len(text)
        if (searched - start) * 3 // 4 > preparing.MOST_BYTES:
            most = preparing.MOST_BYTES // 1_000_000
            raise TransferError(Sentence("a photo in it is larger than %(most)s MB.", most=most))
        if not (chunk := file.read(_CHUNK)):
            raise TransferError(Sentence("its JSON is cut short."))
        text += chunk
    encoded = text[start:end]
    del text[start:end]
    try:
        return base64.b64decode(encoded)
    except binascii.Error:
        return b""  # It is then named and left out, like any photo that cannot be read.


def _readable_plays(saved: list[object], reading: Reading) -> list[_SavedPlay]:
    plays = []
    for number, fields in enumerate(saved, 1):
        try:
            plays.append(_SavedPlay.model_validate(fields))
        except ValidationError as error:
            which = Sentence("Play %(number)s", number=str(number))
            why = Sentence("it cannot be read (%(problem)s)", problem=first_problem(error))
            reading.left_out.append((which, why))
    return plays


def _journals(plays: list[_SavedPlay], given: object) -> dict[str, str]:
    """A name only helps to word a question, so a damaged one is passed over."""
    pairs = given.items() if isinstance(given, dict) else ()
    names = {uid: tidy(name) for uid, name in pairs if isinstance(name, str)}
    uids = (play.journal for play in plays if play.journal)
    return {uid: names.get(uid, "")[:_LONGEST_JOURNAL_NAME] for uid in uids}


def _without_those_left(
    plays: list[_SavedPlay], options: Options, reading: Reading
) -> list[_SavedPlay]:
    kept = []
    for play in plays:
        if options.other_journals.get(play.journal) == "leave":
            why = Sentence("it was scored for another journal")
            reading.left_out.append((f"{play.game.name}, {play.date}", why))
        else:
            kept.append(play)
    return kept


def _questions(plays: list[_SavedPlay], options: Options, names: dict[str, str]) -> list[Question]:
    """Asks about each other journal by itself, since one may be this one before it was rebuilt."""
    if not options.journal:
        return []
    by_journal = defaultdict(list)
    for play in plays:
        if play.journal not in ("", options.journal) and play.journal not in options.other_journals:
            by_journal[play.journal].append(play)
    return [
        Question("other_journals", _whose(theirs, names[uid]), JOURNAL_CHOICES, about=uid)
        for uid, theirs in by_journal.items()
    ]


def _whose(plays: list[_SavedPlay], journal: str) -> Sentence:
    if journal:
        return Sentence(
            "%(count)s play was scored for another journal, “%(journal)s”. Does it belong here?",
            "%(count)s plays were scored for another journal, “%(journal)s”. Do they belong here?",
            count=len(plays),
            journal=journal,
        )
    return Sentence(
        "%(count)s play was scored for another journal: %(game)s, on %(date)s. "
        "Does it belong here?",
        "%(count)s plays were scored for another journal, such as %(game)s on %(date)s. "
        "Do they belong here?",
        count=len(plays),
        game=plays[0].game.name,
        date=plays[0].date,
    )


def _add_plays(plays: list[_SavedPlay], reading: Reading) -> None:
    log = reading.log
    people = {person.id: person.name for play in plays for person in play.people}
    log.players = [PlayerRecord(id=key, name=name) for key, name in people.items()]
    games = {game.id: game.name for play in plays for game in (play.game, *play.expansions)}
    log.games = [GameRecord(id=key, name=name) for key, name in games.items()]
    log.plays = [as_record(play) for play in plays]
    by_id = {photo.id: (play, photo) for play in plays for photo in play.photos}
    for key, (play, photo) in by_id.items():
        moment = play.finished_at or timezone.now()
        log.photos.append(PhotoRecord(id=key, file=photo.content, play=play.id, added_at=moment))
    reading.label_ids = {
        play.id: {(kind, label.name): label.id for kind, label in play.labels} for play in plays
    }
    reading.phone_photo_names = {key: photo.name for key, (_play, photo) in by_id.items()}

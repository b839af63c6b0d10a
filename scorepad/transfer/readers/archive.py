"""Reads and checks an archive of one whole journal, in any format that was ever written."""

import datetime
from collections import Counter
from collections.abc import Container, Iterable, Iterator
from itertools import chain
from typing import Any
from zipfile import ZipFile

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from pydantic import ValidationError

from journal.images import preparing
from journal.language.sentences import Sentence
from journal.models.old_challenge_names import was_automatic
from journal.plays.rounds import rounds_scored
from scorepad.rules.calculators import check_calculator, check_edit
from scorepad.rules.cells import WINNERS, CellError
from scorepad.rules.sheets import SheetError, check_sheet
from scorepad.scoring.older_pads import cells_to_add, with_zeros
from scorepad.transfer.formats.archive import JOURNAL, json_adapter
from scorepad.transfer.formats.bgstats import scenarios_in
from scorepad.transfer.formats.filters import filter_for, is_readable
from scorepad.transfer.formats.format_1 import upgrade
from scorepad.transfer.formats.phrases import labelled
from scorepad.transfer.formats.reading import Reading, TransferError
from scorepad.transfer.formats.records import Log, PhotoRecord, PlayRecord
from scorepad.transfer.formats.refusals import first_problem
from scorepad.transfer.readers import loose_json

_NO_NIGHT = gettext_noop("no night has the id “%(id)s”")
_NO_PLAYER = gettext_noop("no player has the id “%(id)s”")
_NO_GAME = gettext_noop("no game has the id “%(id)s”")
_NO_PLAY = gettext_noop("no play has the id “%(id)s”")


def read(contents: ZipFile) -> Reading:
    text = contents.read(JOURNAL)
    loose_json.check_size(text)
    try:
        journal = json_adapter().validate_json(text)
    except ValidationError as error:
        problems = error.errors(include_input=False, include_url=False)
        if any(p["loc"] == ("format",) and p["type"] != "missing" for p in problems):
            words = Sentence("this archive is from a newer Tallynight. Upgrade first.")
        else:
            detail = first_problem(error)
            words = Sentence("%(file)s is damaged (%(problem)s).", file=JOURNAL, problem=detail)
        raise TransferError(words) from None
    _name_deleted_nights(journal)
    _drop_automatic_names(journal)
    _move_lists_into_filters(journal)
    _split_scenarios(journal)
    if journal.format == 1:
        upgrade(journal)
    try:
        problem = next(_problems(journal, contents), None)
    except (SheetError, CellError) as error:
        problem = str(error)
    if problem:
        raise TransferError(labelled(JOURNAL, problem))
    if journal.format < 3:
        for play in journal.plays:
            _upgrade_pad(play)
    return Reading(kind=Sentence("Tallynight archive"), log=journal, photo_files=contents)


def _upgrade_pad(play: PlayRecord) -> None:
    """Brings a pad of format 1 or 2 to cells and rows with the same totals, and counts rounds."""
    if not play.pad:
        return
    play.pad.cells |= cells_to_add(play.pad.cells)
    if play.finished_at and any(side.breakdown for side in play.sides):
        stored: dict[str, Any] = {side.key: side.breakdown for side in play.sides if side.key}
        stored |= with_zeros(check_sheet(play.pad.sheet, ""), play.pad.cells, stored)
        for side in play.sides:
            side.breakdown = stored.get(side.key or "", side.breakdown)
    play.rounds = rounds_scored(play.sides)


def _name_deleted_nights(log: Log) -> None:
    """Gives every deleted night an id. One with none is alone on its date, which serves."""
    dates = {night.date for night in log.nights if night.deleted_at and not night.id}
    for night in log.nights:
        night.id = (night.id or str(night.date)) if night.deleted_at else None
    contents: list[tuple[PlayRecord | PhotoRecord, datetime.date | None]] = [
        *((play, play.date) for play in log.plays),
        *((photo, photo.night) for photo in log.photos),
    ]
    for record, date in contents:
        if not (date and record.deleted_at):
            record.deleted_night = None
        elif date in dates:
            record.deleted_night = record.deleted_night or str(date)


def _drop_automatic_names(log: Log) -> None:
    """Clears names that follow from a challenge's rule. Older archives do not mark them."""
    for challenge in log.challenges:
        if challenge.is_named_by_rule is None:
            challenge.is_named_by_rule = was_automatic(challenge.name, challenge.kind)
        if challenge.is_named_by_rule:
            challenge.name = ""


def _move_lists_into_filters(log: Log) -> None:
    """Before there were filters, a goal had a list of games, and a challenge had a player."""
    for challenge in log.challenges:
        challenge.filter += filter_for(challenge.player, challenge.games)
        challenge.player, challenge.games = None, ()
    for season in log.seasons:
        season.filter += filter_for(None, season.games)
        season.games = ()


def _split_scenarios(log: Log) -> None:
    """A play used to have one scenario, whose name held all of its variants in BG Stats."""
    for play in log.plays:
        play.scenarios = play.scenarios or tuple(scenarios_in(play.scenario))
        play.scenario = ""


def _problems(log: Log, contents: ZipFile) -> Iterator[str]:
    """Yields what the types cannot rule out: repeated ids, unknown ids and missing files."""
    for records in (log.players, log.games, log.plays, log.photos, log.sheets):
        yield from _repeated(record.id for record in records)
    yield from _repeated(night.id or str(night.date) for night in log.nights)
    deleted_nights = {night.id for night in log.nights if night.id}
    for records in (log.plays, log.photos):
        yield from _unknown(_NO_NIGHT, (record.deleted_night for record in records), deleted_nights)
    players, games = {player.id for player in log.players}, {game.id for game in log.games}
    for night in log.nights:
        yield from _unknown(
            _NO_PLAYER, [*night.watchers, *(r.player for r in night.replies)], players
        )
        yield from _unknown(_NO_GAME, chain(night.ballot, *(r.votes for r in night.replies)), games)
    yield from _unknown(_NO_PLAYER, log.shelf_owners(), players)
    for shelved in (log.copies, log.ratings):
        yield from _unknown(_NO_GAME, (record.game for record in shelved), games)
    for condition in log.conditions():
        yield from _unknown(_NO_GAME, [condition.game], games)
        if not is_readable(condition):  # Without it, the filter would choose more plays.
            yield Sentence(
                "a filter has a condition “%(name)s” that cannot be read", name=condition.name
            )
    for challenge in log.challenges:
        yield from _unknown(_NO_GAME, challenge.final_shelf, games)
    for own in log.sheets:
        source = _("sheet %(id)s") % {"id": own.id}
        check_calculator(check_sheet({**own.sheet, "key": "own"}, source), source)
    for play in log.plays:
        yield from _unknown(_NO_GAME, [play.game, *play.expansions], games)
        yield from _unknown(_NO_PLAYER, play.player_ids, players)
        yield from _repeated(side.key for side in play.sides if side.key)
        if not all(side.seats for side in play.sides):
            yield Sentence("play %(id)s has a side with no seats", id=play.id)
        _check_pad(play)
    yield from _unknown(_NO_PLAY, (photo.play for photo in log.photos), {p.id for p in log.plays})
    yield from _unknown(_NO_GAME, (photo.game for photo in log.photos), games)
    sizes = {entry.filename: entry.file_size for entry in contents.infolist()}
    for photo in log.photos:
        yield from _photo_problems(photo, sizes.get(photo.file))


def _check_pad(play: PlayRecord) -> None:
    if not play.pad:
        return
    source = _("the pad of play %(id)s") % {"id": play.id}
    sheet = check_sheet(play.pad.sheet, source)
    check_calculator(sheet, source)
    sides = [side.key for side in play.sides if side.key]
    for key, text in play.pad.cells.items():
        # A pad keeps the cells and picks of someone who has left it, and ignores them.
        if key != WINNERS and key.partition(":")[0] in ("pad", *sides):
            try:
                check_edit(sheet, sides, key, text)
            except CellError as error:
                raise CellError(labelled(source, labelled(key, str(error)))) from error


def _photo_problems(photo: PhotoRecord, size: int | None) -> Iterator[str]:
    if sum(map(bool, [photo.night, photo.play, photo.game])) != 1:
        yield Sentence("photo %(id)s must belong to one night, play or game", id=photo.id)
    if size is None:
        yield Sentence("the zip has no file %(file)s", file=photo.file)
    elif size > preparing.MOST_BYTES:
        most = preparing.MOST_BYTES // 1_000_000
        yield Sentence("%(file)s is larger than %(most)s MB", file=photo.file, most=most)


def _repeated(ids: Iterable[object]) -> Iterator[str]:
    repeated = (key for key, uses in Counter(ids).items() if uses > 1)
    return (Sentence("“%(id)s” is used twice", id=key) for key in repeated)


def _unknown(message: str, ids: Iterable[str | None], known: Container[str]) -> Iterator[str]:
    return (Sentence(message, id=key) for key in ids if key and key not in known)

"""Carries out a plan, wholly or not at all."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import replace
from typing import Any

from django.db import DatabaseError, transaction
from django.db.models import Max
from django.utils import timezone

from journal.language.sentences import Sentence
from journal.models import Game, Photo, Place, Play, Player, Side
from journal.models.plays import NOT_YET_IMPORTED
from journal.plays.times import put_in_order
from scorepad.models import Import, Origin, OwnSheet
from scorepad.models.reports import as_stored
from scorepad.system import bulk
from scorepad.transfer.formats.reading import TransferError
from scorepad.transfer.planning.matching import Match, match_places
from scorepad.transfer.planning.plan import Plan, latest_bulk_revision
from scorepad.transfer.planning.shelves import ShelfChanges
from scorepad.transfer.writing import shelf_rows
from scorepad.transfer.writing.busy_imports import finish_busy_import, finish_killed_imports
from scorepad.transfer.writing.correcting import add_scores, apply_corrections
from scorepad.transfer.writing.filling import fill
from scorepad.transfer.writing.ids import add_label, uids_for
from scorepad.transfer.writing.night_rows import NightIds, insert_nights
from scorepad.transfer.writing.ordering import out_of_order
from scorepad.transfer.writing.origins import NewOrigin, create_with_origins, note_origins
from scorepad.transfer.writing.photo_files import store_photos
from scorepad.transfer.writing.play_rows import Placed, insert_plays
from scorepad.transfer.writing.progress import Advance
from scorepad.transfer.writing.transactions import Steps, one_import_at_a_time

_Kind = Origin.Kind
_ONE_TRANSACTION = 500  # The most new plays, or the like amount of work, to write in one go.


def carry_out(plan: Plan, source: Import, advance: Advance) -> None:
    """Writes the plan, and saves `source` as its record. Raises TransferError."""
    photos: dict[str, Photo] = {}
    with one_import_at_a_time():
        finish_killed_imports()
        try:
            # Photos are slow, and need no lock: until the commit, nothing refers to their files.
            store_photos(plan, photos, advance)
            with transaction.atomic() if fits_one_transaction(plan) else nullcontext():
                Writer(plan, source).write(photos, advance)
        except BaseException:
            source.finished_at, source.is_busy = None, False
            for photo in photos.values():
                photo.remove_files()
            with suppress(DatabaseError):  # The next import, or the next start, clears up then.
                finish_killed_imports()
            raise
        finish_busy_import(source)
    transaction.on_commit(bulk.analyse, robust=True)


def fits_one_transaction(plan: Plan) -> bool:
    """Filling a play in takes about as long as adding ten, or as 40 games, copies or ratings."""
    shelved = sum(len(log.copies) + len(log.ratings) for log in plan.logs) + len(plan.matches.games)
    filled = len(plan.fillings) + len(plan.new_scores)
    return len(plan.plays) + 10 * filled + shelved // 4 <= _ONE_TRANSACTION


class Writer:
    """Writes a plan in steps, each of which is a short transaction."""

    def __init__(self, plan: Plan, source: Import) -> None:
        self._plan, self._source, self._group = plan, source, plan.group
        self._steps = Steps()
        # These say what the ids in the files have become, and grow as the records are saved.
        self._play_uids = dict(plan.known_plays)
        self._player_ids: dict[str, int] = {}
        self._game_ids: dict[str, int] = {}
        self._night_ids: NightIds = {}

    def write(self, photos: Mapping[str, Photo], advance: Advance) -> None:
        """The plays are hidden, and it can all be taken back, until `finished_at` is saved."""
        source = self._source
        with self._step():
            source.is_busy = True
            source.save()
            self._player_ids = self._save_matches(Player, _Kind.PLAYER, self._plan.matches.players)
            self._game_ids = self._save_matches(Game, _Kind.GAME, self._plan.matches.games)
        self._night_ids = self._save_nights()
        self._save_plays(advance)
        self._fill_in(advance)
        # The origins of an import that changes nothing would only hold up the undoing of another.
        if self._plan.report.changes_anything:
            self._save_shelves()
        with self._step():
            apply_corrections(source, self._plan.corrections, self._game_ids, self._player_ids)
            add_scores(source, self._plan.new_scores, self._play_uids, self._game_ids)
            self._save_twins()
            self._save_photos(photos)
            self._save_sheets()
            self._keep_players_apart()
            source.finished_at = timezone.now()
            source.report = as_stored(self._plan.report)
            source.save()
            self._group.revise()

    @contextmanager
    def _step(self) -> Iterator[None]:
        with self._steps.step():
            self._group.lock()
            if latest_bulk_revision(self._group) != self._plan.bulk_revision:
                words = Sentence("The journal changed meanwhile. Nothing was added: try again.")
                raise TransferError(words)
            yield

    def _save_matches(
        self, model: type[Player | Game], kind: _Kind, matches: Mapping[str, Match[Any, Any]]
    ) -> dict[str, int]:
        """Saves the new ones, and returns every match's primary key by its id in the files."""
        new = {id(match.target): key for key, match in matches.items() if match.is_new}
        uids = uids_for(model, new.values())
        for key, uid in uids.items():
            matches[key].target.uid = uid
        model._base_manager.bulk_create([matches[key].target for key in uids])
        origins = [
            NewOrigin(key, match.target.uid if match.target else "", is_new=key in uids)
            for match in matches.values()
            for key in (match.record.id, *match.record.aliases)
        ]
        note_origins(self._source, kind, origins)
        return {key: match.target.pk for key, match in matches.items() if match.target}

    def _save_nights(self) -> NightIds:
        plan = self._plan
        ids: NightIds = {}
        for batch in self._steps.batches([*plan.nights.values(), *plan.deleted_nights.values()]):
            with self._step():
                # Tonight's may have begun since the plan was made.
                nights = self._group.nights.kept().filter(date__in=[night.date for night in batch])
                begun = set(nights.values_list("date", flat=True))
                new = [night for night in batch if night.id or night.date not in begun]
                ids |= insert_nights(self._source, new, self._player_ids, self._game_ids)
        kept = self._group.nights.kept().values_list("date", "pk")
        return dict([*kept, *plan.known_nights.items(), *ids.items()])

    def _save_plays(self, advance: Advance) -> None:
        positions = dict(
            self._group.plays.order_by().values_list("night").annotate(Max("position"))
        )
        played_on = set(positions)
        for batch in self._steps.batches(self._plan.plays):
            uids = uids_for(Play, [play.id for play in batch])
            placed = []
            for play in batch:
                night = self._night_ids[play.deleted_night or play.date]
                game = self._game_ids[play.game]
                positions[night] = positions.get(night, 0) + 1
                hidden = replace(play, deleted_at=play.deleted_at or NOT_YET_IMPORTED)
                placed.append(Placed(hidden, uids[play.id], game, night, positions[night]))
            origins = [
                NewOrigin(key, uids[play.id], is_new=True)
                for play in batch
                for key in (play.id, *play.aliases)
            ]
            with self._step():
                self._add_labels(placed)
                insert_plays(self._group, placed, self._player_ids, self._game_ids)
                note_origins(self._source, _Kind.PLAY, origins)
            self._play_uids |= uids
            advance(len(batch))
        waiting = out_of_order(self._plan, self._night_ids, self._play_uids, played_on)
        for nights in self._steps.batches(waiting, 15):
            with self._step():
                for night in nights:
                    put_in_order(night, waiting[night])

    def _add_labels(self, plays: Sequence[Placed]) -> None:
        for play in plays:
            for (kind, name), uid in self._plan.label_ids.get(play.record.id, {}).items():
                add_label(kind, name, uid, group_id=self._group.pk, game_id=play.game_id)

    def _fill_in(self, advance: Advance) -> None:
        players = self._plan.all_matches.players
        player_ids = {key: match.target.pk for key, match in players.items() if match.target}
        player_ids |= dict(self._group.players.values_list("uid", "pk"))
        fillings = [f._replace(uid=self._play_uids[f.uid]) for f in self._plan.fillings]
        for batch in self._steps.batches(fillings, 15):
            with self._step():
                fill(self._source, batch, self._game_ids, player_ids)
            advance(len(batch))

    def _save_shelves(self) -> None:
        """The changes are worked out again, since new games and players now have primary keys."""
        with self._step():  # An archive's place may be in no play, and so not be here yet.
            for record, place in match_places(self._group, self._plan.logs):
                if not place:
                    Place.named_within(record.name, group_id=self._group.pk)
        play_uids = self._play_uids | self._twins()
        changes = ShelfChanges(self._group, self._plan.logs, self._plan.matches, play_uids)
        for entries in self._steps.batches(changes.entries):
            with self._step():
                shelf_rows.save(self._source, entries)

    def _twins(self) -> dict[str, str]:
        """Returns the uid of each play that a file logs a second time, by its id in that file."""
        return {
            difference.record.id: self._play_uids[difference.twin.id]
            for difference in self._plan.differences
            if difference.is_second_log
        }

    def _save_twins(self) -> None:
        """Revives plays that an undo had deleted, and notes the ids of second logs."""
        plan = self._plan
        for uid in plan.revived.values():
            self._group.plays.get(uid=uid).restore()
        twins = self._twins()
        origins = [NewOrigin(key, uid, is_new=True) for key, uid in plan.revived.items()]
        origins += [NewOrigin(key, uid, is_new=False) for key, uid in twins.items()]
        note_origins(self._source, _Kind.PLAY, origins)
        self._play_uids |= twins

    def _save_photos(self, photos: Mapping[str, Photo]) -> None:
        plan = self._plan
        for record in (new.record for new in plan.photos):
            photo = photos[record.id]
            photo.caption, photo.added_at = record.caption, record.added_at
            photo.deleted_at, photo.is_fetched = record.deleted_at, record.is_fetched
            photo.night_id = (
                self._night_ids[record.deleted_night or record.night] if record.night else None
            )
            photo.game_id = self._game_ids[record.game] if record.game else None
            if record.play:
                photo.play = self._group.plays.get(uid=self._play_uids[record.play])
                photo.side = Side.objects.filter(play=photo.play, key=record.side or "").first()
        create_with_origins(self._source, _Kind.PHOTO, Photo, photos)
        for night in [*plan.nights.values(), *plan.deleted_nights.values()]:
            if cover := photos.get(night.cover or ""):
                pk = self._night_ids[night.id or night.date]
                self._group.nights.filter(pk=pk, cover=None).update(cover=cover)
        for game in plan.matches.games.values():
            if cover := photos.get(game.record.cover or ""):
                self._group.games.filter(pk=game.target.pk, cover=None).update(cover=cover)

    def _save_sheets(self) -> None:
        uids = uids_for(OwnSheet, [record.id for record in self._plan.sheets])
        sheets = {
            record.id: OwnSheet(
                group=self._group,
                uid=uids[record.id],
                name=record.sheet["name"],
                data=record.sheet,
                game_id=self._game_ids.get(record.game or ""),
                deleted_at=record.deleted_at,
            )
            for record in self._plan.sheets
        }
        create_with_origins(self._source, _Kind.SHEET, OwnSheet, sheets)

    def _keep_players_apart(self) -> None:
        """Restores which players someone has said are different people."""
        for match in self._plan.matches.players.values():
            if match.target:
                keys = match.record.distinct_from
                others = {self._player_ids[key] for key in keys if key in self._player_ids}
                if others := others - {match.target.pk}:
                    match.target.distinct_from.add(*others)

"""Decides what an import will do. It saves nothing, so a plan is also the preview."""

import datetime
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from journal.models import Group
from scorepad.models import Origin
from scorepad.models.reports import Report
from scorepad.transfer.formats.phrases import labelled
from scorepad.transfer.formats.reading import LabelIds, Reading
from scorepad.transfer.formats.records import Log, NightRecord, PlayRecord, SheetRecord
from scorepad.transfer.planning.filling import Filling
from scorepad.transfer.planning.inferring import infer_rules, seat_everyone_once
from scorepad.transfer.planning.known_plays.differences import Difference
from scorepad.transfer.planning.labels import follow_labels
from scorepad.transfer.planning.matching import Matches, match_games, match_players
from scorepad.transfer.planning.nights import plan_nights
from scorepad.transfer.planning.photos import NewPhoto, plan_photos
from scorepad.transfer.planning.plays import PlannedPlays, plan_plays
from scorepad.transfer.planning.sheets import plan_sheets
from scorepad.transfer.planning.shelves import ShelfChanges


@dataclass(frozen=True, kw_only=True)
class Plan:
    """What `make_plan` decided. The writer carries it out, and the preview shows it."""

    group: Group
    bulk_revision: int | None  # The plan is out of date once the journal has a later one.
    logs: list[Log]
    matches: Matches  # The people and games that the import will save.
    all_matches: Matches  # Everyone and every game in the files.

    plays: list[PlayRecord]  # The plays to add.
    ordered_by_time: set[str]  # The ids of the plays whose file has no order but their times.
    label_ids: dict[str, LabelIds]  # By the play's id.
    known_plays: dict[str, str]  # The uids of the journal's plays, by any id that a file uses.
    revived: dict[str, str]  # The uids of plays to bring back from Deleted, by id in the files.
    differences: list[Difference]
    corrections: list[Difference]  # The differences in which the file's version is taken.
    fillings: list[Filling]
    new_scores: list[Difference]

    nights: dict[datetime.date, NightRecord]
    deleted_nights: dict[str, NightRecord]
    known_nights: dict[str, int]
    photos: list[NewPhoto]
    sheets: list[SheetRecord]
    report: Report

    @property
    def size(self) -> int:
        """The number of steps that a progress bar counts."""
        return len(self.plays) + len(self.fillings) + len(self.photos)


def make_plan(
    group: Group,
    readings: Sequence[Reading],
    player_names: Mapping[str, str] | None = None,
    game_names: Mapping[str, str] | None = None,
    choices: Mapping[str, str] | None = None,
) -> Plan:
    """Compares the readings with the journal. It completes their plays' records in place.

    `player_names` and `game_names` say who or what an id in the files is, where someone has
    overruled the match. `Difference.choose` explains `choices`.
    """
    bulk_revision = latest_bulk_revision(group)
    logs = [reading.log for reading in readings]
    all_matches = Matches(
        match_players(group, logs, player_names or {}), match_games(group, logs, game_names or {})
    )
    every_play = [play for log in logs for play in log.plays]
    made_guests = seat_everyone_once(every_play, all_matches.players)
    infer_rules(group, every_play, all_matches.games)
    for reading in readings:
        follow_labels(group, reading)

    plays = plan_plays(group, readings, all_matches, choices or {})
    photos = plan_photos(group, readings)
    nights = plan_nights(group, readings, plays.incoming, photos)
    sheets = plan_sheets(group, logs, all_matches.games)

    _count_uses(all_matches, plays, made_guests)
    matches = _matches_in_use(all_matches, readings)
    shelves = ShelfChanges(group, logs, matches, plays.known)

    report = Report(
        plays=len(plays.new) + len(plays.revived),
        nights=len(nights.new) + len(nights.deleted),
        players=len({id(match.target) for match in matches.players.values() if match.is_new}),
        games=len({id(match.target) for match in matches.games.values() if match.is_new}),
        photos=len(photos),
        sheets=len(sheets.new),
        copies=shelves.count_new(Origin.Kind.COPY),
        ratings=shelves.count_new(Origin.Kind.RATING),
        challenges=shelves.count_new(Origin.Kind.CHALLENGE),
        seasons=shelves.count_new(Origin.Kind.SEASON),
        views=shelves.count_new(Origin.Kind.VIEW),
        updated=shelves.count_updated(),
        corrected_challenges=shelves.count_corrected(),
        already_here=plays.already_here,
        corrected=len(plays.corrections),
        filled=plays.count_filled(),
        gone=_games_and_dates(group, plays.gone),
        left_out=[*_left_out_by_readers(readings), *plays.left_out],
        remarks=[
            *_remarks_of_readers(readings),
            *plays.remarks,
            *nights.remarks,
            *sheets.remarks,
            *shelves.remarks(),
        ],
        owner_ids=[reading.owner_id for reading in readings if reading.owner_id],
    )
    return Plan(
        group=group,
        bulk_revision=bulk_revision,
        logs=logs,
        matches=matches,
        all_matches=all_matches,
        plays=plays.new,
        ordered_by_time={play.id for each in readings if each.has_times for play in each.log.plays},
        label_ids={key: ids for each in readings for key, ids in each.label_ids.items()},
        known_plays=plays.known,
        revived=plays.revived,
        differences=plays.differences,
        corrections=plays.corrections,
        fillings=plays.fillings,
        new_scores=plays.new_scores,
        nights=nights.new,
        deleted_nights=nights.deleted,
        known_nights=nights.known,
        photos=photos,
        sheets=sheets.new,
        report=report,
    )


def latest_bulk_revision(group: Group) -> int | None:
    """Returns the id of the last change to more than one play, such as an import or a merge."""
    return group.revisions.filter(play=None).order_by("pk").values_list("pk", flat=True).last()


def _count_uses(
    matches: Matches, plays: PlannedPlays, made_guests: Mapping[str, list[str]]
) -> None:
    """Notes on each match how many of the plays that will be written need it."""
    for play in plays.incoming:
        matches.games[play.game].plays += 1
        for key in [*play.player_ids, *made_guests.get(play.id, [])]:
            match = matches.players[key]
            match.plays += 1
            match.since = min(match.since or play.date, play.date)
    filled = [filling.record for filling in plays.fillings]
    scored = [difference.record for difference in plays.new_scores]
    for play in [*plays.incoming, *filled, *scored]:
        for key in play.expansions:
            matches.games[key].plays += 1


def _matches_in_use(matches: Matches, readings: Sequence[Reading]) -> Matches:
    """Only an archive or a shelf brings people and games that are in none of the new plays."""
    # Someone who is here already may gain tags from a file that adds no play of theirs.
    listed_players: set[str | None] = {
        key for key, each in matches.players.items() if each.record.tags and not each.is_new
    }
    listed_games: set[str] = set()
    for reading in readings:
        is_whole_journal = reading.photo_files and not reading.is_from_a_phone
        listed_players |= reading.log.shelf_owners()
        if is_whole_journal:
            listed_players.update(player.id for player in reading.log.players)
        if is_whole_journal or reading.lists_games:
            listed_games.update(game.id for game in reading.log.games)
    return Matches(
        {key: each for key, each in matches.players.items() if each.plays or key in listed_players},
        {key: each for key, each in matches.games.items() if each.plays or key in listed_games},
    )


def _games_and_dates(group: Group, plays: Sequence[PlayRecord]) -> list[tuple[str, str]]:
    names = dict(group.games.values_list("uid", "name")) if plays else {}
    return [(names[play.game], str(play.date)) for play in plays]


def _remarks_of_readers(readings: Sequence[Reading]) -> Iterable[str]:
    for reading in readings:
        for remark in reading.remarks:
            yield labelled(reading.name, remark) if len(readings) > 1 else remark


def _left_out_by_readers(readings: Sequence[Reading]) -> Iterable[tuple[str, str]]:
    for reading in readings:
        for which, why in reading.left_out:
            yield (labelled(reading.name, which) if len(readings) > 1 else which), why

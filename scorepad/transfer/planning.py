"""Decides what an import will add. It saves nothing, so it is also the preview."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from zipfile import ZipFile

from journal.models import Group, Night
from scorepad.models import Origin
from scorepad.transfer.matching import match_games, match_players
from scorepad.transfer.reading import Reading
from scorepad.transfer.records import NightRecord, PhotoRecord, PlayRecord, SeatRecord
from scorepad.transfer.reports import Report
from scorepad.transfer.settling import settle_new_game, settle_play

_OF_A_SPREADSHEET = "sheet:"


def last_upheaval(group: Group) -> int | None:
    """Changes with every import, merge or the like, any of which makes a plan out of date."""
    return group.revisions.filter(play=None).order_by("pk").values_list("pk", flat=True).last()


class Plan:
    """`players` and `games` are matches, by id in the files. The other lists hold what is new."""

    def __init__(
        self,
        group: Group,
        readings: Sequence[Reading],
        player_names: Mapping[str, str] | None = None,
        game_names: Mapping[str, str] | None = None,
    ) -> None:
        self.group, self.made_after = group, last_upheaval(group)
        logs = [reading.log for reading in readings]
        self.players = match_players(group, logs, player_names or {})
        self.games = match_games(group, logs, game_names or {})
        self.report = Report()
        self.known_plays = self._known(Origin.Kind.PLAY)
        self.plays: list[PlayRecord] = []
        self.photos: list[tuple[PhotoRecord, ZipFile]] = []
        self.nights: dict[datetime.date, NightRecord] = {}
        self._seen: set[str] = set()
        self._night_dates = set(group.nights.kept().values_list("date", flat=True))
        self.deleted_nights: dict[str, NightRecord] = {}  # By id, since they may share a date.
        self.known_nights = self._known_nights()
        for reading in readings:
            self._take(reading, f"{reading.name}: " if len(readings) > 1 else "")
        known_sheets = self._known(Origin.Kind.SHEET)
        sheets = {own.id: own for log in logs for own in log.sheets if own.id not in known_sheets}
        self.sheets = list(sheets.values())
        self._settle()
        self._drop_unused(readings)
        self._count()

    def _known(self, kind: Origin.Kind) -> dict[str, str]:
        """The uid of each that the journal has, deleted or not, by any id that a file may use."""
        own = getattr(self.group, "ownsheets" if kind == Origin.Kind.SHEET else f"{kind}s")
        uids = {uid: uid for uid in own.values_list("uid", flat=True)}
        return uids | Origin.uids(self.group, kind)

    def _known_nights(self) -> dict[str, int]:
        """By their ids, here or in earlier files, and by their dates."""
        nights = Night._base_manager.filter(group=self.group).values_list(
            "uid", "date", "pk", "merged_into"
        )
        known = {key: into or pk for uid, date, pk, into in nights for key in (uid, str(date))}
        origins = Origin.uids(self.group, Origin.Kind.NIGHT)
        return known | {key: known[uid] for key, uid in origins.items() if uid in known}

    def _take(self, reading: Reading, prefix: str) -> None:
        report = self.report
        report.remarks += [prefix + remark for remark in reading.remarks]
        report.left_out += [(prefix + which, why) for which, why in reading.left_out]
        plays = list(self._new_plays(reading.log.plays, prefix))
        self.plays += plays
        dates = {play.date for play in plays if not play.deleted_night}
        for night in reading.log.nights:
            if night.id and night.id not in self.known_nights:
                self.deleted_nights[night.id] = night
        if reading.photo_files:
            known_photos = self._known(Origin.Kind.PHOTO)
            for photo in reading.log.photos:
                if photo.id not in known_photos and photo.id not in self._seen:
                    self._seen.add(photo.id)
                    self.photos.append((photo, reading.photo_files))
                    dates |= {photo.night} if photo.night and not photo.deleted_night else set()
        self._take_nights(reading, plays, dates)

    def _new_plays(self, plays: list[PlayRecord], prefix: str) -> Iterator[PlayRecord]:
        edited = self._edited_rows(plays)
        for play in plays:
            why = ""
            if uid := next(filter(None, map(self.known_plays.get, (play.id, *play.aliases))), None):
                self.known_plays[play.id] = uid
                self.report.already_here += 1
            elif play.id in self._seen:
                why = "it is listed twice, and was taken once"
            elif edited[_occasion(play.id)] > 0:
                edited[_occasion(play.id)] -= 1
                why = "it has changed since it was imported, and the journal’s copy stays"
            else:
                self._seen.add(play.id)
                yield play
            if why:
                which = f"{prefix}{self.games[play.game].record.name}, {play.date}"
                self.report.left_out.append((which, why))

    def _edited_rows(self, plays: list[PlayRecord]) -> Counter[str]:
        """A spreadsheet's plays have no ids, so an edited one looks new, and its old self gone.

        This counts those gone, by occasion, if the file is a later copy of one imported before.
        """
        earlier = {key for key in self.known_plays if key.startswith(_OF_A_SPREADSHEET)}
        gone = earlier.difference(play.id for play in plays)
        occasions = Counter(map(_occasion, gone))
        is_reread = len(plays) > 1 and all(_occasion(play.id) in occasions for play in plays)
        return occasions if len(gone) < len(earlier) or is_reread else Counter()

    def _take_nights(
        self, reading: Reading, plays: list[PlayRecord], dates: set[datetime.date]
    ) -> None:
        described = {night.date: night for night in reading.log.nights if not night.id}
        if reading.photo_files:  # An archive also has nights on which nothing was played.
            in_use = {play.date for play in reading.log.plays if not play.deleted_night}
            known = self.known_nights.keys() | Origin.uids(self.group, Origin.Kind.NIGHT)
            quiet = {date for date in described.keys() - in_use if str(date) not in known}
            dates |= quiet - self._night_dates
        places = dict(self.group.nights.kept().values_list("date", "place"))
        for date in sorted(dates):
            night = described.get(date) or NightRecord(date=date)
            if date not in self._night_dates:
                self._night_dates.add(date)
                self.nights[date], places[date] = night, night.place
            elif night.title or night.notes or night.watchers:
                self.report.remarks.append(
                    f"The night of {date} was here already, and keeps its own title and notes."
                )
        for play in (play for play in plays if not play.deleted_night):
            place = described[play.date].place if play.date in described else ""
            here = self.nights[play.date].place if play.date in self.nights else places[play.date]
            if place and place != here:
                play.notes = f"{play.notes}\nPlace: {place}".strip()

    def _settle(self) -> None:
        by_game = defaultdict(list)
        for play in self.plays:
            self.games[play.game].plays += 1
            by_game[id(self.games[play.game].target)].append(play)
            self._seat_everyone_once(play)
        for match in self.games.values():
            plays = by_game.pop(id(match.target), [])
            if match.is_new and (plays or match.record.win_rule):
                settle_new_game(match.target, match.record, plays)
            for play in plays:
                settle_play(play, match.target)

    def _seat_everyone_once(self, play: PlayRecord) -> None:
        """A person who is already in the play, or who is not to be a player, sits as a guest."""
        seated = {id(None)}
        for side in play.sides:
            for index, seat in enumerate(side.seats):
                if seat.player:
                    match = self.players[seat.player]
                    match.plays += 1
                    match.since = min(match.since or play.date, play.date)
                    if id(match.target) in seated:
                        side.seats[index] = SeatRecord(guest_name=match.record.name)
                    seated.add(id(match.target))

    def _drop_unused(self, readings: Sequence[Reading]) -> None:
        """Only an archive brings people and games that are in none of the new plays."""
        logs = [reading.log for reading in readings if reading.photo_files]
        players = {record.id for log in logs for record in log.players}
        games = {record.id for log in logs for record in log.games}
        self.players = {key: m for key, m in self.players.items() if m.plays or key in players}
        self.games = {key: m for key, m in self.games.items() if m.plays or key in games}

    def _count(self) -> None:
        report = self.report
        report.plays, report.nights = len(self.plays), len(self.nights) + len(self.deleted_nights)
        report.photos, report.sheets = len(self.photos), len(self.sheets)
        report.players = len({id(m.target) for m in self.players.values() if m.is_new})
        report.games = len({id(m.target) for m in self.games.values() if m.is_new})


def _occasion(play_id: str) -> str:
    return play_id.split(":")[1] if play_id.startswith(_OF_A_SPREADSHEET) else ""

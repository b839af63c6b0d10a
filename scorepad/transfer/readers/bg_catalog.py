"""Reads the JSON backup of BG Catalog, which is also called BGG Catalog."""

from collections import Counter, defaultdict
from functools import partial

from journal.language.folding import match_key
from scorepad.transfer.builders.dates import moment
from scorepad.transfer.builders.plays import MOST_REPEATS, Entry, LogBuilder, which_play
from scorepad.transfer.builders.shelves import ShelfBuilder, Ticks, shelf_facts
from scorepad.transfer.builders.values import read_number, tidy, whole_number
from scorepad.transfer.formats.phrases import NO_DATE
from scorepad.transfer.formats.reading import Options, Reading, UnusablePlayError
from scorepad.transfer.formats.records import SeatRecord
from scorepad.transfer.readers.loose_json import Fields, flag, records_by_id, records_in
from scorepad.transfer.spreadsheets.cells.headers import role_named

_OF_A_PLAY, _OF_A_SEAT = "1", "2"


def read(export: Fields, options: Options) -> Reading:
    return _Reader(export, options).read()


class _Reader:
    def __init__(self, export: Fields, options: Options) -> None:
        self._plays = records_by_id(export.get("plays"))
        self._games = records_by_id(export.get("games"))
        self._players = records_by_id(export.get("players"))
        self._places = records_by_id(export.get("locations"))
        self._fields = records_by_id(export.get("customFields"))
        # Seats and the values of custom fields are listed by the id of their play.
        self._seats = defaultdict(list)
        self._values = defaultdict(list)
        for seat in records_by_id(export["playersPlays"]).values():
            self._seats[tidy(seat.get("playId"))].append(seat)
        for value in records_in(export.get("customData")):
            self._values[tidy(value.get("entityId"))].append(value)
        self._by_bgg_id = {tidy(game.get("bggId")): game for game in self._games.values()}
        self._namesakes = Counter(match_key(tidy(p.get("name"))) for p in self._players.values())
        self._builder = LogBuilder("BG Catalog", options)
        self._options = options

    def read(self) -> Reading:
        for key in sorted(self._plays, key=self._date_and_number):
            play = self._plays[key]
            game = self._games.get(tidy(play.get("gameId")), {})
            with self._builder.leaving_out_if_unusable(
                partial(which_play, key, game.get("name"), play.get("playDate"))
            ):
                self._add(key, play, game)
        return self._with_shelf()

    def _date_and_number(self, key: str) -> tuple[str, int]:
        return tidy(self._plays[key].get("playDate")), whole_number(key, 10**9) or 0

    def _with_shelf(self) -> Reading:
        me = next((key for key, player in self._players.items() if flag(player.get("me"))), None)
        shelf = ShelfBuilder(self._builder, self._options, None if me is None else self._seat(me))
        for game in self._games.values():
            if not tidy(game.get("name")):
                continue
            game_id = self._game(game)
            shelf.rate(game_id, game.get("myRating"))
            boxes = ("own", "wishlist", "wanttobuy", "prevowned")
            shelf.ticked_copies(game_id, Ticks(*(flag(game.get(key)) for key in boxes)))
        return shelf.close()

    def _add(self, key: str, play: Fields, game: Fields) -> None:
        if not (date := tidy(play.get("playDate"))):
            raise UnusablePlayError(NO_DATE)
        is_coop = flag(game.get("cooperative"))
        details, roles = self._custom_values(key, tidy(game.get("id")))
        expansions = [
            self._by_bgg_id.get(number.strip(), {})
            for number in filter(None, tidy(play.get("expansionBggIds")).split(","))
        ]
        by_role = defaultdict(list)
        for name, value in details:
            if value:
                role = role_named(name)
                by_role[role if role in ("scenario", "campaign") else "other"].append((name, value))
        seats = sorted(self._seats[key], key=lambda seat: whole_number(seat.get("seatOrder")) or 0)
        entries = [self._entry(seat, roles, is_coop) for seat in seats]
        for repeat in range(whole_number(play.get("quantity"), MOST_REPEATS) or 1):
            self._builder.add(
                # Every phone numbers its plays from 1, so the number alone is no id.
                id=f"bgcatalog:{key[:20]}:{date[:30]}:{repeat}",
                game=self._game(game),
                when=moment(date, "ymd"),
                entries=[] if repeat else entries,
                is_coop=is_coop,
                in_stats=not (flag(play.get("noInStats")) or flag(play.get("incomplete"))),
                minutes=play.get("length"),
                place=tidy(self._places.get(tidy(play.get("locationId")), {}).get("name")),
                notes=str(play.get("notes") or ""),
                details=by_role["other"],
                scenarios=[value for _, value in by_role["scenario"]],
                campaign=" · ".join(value for _, value in by_role["campaign"]),
                expansions=[self._game(each) for each in expansions if tidy(each.get("name"))],
            )

    def _game(self, game: Fields) -> str:
        name, bgg_id = tidy(game.get("name")), whole_number(game.get("bggId"), 10**9)
        return self._builder.game(
            name,
            f"name:{match_key(name)}:{bgg_id or ''}"[:300],
            bgg_id=bgg_id,
            min_players=whole_number(game.get("minPlayers")),
            max_players=whole_number(game.get("maxPlayers")),
            minutes=whole_number(game.get("maxPlayTime")),
            is_coop=flag(game.get("cooperative")),
            **self._builder.credits(game.get("yearPublished"), game.get("designers")),
            **shelf_facts(
                flag(game.get("expansion")), game.get("urlImage") or game.get("urlThumb")
            ),
        )

    def _custom_values(
        self, play: str, game: str
    ) -> tuple[list[tuple[str, str]], dict[str, list[str]]]:
        """Returns the play's values with their fields' names, and its seats' values by id."""
        details, roles = [], defaultdict(list)
        for value in self._values[play]:
            field = self._fields.get(tidy(value.get("fieldId")), {})
            games = [*filter(None, tidy(field.get("selectedGames")).split(","))]
            if games and game not in games:
                continue  # The value stayed behind when the field was taken off the game.
            if tidy(field.get("entity")) == _OF_A_PLAY:
                details.append((tidy(field.get("name")), tidy(value.get("value"))))
            elif tidy(field.get("entity")) == _OF_A_SEAT:
                roles[tidy(value.get("playerId"))].append(tidy(value.get("value")))
        return details, roles

    def _seat(self, key: str) -> SeatRecord:
        player = self._players.get(key, {})
        name = "" if flag(player.get("isAnonymous")) else tidy(player.get("name"))
        own_id = (
            f"name:{match_key(name)[:100]}:{key[:20]}"
            if self._namesakes[match_key(name)] > 1
            else ""
        )
        return self._builder.seat(name, own_id, is_bot=flag(player.get("isAutoma")))

    def _entry(self, seat: Fields, roles: dict[str, list[str]], is_coop: bool) -> Entry:
        score = tidy(seat.get("score")).removesuffix(".0")
        return Entry(
            seat=self._seat(tidy(seat.get("playerId"))),
            score_text=score,
            score=read_number(score),
            won=flag(seat.get("winner")),
            team=tidy(seat.get("team")) or ("all" if is_coop else ""),
            roles=roles.get(tidy(seat.get("id")), []),
            turn=1 if flag(seat.get("startPlayer")) else None,
        )

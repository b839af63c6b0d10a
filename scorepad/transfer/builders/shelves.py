"""Turns games, copies and ratings as other programs list them into records."""

import datetime
import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar

from journal.language.folding import match_key
from journal.language.sentences import Sentence
from journal.models import Copy
from journal.models.nights import EARLIEST_DATE
from journal.models.shelves import LONGEST_NOTE
from journal.shelf.prices import NumberError, read_currency, read_price, read_rating
from scorepad.transfer.builders.dates import moment
from scorepad.transfer.builders.plays import LogBuilder
from scorepad.transfer.builders.values import tidy
from scorepad.transfer.formats.reading import Options, Reading, TransferError, UnusablePlayError
from scorepad.transfer.formats.records import MOST_GAMES, CopyRecord, RatingRecord, SeatRecord

_Value = TypeVar("_Value")
_BEFORE_A_SUBTITLE = re.compile(r" ?:| [-–—] ")
_LONGEST_ADDRESS = 500
_LAST_YEAR = 2999
_NOT_PRICES = Sentence("These prices were left out")
_NOT_CURRENCIES = Sentence("These currencies were left out")
_NOT_DATES = Sentence("These dates were left out")
_NOT_RATINGS = Sentence("These are not ratings from 1 to 10")
_ON_NO_SHELF = Sentence("These comments and editions were left out, as their games are on no shelf")


def check_game_count(games: int) -> None:
    if games > MOST_GAMES:
        raise TransferError(Sentence("It lists more than %(most)s games.", most=MOST_GAMES))


def shelf_facts(is_expansion: bool, address: object) -> dict[str, Any]:
    """Returns the facts of a game that only a shelf has, as arguments for `LogBuilder.game`."""
    url = re.sub("^(http:)?//", "https://", tidy(address))  # Older files have http addresses.
    return {
        "is_expansion": is_expansion,
        "cover_url": url if len(url) <= _LONGEST_ADDRESS else "",
    }


class Ticks(NamedTuple):
    """The boxes that other programs have for a copy, of which several can be ticked."""

    owned: bool
    wished: bool
    wants_to_buy: bool
    had: bool

    def statuses(self) -> list[Copy.Status]:
        """Owning a game overrules the rest, since a wish that has come true is seldom unticked."""
        if self.owned:
            return [Copy.Status.OWNED]
        ticked = {Copy.Status.WISHED: self.wished or self.wants_to_buy, Copy.Status.HAD: self.had}
        return [status for status, is_ticked in ticked.items() if is_ticked]


class ShelfBuilder:
    """Adds copies and ratings to a `LogBuilder`'s log. Unless told, they are its owner's."""

    def __init__(self, builder: LogBuilder, options: Options, me: SeatRecord | None = None) -> None:
        """`me` is whoever the file says that it belongs to."""
        self._builder, self._log = builder, builder.reading.log
        self.date_order = "ymd"
        self._private_comments = 0
        builder.reading.owner_id = me.player if me else None
        if options.owner or not (me and me.player):
            me = builder.seat(options.owner or options.importer or "Me")
        self.owner_id = str(me.player)
        builder.reading.lists_games = True

    def ticked_copies(
        self,
        game: str,
        ticks: Ticks,
        *,
        edition: object = "",
        comments: Sequence[object] = (),
        private_comment: object = "",
        **purchase: Any,
    ) -> None:
        """Adds the owner's copy for each status that is ticked. Its comments become its note.

        A private comment is only counted, since every member can read a note, and a report too.
        """
        texts = dict.fromkeys(filter(None, map(tidy, comments)))
        note = " · ".join(texts)
        self._private_comments += tidy(private_comment) not in ("", *texts)
        if not (statuses := ticks.statuses()):
            for text in filter(None, (tidy(edition), note)):
                self._builder.add_example(_ON_NO_SHELF, text)
        for status in statuses:
            to_buy = ticks.wants_to_buy and status == Copy.Status.WISHED
            self.copy(game, status, edition=edition, note=note, wants_to_buy=to_buy, **purchase)

    def copy(
        self,
        game: str,
        status: Copy.Status,
        player: str | None = None,
        *,
        price: object = "",
        currency: object = "",
        acquired: object = "",
        edition: object = "",
        note: object = "",
        wants_to_buy: bool = False,
    ) -> None:
        paid = self._read_or_remark(read_price, price, _NOT_PRICES)
        amount, beside = paid or (None, "")
        code = self._read_or_remark(read_currency, currency, _NOT_CURRENCIES) or beside
        record = CopyRecord(
            game=game,
            player=player or self.owner_id,
            status=status,
            price=amount,
            currency="" if amount is None else code,
            acquired_on=self._read_or_remark(self._day, acquired, _NOT_DATES),
            edition=self._builder.fit(tidy(edition), 200),
            note=self._builder.fit(tidy(note), LONGEST_NOTE),
            wants_to_buy=wants_to_buy,
        )
        self._log.copies.append(record)

    def rate(self, game: str, text: object, player: str | None = None) -> None:
        if value := self._read_or_remark(read_rating, text, _NOT_RATINGS):
            record = RatingRecord(game=game, player=player or self.owner_id, value=value)
            self._log.ratings.append(record)

    def close(self) -> Reading:
        reading = self._builder.close()
        if self.owner_id in self._log.shelf_owners():
            names = {player.id: player.name for player in self._log.players}
            reading.assumed_owner = names.get(self.owner_id, "")
        if self._private_comments:
            words = Sentence(
                "%(count)s private comment was left out, as every member could read it here.",
                "%(count)s private comments were left out, as every member could read them here.",
                count=self._private_comments,
            )
            reading.remarks.append(words)
        self._find_bases()
        return reading

    def _read_or_remark(
        self, read: Callable[[str], _Value], value: object, words: str
    ) -> _Value | None:
        text = tidy(value)
        try:
            return read(text) if text else None
        except (NumberError, UnusablePlayError):
            self._builder.add_example(words, text)
            return None

    def _day(self, text: str) -> datetime.date | None:
        if text.startswith("0000-00-00"):
            return None
        date = moment(text, self.date_order).date()
        if date < EARLIEST_DATE or date.year > _LAST_YEAR:
            raise UnusablePlayError
        return date

    def _find_bases(self) -> None:
        """No file says what an expansion expands, but most are named after it."""
        bases = {match_key(game.name): game.id for game in self._log.games if not game.is_expansion}
        for game in self._log.games:
            if game.base or not game.is_expansion:
                continue
            # The longest title that is a game wins, so the last subtitle is cut off first.
            cuts = reversed([*_BEFORE_A_SUBTITLE.finditer(game.name)])
            titles = (match_key(game.name[: cut.start()]) for cut in cuts)
            game.base = next(filter(None, map(bases.get, titles)), None)

"""Reads saved pages of BoardGameGeek's XML list of plays, one to a file or pasted together."""

import datetime
import html
import io
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from functools import partial
from typing import NamedTuple

from lxml import etree

from journal.language.folding import match_key
from journal.language.sentences import Sentence
from scorepad.transfer.builders.plays import MOST_REPEATS, Entry, LogBuilder, which_play
from scorepad.transfer.builders.values import read_number, tidy, whole_number
from scorepad.transfer.formats.phrases import (
    BETWEEN_ROLES,
    NO_DATE,
    UNKNOWN_DATE,
    UNKNOWN_GAME,
    bad_quantity,
    not_a_date,
    too_many_plays,
)
from scorepad.transfer.formats.reading import Options, Reading, TransferError, UnusablePlayError
from scorepad.transfer.formats.records import MOST_PLAYS, MOST_SEATS, SeatRecord
from scorepad.transfer.readers import leftovers
from scorepad.transfer.readers.loose_json import Fields, Watched, flag

_DEEPEST = 200
_TOO_DEEP = Sentence("its XML is nested more than %(most)s deep.", most=_DEEPEST)
_MOST_ELEMENTS = 10_000
# Each pasted page has a declaration, and comments can hold characters that XML forbids.
_NOT_XML = re.compile(r"<\?xml[^<>]*>|[\x00-\x08\x0b\x0c\x0e-\x1f\ufeff]")
_BBCODE = re.compile(
    r"\[/?(?:[biuoqc-]|url|geekurl|thing|user|color|size|imageid|center)(?:=[^\[\]]*)?\]", re.I
)

_Attributes = Mapping[str, str]


class _Play(NamedTuple):
    facts: _Attributes
    game: _Attributes
    comments: str
    players: list[_Attributes]


def read(text: str, options: Options) -> Reading:
    if not re.search(r"<plays[\s>/]", text):
        raise TransferError(_not_plays(text))
    try:
        file = Watched({"plays": list(_plays(text))})
    except etree.XMLSyntaxError as error:
        raise TransferError(_not_xml(text, error)) from error
    plays = [_Play(play, play["item"], play["comments"], play["players"]) for play in file["plays"]]
    builder = LogBuilder("BoardGameGeek", options)
    people = _People(plays)
    # Pages list the newest first.
    for play in sorted(plays, key=lambda play: whole_number(play.facts.get("id"), 10**10) or 0):
        name, date = play.game.get("name", UNKNOWN_GAME), play.facts.get("date") or UNKNOWN_DATE
        with builder.leaving_out_if_unusable(partial(which_play, play.facts.get("id"), name, date)):
            _add(builder, people, play)
    if user := re.search(r'<plays [^<>]*username="([^"<>]+)"', text):
        builder.reading.owner_id = f"bgg:{_user({'username': html.unescape(user[1])})}"
    total = re.search(r'<plays [^<>]*total="([0-9]{1,9})"', text)
    if total and int(total[1]) > len(plays):
        words = Sentence(
            "It holds %(held)s of %(count)s play. The rest are on other pages.",
            "It holds %(held)s of %(count)s plays. The rest are on other pages.",
            held=len(plays),
            count=int(total[1]),
        )
        builder.reading.remarks.append(words)
    builder.reading.remarks += leftovers.remarks(file, builder.reading.log)
    return builder.close()


def _not_plays(text: str) -> Sentence:
    if words := tidy(re.sub(r"<[^<>]*>", " ", text[:2000]))[:100]:
        return Sentence(
            "this is an error page or other markup (“%(text)s”), not BoardGameGeek plays.",
            text=words,
        )
    return Sentence("this is other markup, not BoardGameGeek plays.")


def _not_xml(text: str, error: etree.XMLSyntaxError) -> Sentence:
    if "depth" in error.msg:  # libxml2 stops a little further down, and may get there first.
        return _TOO_DEEP
    if text.rstrip().endswith("</plays>"):
        return Sentence("its XML is damaged (line %(line)s).", line=str(error.position[0]))
    return Sentence("its XML is cut short (line %(line)s).", line=str(error.position[0]))


def _plays(text: str) -> Iterator[Fields]:
    depth = count = since_a_play = 0
    pages = io.BytesIO(f"<pages>{_NOT_XML.sub('', text)}</pages>".encode(errors="replace"))
    events = etree.iterparse(pages, ("start", "end"), resolve_entities=False, no_network=True)
    for event, element in events:
        depth += 1 if event == "start" else -1
        if depth > _DEEPEST:
            raise TransferError(_TOO_DEEP)
        if event == "start":
            since_a_play += 1
        if since_a_play > _MOST_ELEMENTS:
            words = Sentence(
                "Its XML has more than %(most)s elements for one play.", most=_MOST_ELEMENTS
            )
            raise TransferError(words)
        if event == "end" and element.tag == "play":
            since_a_play = 0
            count += whole_number(element.get("quantity"), MOST_REPEATS) or 1
            if count > MOST_PLAYS:
                raise TransferError(too_many_plays(MOST_PLAYS))
            yield {
                **{str(child.tag): _content(child) for child in element.iterchildren("*")},
                **dict(element.attrib),
                "item": next((dict(item.attrib) for item in element.iter("item")), {}),
                "comments": element.findtext("comments", ""),
                "players": [dict(player.attrib) for player in element.iter("player")],
            }
            element.clear()


def _content(element: etree._Element) -> str:
    return "".join([*element.itertext(), *element.attrib.values()])


class _People:
    """A user is one person under any name. So is a name that only one user goes by."""

    def __init__(self, plays: list[_Play]) -> None:
        names: dict[str, Counter[str]] = defaultdict(Counter)
        for line in (line for play in plays for line in play.players):
            if user := _user(line):
                names[user][_text(line.get("name")) or tidy(line["username"])] += 1
        self._names = {user: uses.most_common(1)[0][0] for user, uses in names.items()}
        self._users: dict[str, list[str]] = defaultdict(list)
        for user, name in self._names.items():
            self._users[match_key(name)].append(user)

    def seat(self, builder: LogBuilder, line: _Attributes) -> SeatRecord:
        name = _text(line.get("name"))
        namesakes = self._users.get(match_key(name), [])
        user = _user(line) or (namesakes[0] if len(namesakes) == 1 else "")
        if user:
            return builder.seat(self._names[user], f"bgg:{user}")
        return builder.seat("" if match_key(name) == "anonymous player" else name)


def _add(builder: LogBuilder, people: _People, play: _Play) -> None:
    facts = play.facts
    quantity = whole_number(facts.get("quantity") or 1, MOST_REPEATS)
    if tidy(facts.get("quantity")) == "0":
        raise UnusablePlayError(
            Sentence("its quantity is 0, as for an expansion’s copy of another play")
        )
    if not quantity:
        raise UnusablePlayError(bad_quantity(MOST_REPEATS))
    if not (play_id := tidy(facts.get("id"))[:100]):
        raise UnusablePlayError(Sentence("it has no id"))
    bgg_id = whole_number(play.game.get("objectid"), 10**9)
    game = builder.game(
        _text(play.game.get("name")), f"bgg:{bgg_id}" if bgg_id else "", bgg_id=bgg_id
    )
    entries = [
        Entry(
            seat=people.seat(builder, line),
            score_text=_text(line.get("score")),
            score=read_number(_text(line.get("score"))),
            won=flag(line.get("win")),
            role=_text(line.get("color")),
            roles=_text(line.get("color")).split(BETWEEN_ROLES),
            turn=whole_number(line.get("startposition"), MOST_SEATS),
        )
        for line in play.players
    ]
    for repeat in range(quantity):
        builder.add(
            id=f"bgg:{play_id}" + (f"-{repeat + 1}" if repeat else ""),
            game=game,
            when=_date(tidy(facts.get("date"))),
            entries=[] if repeat else entries,
            in_stats=not (flag(facts.get("incomplete")) or flag(facts.get("nowinstats"))),
            minutes=None if repeat else facts.get("length"),
            place=_text(facts.get("location")),
            notes="" if repeat else _BBCODE.sub("", _unescape(play.comments)),
        )


def _user(line: _Attributes) -> str:
    return match_key(line.get("username", ""))[:100]


def _text(escaped: str | None) -> str:
    return tidy(_unescape(escaped or ""))


def _unescape(text: str) -> str:
    """The site escapes twice. Only whole entities are undone, or "R&notes" would lose letters."""
    return re.sub(r"&#?\w{1,10};", lambda entity: html.unescape(entity[0]), text)


def _date(text: str) -> datetime.datetime:
    try:
        return datetime.datetime.combine(datetime.date.fromisoformat(text), datetime.time())
    except ValueError:
        raise UnusablePlayError(not_a_date(text) if text.strip("0-") else NO_DATE) from None

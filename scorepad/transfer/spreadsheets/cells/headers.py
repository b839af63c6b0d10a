"""The roles that a spreadsheet's columns can have, and the headers that people give them."""

import re
import unicodedata
from functools import lru_cache

from django.utils.translation import gettext_lazy as _

from scorepad.transfer.spreadsheets.cells.words import ROLE_OF, folded, means

ROLES = {
    "ignore": _("Leave out"),
    "date": _("Date"),
    "time_of_day": _("Time of day"),
    "game": _("Game"),
    "player": _("Names of players"),
    "result": _("This player’s results"),
    "score": _("Score"),
    "part": _("Part of the score"),
    "winning_score": _("The winner’s score"),
    "losing_score": _("The loser’s score"),
    "rank": _("Finishing place"),
    "won": _("Won, or the winner’s name"),
    "finisher": _("Who came in this place"),
    "play": _("Id of the play"),
    "lost": _("Who lost"),
    "ranking": _("Everyone, from first to last"),
    "round": _("The round, within one play"),
    "opponent": _("Who was played against"),
    "quantity": _("How many times it was played"),
    "team": _("Team"),
    "role": _("Role or colour"),
    "first": _("Who went first"),
    "turn_order": _("Place in the turn order"),
    "scenario": _("Scenario, map or mission"),
    "expansions": _("Expansions"),
    "campaign": _("Campaign"),
    "tags": _("Tags"),
    "place": _("Where it was played"),
    "minutes": _("Length in minutes"),
    "rounds": _("Rounds played"),
    "online": _("Played online"),
    "notes": _("Notes"),
    "score_text": _("Score as typed"),
    "kind": _("Player, guest or bot"),
    "player_id": _("Id of the player"),
    "bgg_id": _("BoardGameGeek id"),
    "win_rule": _("Highest, lowest or no points"),
    "coop": _("Co-op"),
    "in_stats": _("In the stats"),
    "decided_by": _("How it was decided"),
    "reason": _("Why it was decided"),
    "started_at": _("When it started"),
    "finished_at": _("When it finished"),
}

_BY_WORDS = {role.replace("_", " "): role for role in ROLES if role not in ("lost", "part")}
_BY_WORDS |= ROLE_OF
_OF_A_SEAT = ("score", "rank", "won", "role", "team", "player")


@lru_cache(maxsize=4096)
def words_of(header: str) -> str:
    """Returns a header's words, such as "player name" for "Player1_Name:"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|\([^()]*\)", " ", header[:100])
    return " ".join(re.findall(r"[^\W\d_]+", unicodedata.normalize("NFKC", spaced).lower()))


def role_named(header: str) -> str:
    """Returns the role that a header names, or "" if it could be anything, such as a person."""
    words = folded(words_of(header))
    if words in _BY_WORDS:
        return _BY_WORDS[words]
    # "1st score", "Seat A name" and "Punkte Spieler 2" say whose it is, and what.
    parts = [_BY_WORDS.get(word, "") for word in words.split() if len(word) > 1 or word == "p"]
    if (
        len(parts) < 4
        and all(parts)
        and {"player", "finisher", "won", "lost", "opponent"} & {*parts}
    ):
        return next((role for role in _OF_A_SEAT if role in parts), "")
    return ""


@lru_cache(maxsize=4096)
def person_in(header: str) -> str:
    """Returns the name in a header, such as "Ann" for "Ann" or "Ann’s score"."""
    for pattern in (
        r"(?P<name>.*?\w)(['’]s)?[ _]\(?(?P<of>\w+)\)?",
        r"(?P<of>\w+)[ _](?P<name>.+)",
    ):
        parts = re.fullmatch(pattern, header[:200])
        if parts and (
            role_named(parts["of"]) in ("score", "rank") or parts["of"].lower() == "place"
        ):
            return parts["name"]
    return header


def place_named(header: str) -> int | None:
    """Returns the place in a header: 1 for "Winner 2", and 2 for "2nd" or "Runner up"."""
    if role_named(header) != "finisher":
        return 1 if role_named(header) == "won" else None
    if digits := re.search(r"[1-9][0-9]?", header):
        return int(digits[0])
    words = words_of(header).removesuffix(" place")
    ordinals = enumerate(("first", "second", "third", "fourth"), 1)
    return next((place for place, meaning in ordinals if means(words, meaning)), None)

"""All that a phone keeps of one journal. Each list has the most recent first."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from django.contrib.staticfiles import finders
from django.templatetags.static import static
from django.utils.crypto import salted_hmac

from journal.language.folding import match_key, plain_letter_table
from journal.language.locales import language
from journal.models import Game, Group, Role
from journal.models.fields import new_uid
from journal.search import recent_names
from journal.search.game_names import other_names
from journal.stats.history.cache import history_of
from scorepad.away import lookups, offers
from scorepad.forms.lineup.suggestions import Suggestion, games_of_sheets
from scorepad.models.sheets import sheet_for
from scorepad.pads.expansion_rows import expansion_of
from scorepad.pads.state import release_id
from scorepad.rules.sheets import PLAIN, Sheet, built_in_sheets
from scorepad.translation.local_names import find_sheet

# Phones keep proofs that were made with this salt, so it must not change.
_SALT = "scorepad._away.kit"
_STYLESHEETS = ("css/core.css", "css/pad.css", "css/picker.css", "css/pages.css")
_PICTURES = ("img/trophy.svg", "img/icon.svg", "img/favicon.ico", "img/icon-180.png")


def proof(challenge: str) -> str:
    """Returns an answer that no other server can give, by which a phone knows its own."""
    return salted_hmac(_SALT, challenge, algorithm="sha256").hexdigest()


def kit_of(group: Group, known_version: str = "") -> dict[str, Any]:
    """A phone that has the kit's version already is sent only a new challenge."""
    # It is read first, so that a change made meanwhile gives the next kit another version.
    revision = group.revisions.order_by("pk").values_list("pk", "made_at").last()
    contents = _contents(group)
    version = _hash([contents, revision, offers.campaign_keepsakes(group)])
    challenge = new_uid()
    kit = {"id": group.uid, "version": version, "challenge": challenge, "proof": proof(challenge)}
    if version == known_version:
        return kit
    history = history_of(group)
    named = [*contents["games"], *contents["expansions"], *contents["players"]]
    return (
        kit
        | contents
        | {
            "letters": plain_letter_table(each["name"] for each in named),
            "figures": lookups.figures(history),
            "offers": offers.offers(history),
        }
    )


def _contents(group: Group) -> dict[str, Any]:
    """The parts that are quick to read. The others change only with a revision."""
    tonight = group.nights.kept().filter(date=group.night_date()).first()
    roles = defaultdict(list)
    for role in Role.objects.filter(group=group):
        roles[role.game_id].append({"id": role.uid, "name": role.name})

    known = list(recent_names.games(group))
    games = [*(game for game in known if not game.is_expansion), *games_of_sheets(group)]
    sheets = _sheets_of(group, games)
    by_key = {sheet.key: sheet for sheet in [PLAIN, *sheets]}
    return {
        "name": group.name,
        "release": release_id(),
        "language": language(),
        "files": static_files(),
        "sheets": {key: version_of(sheet) for key, sheet in by_key.items()},
        "games": [
            {**_game(game, sheet), "roles": roles[game.pk]}
            for game, sheet in zip(games, sheets, strict=True)
        ],
        "expansions": [
            {"id": game.uid, "name": game.name, "colour": game.colour}
            for game in known
            if game.is_expansion
        ],
        "players": [
            {"id": player.uid, "name": player.name, "colour": player.colour}
            for player in recent_names.players(group)
        ],
        "regulars": [
            {"id": seat.player.uid, "wasThere": is_ticked}
            for seat, _team, is_ticked in Suggestion(Game(group=group), None, tonight).seats()
            if seat.player
        ],
        "places": [{"id": place.uid, "name": place.name} for place in recent_names.places(group)],
        "nights": lookups.recent_nights(group),
        "shelves": lookups.shelves(group),
    }


def _sheets_of(group: Group, games: Sequence[Game]) -> list[Sheet]:
    """Asks the database only about games that may have a sheet of the journal's own, for speed."""
    own = list(group.ownsheets.kept())
    names_and_ids = {fact for each in own for fact in (each.name_key, each.sheet.bgg_id)} - {None}
    game_ids = {each.game.survivor().pk for each in own if each.game}

    def may_have_own(game: Game) -> bool:
        if game.pk in game_ids or game.bgg_id in names_and_ids:
            return True
        return any(match_key(name) in names_and_ids for name in (game.name, *other_names(game)))

    return [
        sheet_for(game) if may_have_own(game) else find_sheet(game.name, game.bgg_id)
        for game in games
    ]


def sheet_of(group: Group, key: str) -> Sheet | None:
    own = group.ownsheets.filter(uid=key).first()
    return own.sheet if own else {PLAIN.key: PLAIN, **built_in_sheets()}.get(key)


def version_of(sheet: Sheet) -> str:
    """A play under way keeps the pad of its own version."""
    return _hash(sheet.as_data())


def _hash(facts: object) -> str:
    return hashlib.sha256(json.dumps(facts, sort_keys=True, default=str).encode()).hexdigest()[:16]


def _game(game: Game, sheet: Sheet) -> dict[str, Any]:
    linked = {row.key: expansion_of(row, game.group_id) for row in sheet.rows if row.expansion_id}
    return {
        "id": game.uid if game.pk else None,
        "name": game.name,
        "otherNames": other_names(game),
        "colour": game.colour,
        "range": game.player_range,
        "winRule": game.win_rule,
        "isCoop": game.is_coop,
        "sheet": sheet.key,
        "expansionOfRow": {key: expansion.uid for key, expansion in linked.items() if expansion},
    }


def static_files() -> list[str]:
    paths = [
        path.replace("\\", "/")
        for finder in finders.get_finders()
        for path, _storage in finder.list([])
    ]
    scripts = [path for path in paths if path.startswith("js/")]
    return [static(path) for path in (*_STYLESHEETS, *_PICTURES, *sorted(scripts))]

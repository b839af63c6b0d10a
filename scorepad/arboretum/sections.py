"""A table species by species, as `static/js/referee/drawing.js` takes it for every page."""

from collections.abc import Sequence
from functools import reduce
from typing import TypedDict

from journal.language.locales import sort_key
from scorepad.pads.headings import Heading
from scorepad.rules.arboretum.cards import SHEET, species_names
from scorepad.rules.arboretum.explanation import PathAccount, explain
from scorepad.rules.arboretum.scoring import Table
from scorepad.rules.arboretum.sentences import say
from scorepad.rules.sheets import Sheet

_ROWS = {row.key: row for row in SHEET.rows}


class ShownCard(TypedDict):
    row: int
    column: int
    value: int
    code: str
    colour: str
    step: int | None  # This is its place in the path, from 0.


class ShownPath(TypedDict):
    player: dict[str, str]
    standing: str
    title: str
    items: str
    points: int
    description: str
    cards: list[ShownCard]


class Section(TypedDict):
    species: str
    name: str
    colour: str
    reason: str
    paths: list[ShownPath]


def sections(
    table: Table, players: Sequence[Heading], sheet: Sheet, edition: str = ""
) -> list[Section]:
    player_of = dict(zip(table.holdings, players, strict=True))
    accounts = explain(table, species_names(edition, sheet))
    return [
        Section(
            species=account.species,
            name=account.name,
            colour=_ROWS[account.species].colour,
            reason=account.reason,
            paths=[_shown(path, player_of[path.holding], sheet, edition) for path in account.paths],
        )
        for account in sorted(accounts, key=lambda each: (not each.paths, sort_key(each.name)))
    ]


def _shown(account: PathAccount, player: Heading, sheet: Sheet, edition: str) -> ShownPath:
    steps = {place: step for step, place in enumerate(account.path.places)}
    names = [card.named(species_names(edition, sheet)) for card in account.cards]
    is_scored = account.standing == "scored"
    return ShownPath(
        player=player._asdict(),
        standing=account.standing,
        title=player.name if is_scored else say(f"path-{account.standing}", name=player.name),
        items=", ".join(account.items),
        points=account.path.points,
        description=reduce(lambda cards, card: say("path-onward", cards=cards, card=card), names),
        cards=[
            ShownCard(
                row=place[0],
                column=place[1],
                value=card.value,
                code=_ROWS[card.species].code_in(edition),
                colour=_ROWS[card.species].colour,
                step=steps.get(place),
            )
            for place, card in (account.holding.grid or {}).items()
        ],
    )

"""The referee's account of a pad. `static/js/referee/report.js` is its twin."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from journal.language.wording import points
from journal.models import WinRule
from scorepad.arboretum.sections import Section, sections
from scorepad.models import Pad
from scorepad.pads.headings import Heading, headings
from scorepad.rules.arboretum.calculator import table_on
from scorepad.rules.arboretum.cards import SHEET, species_names
from scorepad.rules.arboretum.deciding_card import deciding_card
from scorepad.rules.arboretum.scoring import RepeatedCardError, Score
from scorepad.rules.arboretum.sentences import say, say_count
from scorepad.rules.arboretum.warnings import find_oddities
from scorepad.rules.calculators import calculate
from scorepad.rules.cells import EDITION, WINNERS, Cells, Layout, tiebreak_cell
from scorepad.rules.columns import Column, add_up, total_of
from scorepad.rules.sheets import Sheet
from scorepad.translation.shown_sheets import shown


@dataclass(frozen=True)
class Report:
    sections: list[Section] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    is_overruled: bool = False
    deciding_card: str = ""


def report_on(pad: Pad) -> Report:
    highest_wins = pad.play.win_rule == WinRule.HIGHEST
    return report_of(shown(pad.sheet), pad.texts(), headings(pad.play), highest_wins)


def report_of(sheet: Sheet, cells: Cells, players: Sequence[Heading], highest_wins: bool) -> Report:
    """Returns an empty report if no cards were entered."""
    try:
        table = table_on(cells, {player.key: player.name for player in players})
    except RepeatedCardError as error:
        return Report(warnings=[str(error)])
    edition = cells.get(EDITION, "")
    found = sections(table, players, sheet, edition)
    if not found:
        return Report()

    names = species_names(edition, sheet)
    calculation = calculate(sheet, cells, [player.key for player in players])
    overrulings: list[str] = []
    is_by_the_cards = highest_wins and not cells.get(WINNERS)
    for player, score in zip(players, table.scores, strict=True):
        column = add_up(sheet, cells, player.key, calculation)
        overrulings += _overrulings(cells, player, score, column)
        is_by_the_cards = is_by_the_cards and column.total == score.total
    card = deciding_card(table) if is_by_the_cards and not overrulings else None
    return Report(
        found,
        warnings=[*overrulings, *find_oddities(table.holdings, names)],
        is_overruled=bool(overrulings),
        deciding_card=card.worded(names) if card else "",
    )


def _overrulings(cells: Cells, player: Heading, score: Score, column: Column) -> Iterator[str]:
    """Warns of each typed number that counts instead of what the cards give."""
    if not score.holding.grid:
        return
    name, planted = player.name, score.species_count
    count = cells.get(tiebreak_cell(player.key, SHEET.tiebreaks[0].key))
    if count and int(count) != planted:
        yield say_count("typed-count", int(count), name=name, typed=int(count), cards=planted)
    if score.provisional:
        return
    if column.layout is Layout.ROWS:
        for entry in column.entries:
            path = score.scored.get(entry.row.removeprefix("row."))
            if entry.value != (from_cards := path.points if path else 0):
                scores = {"typed": points(entry.value), "cards": from_cards}
                yield say("typed-species", name=name, species=entry.label, **scores)
    elif (typed := total_of(column.entries)) != score.total:
        yield say("typed-total", name=name, typed=points(typed), cards=score.total)

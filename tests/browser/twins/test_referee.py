"""The referee on the phone says all that the server's does, in the same words."""

import re
from random import Random

import pytest
from django.utils import translation

from scorepad.arboretum.reports import report_of
from scorepad.pads.headings import Heading
from scorepad.rules.arboretum.cards import SHEET, write_grid
from scorepad.rules.arboretum.sentences import SENTENCES, counted_sentences
from scorepad.rules.calculators import calculate
from scorepad.rules.columns import add_up
from scorepad.translation.shown_sheets import shown
from tests.helpers.arboretum_deals import deal
from tests.helpers.browser.twins import NAMES, on_the_phone, waiting_play

SPECIES = [row.key for row in SHEET.rows]


def random_pad(random):
    """Half are whole games. The others are half entered, mistyped or overruled."""
    holdings = deal(random, random.randint(2, 4))
    sides = [*"abcd"[: len(holdings)]]
    cells = {"pad:edition": random.choice(["", "first"])}
    for side, holding in zip(sides, holdings, strict=True):
        cells[f"{side}:input.grid"] = write_grid(holding.grid)
        cells[f"{side}:input.hand"] = " ".join(map(str, holding.hand))
    for _ in range(random.choice([0, 0, 0, 1, 2, 4])):
        side, holding = random.choice(sides), random.choice(holdings)
        fewer = dict(random.sample([*holding.grid.items()], random.randint(1, 10)))
        ticks = {f"{s}:input.rights": " ".join(random.sample(SPECIES, 5)) for s in sides}
        slips = [
            {f"{side}:input.grid": ""},
            {f"{side}:input.hand": ""},
            {f"{side}:input.hand": "", **ticks},
            {f"{side}:input.grid": write_grid(fewer)},
            {f"{side}:input.hand": f"{random.choice(SPECIES)}{random.randint(1, 8)}"},
            {f"{side}:row.{random.choice(SPECIES)}": random.choice(["0", "4 + 3", "2.5"])},
            {f"{side}:total": "12", f"{side}:layout": random.choice(["", "total", "rows"])},
            {f"{side}:tiebreak.species": random.choice("146")},
            {f"{side}:add.1": "3"},
            {"pad:winners": side},
        ]
        cells |= random.choice(slips)
    return random.choice([sides] * 30 + [sides[:1], [*sides, "e"]]), cells


def on_the_server(sides, cells):
    sheet = shown(SHEET)
    players = [Heading(side, name, "blue") for side, name in zip(sides, NAMES, strict=False)]
    report, cards = report_of(sheet, cells, players, True), calculate(sheet, cells, sides)
    is_held = any(add_up(sheet, cells, side, cards).unreadable for side in sides)
    return {
        "cards": {
            name: vars(cards)[name] for name in ("values", "provisional", "wanted", "problem")
        },
        "refusal": cards.problem or (cards.wanted if is_held else ""),
        "report": {
            "sections": report.sections,
            "warnings": report.warnings,
            "isOverruled": report.is_overruled,
            "decidingCard": report.deciding_card,
        },
    }


def compared(phone, count):
    random = Random(30)
    pads = [random_pad(random) for _ in range(count)]
    plays = [waiting_play(SHEET, *pad) for pad in pads]
    found = on_the_phone(phone, plays, "cards", "refusal", "report")
    for pad, theirs in zip(pads, found, strict=True):
        assert theirs == on_the_server(*pad), pad
    return found


def test_both_referees_agree_on_2000_tables(phone):
    said = str(compared(phone, 2000))
    # Only a file can hold a grid with no cards.
    sentences = {**SENTENCES, **counted_sentences(2), "grid-empty": ""}
    for sentence in sentences.values():
        assert max(re.split(r"%\(\w+\)s", sentence), key=len) in said


@pytest.mark.parametrize("language", ["de", "fr"])
def test_they_agree_in_other_languages(new_phone, language):
    with translation.override(language):
        said = str(compared(new_phone(locale=language), 60))
    assert "The right goes" not in said

"""A sum means the same on two phones with different decimal marks."""

import json
import re
from contextlib import suppress
from random import Random

from django.utils.translation import override
from playwright.sync_api import expect

from scorepad.pads.formula_programs import program_of
from scorepad.rules.calculators import calculate
from scorepad.rules.sheets import SheetError, built_in_sheets
from scorepad.translation.shown_sheets import shown
from tests.helpers.browser.formulas import IN_THE_BROWSER, random_sheet, workings_of
from tests.helpers.languages.pseudo import peoples_words, unmarked, without_marked
from tests.helpers.tables import side_key
from tests.kept.make_pads import random_cells


def test_a_sum_means_the_same_on_every_phone(table, new_phone, pseudo_language):
    play = table.start("Rummy", ["Dev", "Mara"])
    comma, point = new_phone(locale=pseudo_language), new_phone()
    for phone in (comma, point):
        phone.open(play.pad)
    for key in ("1", "⁅Point⁆", "5"):
        comma.tap(key)
    comma.has_sum("1,5")
    point.has_totals("1.5", "")
    comma.page.keyboard.type("00+0,25")
    comma.has_totals("1,75", "")
    point.has_sum("1.500+0.25")
    assert play.pad.texts()[f"{side_key(play, 0)}:total"] == "1.500+0.25"

    comma.page.keyboard.press("Enter")
    comma.page.keyboard.insert_text("1.500")
    comma.sees("⁅1.500 could be 1500 or 1,500. Type one of those.⁆")
    point.page.keyboard.press("Enter")
    point.sees("1,500 could be 1500 or 1.500. Type one of those.")
    point.press("2.5")
    comma.sees("⁅Mara: you typed ⁅“1.500”⁆, but Dev typed ⁅“2,5”⁆.⁆")

    comma.page.locator("[data-opens=menu]").tap()
    comma.page.locator("[data-opens=history]").tap()
    expect(comma.page.locator("#history")).to_contain_text("⁅⁅a blank⁆ to ⁅“1,500+0,25”⁆⁆")
    for part in (".notices", ".sheet", "#history"):
        assert unmarked(comma.page.locator(part).inner_html(), peoples_words()) == []


def test_workings_and_warnings_have_the_readers_words_and_marks(new_phone, pseudo_language):
    random, sheets, pads, expected = Random(19), [*built_in_sheets().values()], [], []
    while len(sheets) < 200:
        with suppress(SheetError):
            sheets.append(random_sheet(random))
    with override(pseudo_language):
        for sheet in (shown(sheet) for sheet in sheets if sheet.calculator != "arboretum"):
            pad = {"sides": [*"xyz"], "rounds": [1, 2, 3] if sheet.has_rounds else [0]}
            cells = random_cells(random, sheet, pad["sides"])
            pads.append({**pad, "cells": cells, "program": program_of(sheet)})
            expected.append(calculate(sheet, cells, pad["sides"]))
    phone = new_phone(locale=pseudo_language)
    phone.open("/sheets/")
    found = phone.page.evaluate(IN_THE_BROWSER, json.dumps(pads))
    assert [each["warnings"] for each in found] == [each.warnings for each in expected]
    workings = " ".join(text for each in found for text in each["how"].values())
    assert set(re.findall("[a-z]+", without_marked(workings))) <= {"min", "max", "why"}
    with override(pseudo_language):
        (working,) = workings_of(phone, [{"formula": "round_down(max(a, 2))"}], ["2.5"])
    assert working == "⁅round down(max(2,5; 2))⁆"

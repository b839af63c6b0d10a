import io

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from scorepad.paper import PLAIN_PAPERS
from scorepad.rules.sheets import built_in_sheets

SPILLS = "(sheets) => sheets.some((sheet) => sheet.scrollHeight > sheet.clientHeight + 1)"


def pages(phone, paper):
    return PdfReader(io.BytesIO(phone.page.pdf(format=paper))).pages


@pytest.mark.parametrize("per_page", [1, 2, 4])
def test_every_sheet_prints_on_one_page_of_either_paper(phone, per_page):
    phone.page.context.clear_cookies()
    phone.page.emulate_media(media="print")
    for key in [*built_in_sheets(), *PLAIN_PAPERS]:
        phone.open(f"/sheets/{key}/print/?per_page={per_page}")
        assert not phone.page.locator(".blank").evaluate_all(SPILLS), key
        for paper in ("A4", "Letter"):
            (page,) = pages(phone, paper)
            assert page.extract_text().count("Scan") == per_page, key


def test_the_arboretum_sheet_has_ten_blank_lines_and_its_options_preview(phone):
    phone.open("/sheets/arboretum/print/")
    expect(phone.page.locator(".blank tbody td")).to_have_count(40)
    phone.sees("Species planted")
    phone.page.get_by_label("Names").fill("Dev, Mara")
    phone.page.get_by_label("Species").select_option("first")
    expect(phone.page.locator(".blank tbody td")).to_have_count(20)
    phone.sees("Lilac")


def test_a_play_and_a_night_print_without_their_buttons(table, phone):
    play = table.play("Azul", {"Dev": 61, "Mara": 40})
    for record in (play, play.night):
        phone.open(record)
        (page,) = pages(phone, "A4")
        assert "61" in page.extract_text()
        assert "Edit" not in page.extract_text()


def test_bids_and_tricks_become_points_that_say_how(table, phone):
    phone.open(table.start("Skull King", ["Dev", "Mara"]).pad)
    phone.has_status("Saved")
    phone.press("1>0>1>0")
    phone.has_totals("20", "10")
    phone.page.get_by_role("button", name="Dev · 1: Points").tap()
    phone.sees("Worked out as made: 20 × 1")
    phone.lose_wifi()
    phone.page.get_by_role("button", name="Dev · 2: Bid").tap()
    phone.press("2")
    phone.has_totals("…", "…")


def test_ticks_counts_and_a_bonus_add_up(table, phone):
    phone.open(table.start("Yahtzee", ["Dev"]).pad)
    phone.has_status("Saved")
    phone.press("3>6>9>12>15>18")
    phone.has_totals("98")
    phone.page.get_by_role("button", name="Full house").tap()
    phone.has_totals("123")
    phone.page.get_by_role("button", name="Full house").tap()
    phone.has_totals("98")

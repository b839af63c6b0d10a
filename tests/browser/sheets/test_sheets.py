import io

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from scorepad.forms.sheets.editor import save_sheet
from scorepad.paper.blanks import PLAIN_PAPERS
from scorepad.rules.sheet_parts import Row, Rule
from scorepad.rules.sheets import Sheet, built_in_sheets
from tests.helpers.browser.looks import broken_words

SPILLS = """(parts) => parts.some((part) =>
    part.scrollHeight > part.clientHeight + 1 || part.scrollWidth > part.clientWidth + 1)"""
SMALLEST_POINTS = """(parts) =>
    0.75 * Math.min(...parts.map((part) => parseFloat(getComputedStyle(part).fontSize)))"""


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


@pytest.mark.parametrize("per_page", [2, 4])
def test_german_paper_keeps_its_words_and_titles_whole(new_phone, per_page):
    phone = new_phone(locale="de")
    phone.page.emulate_media(media="print")
    for key in ("great-western-trail", "quacks-of-quedlinburg", "welcome-to"):
        phone.open(f"/sheets/{key}/print/?per_page={per_page}")
        assert broken_words(phone.page, ".blank") == []
        widths = phone.page.locator("h2").evaluate_all(
            "(titles) => titles.map((title) => title.scrollWidth - title.clientWidth)"
        )
        assert widths == [0] * per_page, key


@pytest.mark.parametrize("per_page", [1, 2, 4])
@pytest.mark.parametrize(("rows", "rounds"), [(3, 15), (39, None), (1, 9)])
def test_paper_drops_nothing_and_stays_legible(table, phone, per_page, rows, rounds):
    labels = [f"Row{n}x" + " with a long, long name to it" * (n % 9 > 2) for n in range(rows)]
    lines = [Row(key=f"r{n}", label=name, kind="times", value=3) for n, name in enumerate(labels)]
    rules = [Rule(title="A rule", text="Long words. " * 28)] * 3
    sheet = Sheet(format=1, key="k", name="Cave", rounds=rounds, rows=lines, rules=rules)
    path = f"/sheets/{save_sheet(sheet, table.group).uid}/print/?per_page={per_page}&names="
    phone.page.emulate_media(media="print")
    for names in (["Al", "Bo"], [f"Christopher{letter}" for letter in "ABCDEFGHIJKL"]):
        phone.open(path + ",".join(names))
        assert not phone.page.locator(".blank, .name").evaluate_all(SPILLS)
        assert phone.page.locator(".blank th").evaluate_all(SMALLEST_POINTS) > 6
        text = phone.page.locator("#preview").inner_text()
        last = f"{rounds} · Row2x" if rows == 3 else labels[-1]
        assert [w for w in (*names, f"{last} × 3", "has more rules") if w not in text] == []
        assert len(pages(phone, "Letter")) == phone.page.locator(".paper").count()


def test_print_has_the_names_just_typed_and_a_reload_keeps_them(phone):
    phone.open("/sheets/azul/print/")
    phone.page.evaluate("() => { print = () => (window.printed = preview.innerText) }")
    phone.page.get_by_label("Names").fill("Dev, Mara")
    phone.page.get_by_role("button", name="Print").dispatch_event("click")
    assert "Mara" in phone.page.wait_for_function("() => window.printed").json_value()
    phone.page.reload()
    phone.sees("Mara")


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
    phone.press("2>1>2>0")
    phone.has_totals("60", "0")
    phone.has_status("4 waiting")
    phone.page.get_by_role("button", name="Mara · 2: Points").tap()
    phone.sees("Worked out as missed: −10 × 1")
    expect(phone.page.locator("#sum")).to_have_attribute("placeholder", "−10, worked out")


def test_ticks_counts_and_a_bonus_add_up(table, phone):
    phone.open(table.start("Yahtzee", ["Dev"]).pad)
    phone.has_status("Saved")
    phone.press("3>6>9>12>15>18")
    phone.has_totals("98")
    phone.page.get_by_role("button", name="Full house").tap()
    phone.has_totals("123")
    phone.page.get_by_role("button", name="Full house").tap()
    phone.has_totals("98")

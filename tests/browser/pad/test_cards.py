import pytest
from django.urls import reverse
from playwright.sync_api import expect

from scorepad.rules.arboretum.cards import species_names
from scorepad.rules.arboretum.files import worked_example
from tests.helpers.arboretum_pads import enter
from tests.helpers.cases.grids import GRIDS
from tests.helpers.tables import column, side_key


@pytest.fixture
def play(table, phone):
    play = table.start()
    phone.open(reverse("cards", args=[play.uid]))
    phone.has_status("Saved")
    return play


def tap_all(phone, *names):
    for name in names:
        phone.tap(name)


def saved(phone, play, side=0, pile="grid"):
    phone.has_status("Saved")
    return play.pad.texts().get(f"{side_key(play, side)}:input.{pile}", "")


def test_the_worked_example_takes_at_most_65_taps(phone, play):
    taps = []
    phone.page.expose_function("countTap", lambda: taps.append(1))
    phone.page.evaluate("() => addEventListener('pointerdown', () => countTap())")
    for holding in worked_example().holdings:
        for (row, place_in_row), card in holding.grid.items():
            if row and not place_in_row:
                phone.tap("Next row")
            phone.tap(card.named(species_names()))
        tap_all(phone, "Hand 0/7", *(card.named(species_names()) for card in holding.hand))
    phone.tap("Score")
    phone.sees("Mara wins")
    assert 51 < len(taps) <= 65
    assert column(play, "score") == [17, 17, 9]
    phone.tap("How it scored", "link")
    expect(phone.page.get_by_role("img", name="Dogwood 3, then Dogwood 4, then")).to_be_visible()


def test_the_grid_grows_up_and_left_and_cards_are_replaced_removed_and_brought_back(phone, play):
    tap_all(phone, "Oak 2", "Gap", "Oak 4", "Row 1, column 0: empty", "Oak 1")
    tap_all(phone, "Row 0, column 2: empty", "Maple 5", "Row 2, column 4: Oak 4", "Willow 8")
    assert saved(phone, play) == ". MA5 . . / OA1 OA2 . WI8"
    tap_all(phone, "Row 1, column 2: Maple 5", "Remove")
    assert saved(phone, play) == "OA1 OA2 . WI8"
    tap_all(phone, "Undo", "Undo", "Next row", "Cassia 3")
    assert saved(phone, play) == ". MA5 . . / OA1 OA2 . OA4 / CA3 . . ."


def test_a_taken_card_shows_its_holder_and_moves_only_when_asked(phone, play):
    tap_all(phone, "Oak 2", "Oak 3", "Mara", "Oak 2, entered for Dev")
    phone.sees("Oak 2 is in the grid of Dev.")
    assert saved(phone, play, 1) == ""
    phone.tap("Move here")
    assert (saved(phone, play), saved(phone, play, 1)) == ("OA3", "OA2")


def test_a_line_of_17_typed_on_a_keyboard_scrolls_in_its_frame(phone, play):
    phone.page.keyboard.type("oa12345678 WI12345678 ca1\n.ca2")
    assert len(saved(phone, play).split(" / ")[0].split()) == 17
    for _ in range(14):
        phone.page.keyboard.press("ArrowRight")
    assert phone.fits()
    expect(phone.page.locator("#board [aria-current]")).to_be_in_viewport(ratio=1)
    expect(phone.page.locator("#board [aria-current]")).to_be_focused()


def test_typed_notation_is_checked_by_name_and_may_be_pasted_from_json(phone, play):
    tap_all(phone, "Maple 1", "Mara", "Type")
    grid = phone.page.get_by_label("Grid, a line")
    for text, message in [
        ("oa2 xx3", "“XX3” is not a card"),
        ("ma1", "Maple 1 is already entered"),
    ]:
        grid.fill(text)
        phone.tap("Use these")
        expect(phone.page.get_by_role("dialog")).to_contain_text(message)
    grid.fill('"grid": ["oa2  OA4", ". do3"],')
    phone.tap("Use these")
    assert saved(phone, play, 1) == "OA2 OA4 / . DO3"


def test_the_browser_reads_notation_exactly_as_the_server_does(phone, play):
    read_all = """async (cases) => {
        const { readGrid, writeGrid } = await import("/static/js/cards/notation.js");
        return cases.map(({ text }) => {
            try { return { text, grid: writeGrid(readGrid(text, { OA: "OA", DO: "DO" })) }; }
            catch (error) { return { text, problem: error.message }; }
        });
    }"""
    assert phone.page.evaluate(read_all, GRIDS) == GRIDS


def test_cards_survive_lost_wifi_and_a_reload(phone, play):
    phone.lose_wifi()
    tap_all(phone, "Oak 2", "Next row")
    phone.page.reload()
    phone.tap("Oak 3")
    phone.sees("Provisional: Oak 2")
    phone.regain_wifi()
    assert saved(phone, play) == "OA2 / OA3"


def test_with_no_wifi_the_last_card_gives_the_result_and_how_it_scored(table, phone, play):
    enter(table, play, hands=(0, 1))
    phone.page.reload()
    phone.lose_wifi()
    tap_all(phone, "You", "Type")
    phone.page.get_by_role("dialog").get_by_label("Hand").fill("JA8 CA6 CA7 CA4 BS7 BS8 RP2")
    tap_all(phone, "Use these", "Score")
    phone.sees("Dev 17 · Mara 17 (wins) · You 9")
    phone.sees("The 8 held by You counts 0 against the 1 held by Dev.")
    phone.sees("Mara’s Willow 8 was worth 4 points.")
    phone.sees("Finish when the server is back.")
    phone.regain_wifi()
    phone.has_status("Saved")
    phone.tap("Score")
    phone.sees("won on species, 5 to 3")


def test_with_no_wifi_cards_says_so_and_the_pad_stays(table, phone):
    phone.open(table.start().pad)
    phone.lose_wifi()
    phone.press("4")
    phone.has_status("1 waiting")
    phone.tap("Cards", "link")
    phone.sees("That page opens once the server is back.")


def test_the_pad_loads_the_referee_only_once_it_has_cards(table, phone):
    play = table.start()
    phone.open(play.pad)
    phone.press("4")
    phone.has_status("Saved")
    loaded = "() => performance.getEntriesByType('resource').map(({ name }) => name).join()"
    assert "/js/referee/" not in phone.page.evaluate(loaded)
    with phone.page.expect_request("**/js/referee/calculator.*"):
        table.type(play, 1, "OA1 OA2 . OA5", "input.grid")
    table.type(play, 1, "OA", "input.rights")
    phone.has_totals("4", "3", "")
    phone.tap("Finish")
    phone.sees("Mara: the grid is split")


def test_score_asks_for_the_rights_then_for_the_other_sums_and_typing_overrules(phone, play):
    tap_all(phone, "Oak 1", "Oak 8", "Score")
    phone.tap("Oak: Dev", "checkbox")
    phone.tap("Score")
    phone.has_totals("5", "", "")
    phone.tap("Species", "radio")
    phone.tap("Dev · Oak: 5, worked out")
    phone.press("6")
    expect(phone.page.get_by_role("button", name="6, typed in place of 5")).to_be_visible()
    phone.has_totals("6", "", "")


def test_a_card_after_a_removal_from_a_hand_takes_the_freed_place(phone, play):
    tap_all(phone, "Hand 0/7", "Oak 1", "Oak 2", "Oak 3", "Card 2: Oak 2", "Remove", "Maple 5")
    assert saved(phone, play, pile="hand") == "OA1 OA3 MA5"


def test_slips_on_a_keyboard_leave_gaps_and_a_lasting_note_and_take_nothing(phone, play):
    tap_all(phone, "Willow 3", "Mara")
    phone.page.keyboard.type("oa1 oa9 oa3 wi3\nma1")
    assert (saved(phone, play), saved(phone, play, 1)) == ("WI3", "OA1 . OA3 / MA1 . .")
    phone.sees("Left out: “OA9” (not a card), Willow 3 (already entered)")


def test_score_asks_for_the_rights_even_when_totals_were_typed(table, phone, play):
    for side in range(3):
        table.type(play, side, "9")
    tap_all(phone, "Oak 1", "Oak 8", "Score")
    phone.sees("Enter every hand, or tick who has the right.")


def test_remove_after_the_seventh_card_takes_it_back(phone, play):
    tap_all(phone, "Oak 8", "Hand 0/7", *(f"Oak {value}" for value in range(1, 8)), "Remove")
    assert saved(phone, play, pile="hand") == "OA1 OA2 OA3 OA4 OA5 OA6"


def test_four_long_names_can_be_told_apart_and_codes_can_be_read(table, phone):
    play = table.start(sides=["Dominique", "Dorothea", "Donatello", "Desdemona"])
    phone.open(reverse("cards", args=[play.uid]))
    phone.tap("Oak 2")
    is_cut = "(names) => names.map((name) => name.scrollWidth > name.clientWidth * 1.25)"
    assert phone.page.locator(".whose span:not(.avatar)").evaluate_all(is_cut) == [False] * 4
    sizes = "(codes) => codes.map((code) => parseFloat(getComputedStyle(code).fontSize))"
    assert min(phone.page.locator("#board small, .deck b").evaluate_all(sizes)) >= 12
    phone.tap("Species")
    phone.sees("Untick those that stayed in the box")

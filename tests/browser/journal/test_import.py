import threading

from django.conf import settings
from playwright.sync_api import expect

from scorepad.transfer.writing import writer
from tests.helpers.transfer.logs import results
from tests.helpers.transfer.samples import many_plays


def upload(phone, content, name="plays.csv"):
    phone.open("/nights/")
    phone.tap("Import and export", "link")
    file = {"name": name, "mimeType": "text/plain", "buffer": content.encode()}
    phone.page.get_by_label("Files to import").set_input_files(file)
    phone.tap("Preview")


def test_a_spreadsheet_is_previewed_corrected_imported_and_undone(table, phone):
    page = phone.page
    upload(phone, '{"plays": [', "cut.json")
    phone.sees("cut.json: its JSON is cut short")
    upload(phone, "Date,Devendra,Kit,Table\n3/2/2026,2,1,4\nsoon,1,2,4\n")
    expect(page.locator("#go")).to_have_count(0)
    phone.tap("The month first")
    phone.sees("2 March 2026")
    page.get_by_label("Dates have").select_option("The day first")
    phone.sees("3 February 2026")
    phone.tap("Finishing places")
    phone.sees("The cells under each name are")
    page.get_by_role("textbox", name="Which game is it").fill("Go")
    phone.tap("Continue")
    page.get_by_role("combobox", name="Table 4").select_option("Leave out")
    phone.sees("Columns that were not read")
    page.get_by_label("Devendra 1 play").fill("Dev")
    phone.tap("Preview again")
    phone.sees("in your journal")
    assert results(table.group) == []

    phone.tap("Import 1 play")
    phone.sees("Open the journal")
    phone.sees("Row 3 (Go, soon): “soon” is not a whole date")
    assert results(table.group) == ["2026-02-03 Go: Dev, Kit won"]
    assert list(settings.DATA_DIR.glob(f"uploads/{table.group.imports.get().uid}*")) == []
    page.get_by_text("Undo this import").click()
    phone.tap("Take them out")
    phone.sees("Import undone")
    assert results(table.group) == []


def test_an_import_shows_progress_while_a_table_goes_on_scoring(table, new_phone, monkeypatch):
    may_commit = threading.Event()
    monkeypatch.setattr(writer.bulk, "analyse", lambda: may_commit.wait(15))
    play, importer, scorer = table.start(), new_phone(), new_phone()
    scorer.open(play.pad)
    upload(importer, many_plays(30), "export.json")
    importer.tap("Import 30 plays")
    importer.sees("Importing: 30 of 30")
    expect(importer.page.get_by_role("button", name="Import 30 plays")).to_be_hidden()
    scorer.press("4+4")
    may_commit.set()
    importer.sees("Open the journal")
    scorer.has_status("Saved")
    assert "4+4" in [text.replace(" ", "") for text in play.pad.texts().values()]


def test_answers_redraw_the_plays_are_remembered_and_corrections_are_taken(table, phone):
    page = phone.page
    log = "Date,Game,Dev,Kit,Turns\n2026-02-13,Go,30,25,41\n2026-02-14,Go,28,35,40\n"
    upload(phone, log)
    first_play = page.locator(".pair .play-card").first
    winner = first_play.locator("li:has(.trophy)")
    expect(page.locator(".file-rows").first).to_contain_text("2026-02-13")
    expect(winner).to_contain_text("Turns")
    phone.tap("Leave out")
    expect(winner).to_contain_text("Dev")
    phone.tap("Import 2 plays")
    phone.sees("Open the journal")

    upload(phone, log.replace("28,35", "38,35") + "2026-02-15,Go,21,22,40\n")
    phone.sees("Your answers for the last file")
    phone.sees("1 play looks corrected")
    page.get_by_text("Keep the journal’s").click()
    phone.sees("the journal’s copy stays")
    page.get_by_text("Take the file’s").click()
    phone.sees("The file’s version replaces 1 play")
    phone.tap("Import 1 play")
    phone.sees("Open the journal")
    assert results(table.group)[1:] == [
        "2026-02-14 Go: Dev 38 won, Kit 35",
        "2026-02-15 Go: Dev 21, Kit 22 won",
    ]

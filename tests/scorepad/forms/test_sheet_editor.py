"""The editor's form, sent as a browser would."""

from itertools import groupby

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from scorepad.forms.sheets.editor import save_sheet
from scorepad.models import OwnSheet
from scorepad.rules.sheets import Sheet, built_in_sheets
from tests.helpers.cases.kept_pads import PADS
from tests.helpers.forms import editing
from tests.helpers.markup import words
from tests.helpers.sheet_editor import copy_of, opened, rows, saved
from tests.kept.make_pads import scores


@pytest.mark.parametrize("key", built_in_sheets())
def test_a_copy_that_is_saved_untouched_is_the_same_sheet(table, key):
    assert copy_of(table, key).send().status_code == 302
    ours = {"key", "is_featured"}
    assert saved().model_dump(exclude=ours) == built_in_sheets()[key].model_dump(exclude=ours)


def test_a_sheet_of_format_1_scores_the_same_after_an_edit(table):
    for sheet, pads in groupby(PADS, key=lambda pad: pad["sheet"]):
        OwnSheet.objects.all().delete()
        own = save_sheet(Sheet.model_validate(sheet), table.group)
        assert opened(table.client, f"/sheets/{own.uid}/edit/").send(minutes=9).status_code == 302
        edited = saved()
        for pad in pads:
            assert scores(edited, pad["cells"], pad["sides"])["totals"] == pad["totals"], own


def test_a_copy_is_editable_in_full(table):
    form = copy_of(table, "7-wonders")
    assert form.values["form-10-formula"].startswith("sets(7, [Wild symbols], [Compasses]")
    form.send(
        name="8 Wonders",
        max_players=8,
        rules="The end: after Age IV.\r\n\r\nBe kind",
        **{
            "form-1-label": "Gold",
            "tie-0-fewest_wins": "on",
            "form-10-place": 1,
            "form-0-place": 2,
        },
        **{"form-10-formula": "[gears] × compasses + Tablets + [Wild symbols]"},
    )
    sheet = saved()
    assert (sheet.max_players, sheet.bgg_id) == (8, None)
    assert sheet.rows[0].formula == "gear × compass + tablet + wild"
    assert [rule.text for rule in sheet.rules] == ["after Age IV.", "Be kind"]
    assert sheet.tiebreaks[0].rule == "Fewest Gold wins."
    for page in ("", "print/"):
        assert "coins" not in table.read(f"/sheets/{sheet.key}/{page}").lower()


def test_a_tiebreak_that_was_stored_under_its_rows_old_name_takes_the_new_one():
    step = {"key": "a", "unit": "Gems", "label": "Gems", "rule": "Most Gems wins.", "row": "a"}
    row = {"key": "a", "label": "Rubies"}
    sheet = Sheet(format=1, key="k", name="X", rows=[row], tiebreaks=[step])
    assert sheet.tiebreaks[0].rule == "Most Rubies wins."


@pytest.mark.parametrize(
    ("key", "changes", "problem"),
    [
        ("7-wonders", {"form-10-label": ""}, "Tablets and Wild symbols would score nothing."),
        ("yahtzee", {"form-0-label": ""}, "No row is called “Ones”. Look at the mark in “▸[Ones]"),
        ("yahtzee", {"form-6-formula": "[Bonus]"}, "circle: Upper section → Bonus → Upper section"),
        ("azul", {"form-1-label": "score track"}, "Another row has this name."),
        ("qwixx", {"form-0-steps": "1, 3, 6"}, "Give each count once, with a colon"),
        ("terra-mystica", {"form-1-prizes": ""}, "Say what first place scores."),
        ("lost-cities", {"rounds": 50}, "With 24 rows, a sheet has room for 12 rounds."),
        ("hearts", {"check-0-text": "It is {nothing}."}, "No row is called “nothing”."),
        ("arboretum", {"form-0-label": ""}, "Untick “Score Arboretum’s cards”."),
        ("azul", {"min_players": 9}, "This is less than the fewest players."),
    ],
)
def test_a_mistake_is_put_in_plain_words(table, key, changes, problem):
    page = words(copy_of(table, key).send(**changes))
    assert (problem in page, "rows." in page.replace("own rows.", "")) == (True, False)
    assert not OwnSheet.objects.exists()


def test_a_formula_left_open_follows_a_row_that_another_device_renames_and_moves(table):
    parts = rows({"label": "Gems"}, {"label": "Twice", "kind": "computed", "formula": "2 × gems"})
    opened(table.client, "/sheets/new/").send(name="Cave", **parts)
    stale, other = (editing(table.client, "sheet_edit", OwnSheet.objects.get()) for _ in range(2))
    other.send(**{"form-0-label": "Rubies", "form-0-place": 2, "form-1-place": 1})
    stale.send(**{"form-1-label": "Double", "form-0-place": 1, "form-1-place": 2})
    assert [(r.label, r.formula) for r in saved().rows] == [("Double", "2 × gems"), ("Rubies", "")]


def test_a_changed_file_replaces_its_sheet_and_the_old_one_waits(table):
    copy_of(table, "azul").send()
    own = OwnSheet.objects.get()
    text = table.client.get(f"/sheets/{own.uid}/download/").text
    for content in (text, *[text.replace("value = 7", "value = 8")] * 2):
        table.client.post("/sheets/upload/", {"file": SimpleUploadedFile("a", content.encode())})
    assert (saved().key, saved().rows[2].value) == (own.uid, 8)
    assert OwnSheet.objects.exclude(deleted_at=None).get().sheet.rows[2].value == 7

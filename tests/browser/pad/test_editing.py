"""A result's one Edit leads to everything that can be corrected."""

from playwright.sync_api import expect

from tests.helpers.tables import column, fresh


def test_edit_leads_on_to_the_place_the_note_and_the_winner(table, phone):
    play = table.play("Tak", {"Ann": 9, "Ben": 5})
    phone.open(play)
    expect(phone.page.locator("#winner")).to_have_count(0)
    for link, field, text in (
        ("Place or roles", "facts-place", "Inn"),
        ("Note or date", "notes", "Close"),
    ):
        phone.tap("Edit")
        phone.tap(link)
        phone.page.locator(f"[name={field}]").fill(text)
        phone.tap("Save")
        phone.sees("Ann wins")
        phone.sees(text)
        assert not fresh(play).pad.is_open
    phone.tap("Edit")
    phone.tap("Winner")
    phone.tap("Ann", "checkbox")
    phone.tap("Ben", "checkbox")
    phone.tap("Give the trophy")
    phone.sees("Ben wins")
    assert (column(play, "score"), column(play, "won")) == ([9, 5], [False, True])


def test_a_closed_pad_has_only_edit(table, phone):
    phone.open(table.play("Tak", {"Ann": 9, "Ben": 5}).pad)
    expect(phone.page.get_by_text("This game is finished.")).to_be_visible()
    expect(phone.page.get_by_text("Place or roles")).to_be_hidden()

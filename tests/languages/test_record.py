"""What the journal stored in English, and its own pages, in the reader's language."""

import pytest
from django.utils import translation

from journal._sheet_labels import row_label, unit_name
from journal.models import Change, Game, Player
from tests.forms import editing


@pytest.fixture
def reading(pseudo_language):
    with translation.override(pseudo_language):
        yield


@pytest.fixture
def abroad(table, pseudo_language):
    """The table, whose owner's browser asks for the pseudo-language."""
    table.client.defaults["HTTP_ACCEPT_LANGUAGE"] = pseudo_language
    return table


@pytest.mark.parametrize(
    ("game", "key", "label", "shown"),
    [
        ("Go", "round.3", "Round 3", "⟦Round 3⟧"),
        ("Go", "row.3.points", "Round 3", "⟦Round 3⟧"),
        ("Go", "row.3.bid", "Round 3: Bid", "⟦Round 3: Bid⟧"),
        ("Skull King", "row.3.bid", "Round 3: Bid", "⟦Round 3: ⟦Bid⟧⟧"),
        ("Go", "row.first", "Round 1", "Round 1"),
        ("Go", "round.4", "Not on the sheet", "⟦Not on the sheet⟧"),
        ("Go", "round.4", "Finale", "Finale"),
        ("Arboretum", "row.OA", "Oak", "⟦Oak⟧"),
        ("Arboretum", "row.mine", "Oak", "Oak"),
        ("Arboretum", "row.OA", "Old oak", "Old oak"),
        ("Go", "row.OA", "Oak", "Oak"),
    ],
)
def test_a_stored_label_is_translated_unless_it_is_somebodys_own(reading, game, key, label, shown):
    assert row_label(Game(name=game), key, label) == shown


def test_so_is_a_unit(reading):
    assert unit_name(Game(name="Trees", bgg_id=140934), "species") == "⟦species⟧"
    assert unit_name(Game(name="Arboretum"), "coins") == "coins"


def test_a_change_is_stored_in_english_and_worded_for_each_reader(abroad):
    sam = Player.add(abroad.group, "Sam to be")
    editing(abroad.client, "player_edit", sam).send(name="Sam")
    assert "⟦Renamed Sam to be to Sam.⟧" in abroad.read("/players/")
    assert "⟦Renamed Sam to be to Sam.⟧" in abroad.read("/deleted/")
    change = Change.objects.get()
    assert change.description == str(change) == "Renamed Sam to be to Sam."
    abroad.post("change_undo", change)
    assert "⟦Undone: ⟦Renamed Sam to be to Sam.⟧⟧" in abroad.read("/players/")


@pytest.mark.parametrize(
    ("stored", "is_known"),
    [
        ("Merged Sam into Samuel.", True),
        ("Gave a guest’s seat to Ash.", True),
        ("Renamed This is it to Go.", True),
        ("Changed 100% Orange.", True),
        ("dev is Dev.", True),
        ("Renamed Ticket to Ride to Trains.", False),
        ("Something else", False),
    ],
)
def test_an_older_change_is_recognised_where_that_is_sure(reading, stored, is_known):
    assert str(Change(description=stored)) == (f"⟦{stored}⟧" if is_known else stored)

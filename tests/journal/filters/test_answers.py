"""What the History says to its reader, who was not at every play."""

import pytest

from tests.helpers.journal.history import answer_on
from tests.helpers.shelf.shelves import shelve


@pytest.fixture
def plays(table):
    """Dev, who reads, missed the first play of Go."""
    table.play("Go", {"Mara": 2, "Kit": 1}, on="2024-03-01")
    table.play("Go", {"Dev": 2, "Kit": 1}, on="2025-03-01")
    table.play("Go", {"Dev": 1, "Kit": 2}, on="2025-03-02")


def test_your_record_counts_the_plays_that_you_were_in(table, plays):
    answer = answer_on(table.client, "/plays/?game=Go")
    assert answer == "Against others, you won 1 of 2. 3 plays of Go."
    assert "you won" not in answer_on(table.client, "/plays/?player=Mara")


def test_games_are_new_to_the_one_person_whom_the_filter_names(table, plays):
    assert "New to Dev 1 new game" in table.read("/stats/2025/?player=Dev")
    assert "1 new game" in table.read("/stats/?player=Dev&start=2025-01-01")
    for page in ("/stats/2025/", "/stats/2025/?player=Dev&player=Kit", "/stats/"):
        assert "new game" not in table.read(page)


def test_gathering_dust_says_whose_shelf_it_keeps_to(table, plays):
    shelve(table, "Go", "Mara")
    assert "Gathering dust Owned by Mara" in table.read("/stats/?owner=Mara")

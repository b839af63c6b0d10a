import pytest
from django.urls import reverse

from tests.helpers.arboretum_pads import drawn_on, enter
from tests.helpers.markup import words
from tests.helpers.tables import column, fresh, side_key


def how(table, play):
    return table.read(reverse("how_it_scored", args=[play.uid]))


def drawn(table, play):
    return drawn_on(table.client.get(reverse("how_it_scored", args=[play.uid])).text)


@pytest.fixture
def play(table):
    return table.start()


def test_cards_fill_the_species_rows_and_break_the_tie(table, play):
    enter(table, play)
    assert column(table.finish(play), "rank") == [2, 1, 3]
    assert "won on species, 5 to 3" in table.read(play)
    assert [(row["label"], row["value"]) for row in column(play, "breakdown")[0]] == [
        ("Dogwood", "5"),
        ("Oak", "8"),
        ("Willow", "4"),
    ]
    assert "Oak – 8 –" in table.read(play)


def test_how_it_scored_shows_scored_and_forgone_paths(table, play):
    enter(table, play)
    page = drawn(table, table.finish(play))
    assert "Mara 5 cards, +5 for all one species, +1 for starting on a 1, +2 for ending" in page
    assert "You: no right to score it 3 cards, mixed 3" in page


def test_the_deciding_card_is_named_only_while_the_cards_decide(table, play):
    enter(table, play)
    words = "Mara’s Willow 8 was worth 4 points. Without it, Dev would have won."
    assert words in table.read(table.finish(play))
    assert words in how(table, play)
    table.post("pad_reopen", play)
    table.type(play, 0, "1", "add.1")
    assert "would have won" not in how(table, play)


def test_paths_are_provisional_and_no_score_until_every_hand_is_in(table, play):
    calculation = enter(table, play, hands=(0, 1))
    assert calculation["provisional"][f"{side_key(play, 1)}:row.MA"] == "13"
    assert not [key for key in calculation["values"] if ":row." in key]
    assert "tick who has the right" in table.post("pad_finish", play).json()["message"]
    assert "Mara: provisional" in drawn(table, play)


def test_one_grid_with_ticked_rights_plays_against_typed_sums(table, play):
    enter(table, play, grids=[0], hands=())
    table.type(play, 0, "OA DO", "input.rights")
    table.type(play, 1, "WI", "input.rights")
    table.type(play, 1, "13")
    table.type(play, 2, "9")
    assert column(table.finish(play), "score") == [13, 13, 9]
    # Dev's species are counted from the grid; only Mara's are missing.
    assert b'value="3"' in table.client.get(play.get_absolute_url()).content
    assert "The right was ticked for Mara. No grid was entered for Mara." in drawn(table, play)


def test_a_grid_with_nothing_to_score_is_zero_not_blank(table, play):
    table.type(play, 0, "OA1 WI2", "input.grid")
    assert column(table.finish(play), "score") == [0, None, None]


@pytest.mark.parametrize(
    ("row", "score", "note"),
    [
        ("row.OA", 29, "20 was typed for Oak, and counts instead of the cards’ 8"),
        ("total", 20, "20 was typed for the total, and counts instead of the cards’ 17"),
    ],
)
def test_a_typed_value_overrules_the_cards_visibly(table, play, row, score, note):
    enter(table, play)
    table.type(play, 0, "20", row)
    assert column(table.finish(play), "score")[0] == score
    assert note in table.read(play)
    table.post("use_cards", play)
    assert column(play, "score") == [17, 17, 9]


def test_a_correction_that_cannot_be_scored_yet_is_mentioned_on_the_result(table, play):
    enter(table, play)
    table.post("pad_reopen", table.finish(play))
    table.type(play, 1, "", "input.hand")
    assert "from before a correction that is not finished" in table.read(play)


def test_scoring_by_cards_does_not_change_the_layout_of_the_next_game(table, play):
    enter(table, play)
    table.write(play, "pad:layout", "rows")
    table.finish(play)
    assert table.start().pad.texts() == {}


@pytest.mark.parametrize(
    ("row", "text", "message"),
    [
        ("input.grid", "OA9", "“OA9” is not a card"),
        ("input.hand", "OA2 oa2", "OA2 is entered twice"),
        ("input.rights", "OA XX", "“XX” is not a species"),
        ("input.deck", "OA2", "no such row"),
    ],
)
def test_a_bad_card_is_refused_by_name(table, play, row, text, message):
    answer = table.type(play, 0, text, row)
    assert answer["outcome"] == "refused"
    assert message in answer["message"]


def test_a_card_claimed_by_two_players_stops_the_finish(table, play):
    table.type(play, 0, "OA2", "input.grid")
    table.type(play, 1, "OA2", "input.hand")
    assert "Oak 2 is entered twice" in table.post("pad_finish", play).json()["message"]
    assert "OA2 is entered twice, for Dev and Mara" in how(table, play)


def test_a_short_hand_is_a_warning_and_scoring_goes_on(table, play):
    enter(table, play)
    table.type(play, 2, "JA8 CA6", "input.hand")
    assert column(table.finish(play), "score") == [17, 17, 9]
    assert "You: the hand has 2 cards, not 7." in table.read(play)


def test_the_games_page_adds_species_the_best_path_and_points_lost(table, play):
    enter(table, play)
    table.finish(play)
    typed = table.start()
    table.type(typed, 0, "6", "row.OA")
    page = table.read(table.finish(typed).game)
    assert "Oak 14 in 2 plays Maple 13 in 1 play Cassia 9 in 1 play Willow 8 in 1 play" in page
    assert "Best path ever Maple" in page
    assert "You 6 in 1 play" in page
    table.post("play_delete", play)
    assert "Best path ever" not in table.read(play.game)


def test_other_games_have_no_cards(table):
    play = table.start("Azul")
    assert table.client.get(reverse("cards", args=[play.uid])).status_code == 404
    assert table.type(fresh(play), 0, "OA2", "input.grid")["outcome"] == "refused"


def test_the_guide_is_open_and_its_example_comes_from_the_scorer(client):
    page = words(client.get("/sheets/arboretum/"))
    assert "Mara wins the tie on 17: 5 species to 3." in page
    assert "not affiliated" in page

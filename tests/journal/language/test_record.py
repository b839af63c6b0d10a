"""What the journal stored in English and what it says of results, in the reader's language."""

import datetime

import pytest
from django.utils import timezone, translation

from journal.language.wording import ordinal
from journal.models import Change, Game, Play, Player
from journal.plays.outcomes import Outcome, headline_for, remark
from journal.plays.sheet_labels import row_label, unit_name
from journal.templatetags.journal import ago
from tests.helpers.forms import editing
from tests.helpers.paths import KEPT_FORMATS
from tests.helpers.transfer.logs import bring


@pytest.fixture
def reading(pseudo_language):
    with translation.override(pseudo_language):
        yield


@pytest.mark.parametrize(
    ("game", "key", "label", "shown"),
    [
        ("Go", "round.3", "Round 3", "⁅Round 3⁆"),
        ("Go", "row.3.points", "Round 3", "⁅Round 3⁆"),
        ("Go", "row.3.bid", "Round 3: Bid", "⁅Round 3: Bid⁆"),
        ("Skull King", "row.3.bid", "Round 3: Bid", "⁅Round 3: ⁅Bid⁆⁆"),
        ("Go", "row.first", "Round 1", "Round 1"),
        ("Go", "round.4", "Not on the sheet", "⁅Not on the sheet⁆"),
        ("Go", "round.4", "Finale", "Finale"),
        ("Arboretum", "row.OA", "Oak", "⁅Oak⁆"),
        ("Arboretum", "row.mine", "Oak", "Oak"),
        ("Arboretum", "row.OA", "Old oak", "Old oak"),
        ("Go", "row.OA", "Oak", "Oak"),
    ],
)
def test_a_stored_label_is_translated_unless_it_is_somebodys_own(reading, game, key, label, shown):
    assert row_label(Game(name=game), key, label) == shown


def test_so_is_a_unit(reading):
    assert unit_name(Game(name="Trees", bgg_id=140934), "species") == "⁅species⁆"
    assert unit_name(Game(name="Arboretum"), "coins") == "coins"


def test_a_change_is_stored_in_english_and_worded_for_each_reader(table, pseudo_language):
    table.client.defaults["HTTP_ACCEPT_LANGUAGE"] = pseudo_language
    sam = Player.add(table.group, "Sam to be")
    editing(table.client, "player_edit", sam).send(name="Sam")
    assert "⁅Renamed Sam to be to Sam.⁆" in table.read("/players/")
    assert "⁅Renamed Sam to be to Sam.⁆" in table.read("/deleted/")
    change = Change.objects.get()
    assert change.description == str(change) == "Renamed Sam to be to Sam."
    table.post("change_undo", change)
    assert "⁅Undone: ⁅Renamed Sam to be to Sam.⁆⁆" in table.read("/players/")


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
    assert str(Change(description=stored)) == (f"⁅{stored}⁆" if is_known else stored)


@pytest.mark.parametrize(
    ("reason", "shown"),
    [
        ("won on species, 5 to 3", "⁅won on ⁅species⁆, ⁅5 to 3⁆⁆"),
        (
            "level on species, 3 each; won on nuts; bolts, too, 2.5 to 1 to -1",
            "⁅level on ⁅species⁆, 3 each⁆; ⁅won on nuts; bolts, too, ⁅⁅2,5 to 1⁆ to -1⁆⁆",
        ),
        ("won on a coin toss", "won on a coin toss"),
        ("level on species, 3 each; won on charm", "level on species, 3 each; won on charm"),
    ],
)
def test_a_stored_reason_is_worded_step_by_step(pseudo_language, reason, shown):
    play = Play(game=Game(name="Arboretum"), reason=reason)
    assert remark(play) == reason
    with translation.override(pseudo_language):
        assert remark(play) == shown


def test_the_plays_of_format_1_read_translated(table, pseudo_language):
    bring(table.group, (KEPT_FORMATS / "format-1/archive.zip").read_bytes())
    table.client.defaults["HTTP_ACCEPT_LANGUAGE"] = pseudo_language
    trees = table.read(Play.objects.exclude(reason="").get())
    assert "⁅Mara wins⁆ ⁅won on ⁅species⁆, ⁅5 to 3⁆⁆" in trees
    assert "⁅Oak⁆" in trees
    assert "Mara Dev Gems 12" in table.read(Play.objects.finished().get(game__name="Cave"))


@pytest.mark.parametrize(
    ("sides", "shown"),
    [
        ({"You": True, "Dev": False}, "⁅You wins⁆"),
        ({"Kit+Dev": True, "Mara": False}, "⁅Kit & Dev win⁆"),
        ({"Kit+Dev": True, "Mara": True}, "⁅Kit & Dev kaj Mara share it⁆"),
        ({"Dev": False}, "⁅Dev lost⁆"),
        ({"Dev": None}, "⁅Dev played solo⁆"),
    ],
)
def test_a_headline_is_one_sentence_in_which_a_name_is_only_a_name(reading, sides, shown):
    outcomes = [Outcome(names.split("+"), won) for names, won in sides.items()]
    assert headline_for(outcomes, is_finished=True, is_coop=False) == shown


def test_how_long_ago_is_one_phrase(reading):
    assert ago(timezone.now() - datetime.timedelta(days=3)) == "⁅3\xa0days ago⁆"


def test_ordinals_follow_the_languages_rules(pseudo_language):
    assert [*map(ordinal, (1, 2, 3, 4, 11, 22))] == ["1st", "2nd", "3rd", "4th", "11th", "22nd"]
    with translation.override(pseudo_language):
        assert ordinal(1) == "⁅1th⁆"


def test_a_typed_sum_is_shown_with_the_readers_mark(table):
    play = table.play("Go", {"Dev": "4 + 4.5", "Mara": "7.5"})
    table.client.defaults["HTTP_ACCEPT_LANGUAGE"] = "de"
    assert "4 + 4,5 🏆 8,5 Mara 7,5 " in table.read(play)
    assert "7.5" not in table.read(play)

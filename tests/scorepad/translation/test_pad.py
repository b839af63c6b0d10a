"""Phones at one pad each read their own language, and what they store is the same."""

import pytest
from django.test import Client
from django.urls import reverse
from django.utils.translation import override

from journal.models import Link
from scorepad.pads import logged_plays
from scorepad.rules.arboretum.cards import write_grid
from scorepad.rules.arboretum.files import worked_example
from scorepad.rules.sheets import Sheet
from scorepad.rules.sums import SumError, evaluate
from tests.helpers.arboretum_pads import drawn_on
from tests.helpers.languages.pseudo import peoples_words, unmarked
from tests.helpers.tables import column, fresh, side_key


def speak(client, language):
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = language
    return client


def guest_at(play, side, language):
    guest = speak(Client(), language)
    guest.post(Link.for_guests(play.night).path, {"side": side})
    return guest


def setup_for(client, play):
    return client.get(reverse("pad", args=[play.uid])).context["setup"]


def enter_the_example(table):
    play = table.start()
    for at, holding in enumerate(worked_example().holdings):
        table.type(play, at, write_grid(holding.grid), "input.grid")
        table.type(play, at, " ".join(map(str, holding.hand)), "input.hand")
    return play


@pytest.mark.parametrize(
    ("game", "layout", "rows"),
    [
        ("Arboretum", "rows", [{"row.OA": "1.5", "tiebreak.species": n} for n in "45"]),
        ("Hearts", "rows", [{"row.1.hearts": "13"}, {"row.1.hearts": "0", "row.1.queen": "1"}]),
        ("Rummy", "rounds", [{"round.1": "2.5"}, {"round.1": "3"}]),
        ("Rummy", "running", [{"add.a": "2.5", "add.b": "-1.25"}, {"add.a": "3"}]),
    ],
)
def test_what_is_stored_is_the_same_whoever_finishes(table, pseudo_language, game, layout, rows):
    stored = []
    for language in ("en", pseudo_language):
        speak(table.client, language)
        play = table.start(game, ["Dev", "Mara"])
        table.write(play, "pad:layout", layout)
        for at, texts in enumerate(rows):
            for row, text in texts.items():
                table.type(play, at, text, row)
        play = table.finish(play)
        sides = [column(play, field) for field in ("score", "score_text", "breakdown", "won")]
        stored.append([play.reason, play.pad.sheet_data, *sides])
    assert stored[0] == stored[1]


def test_a_logged_play_stores_its_sum_as_it_was_given(table):
    play = table.play("Rummy", {"Dev": 1, "Mara": 2})
    play.pad.delete()
    teams = [[*side.seats.all()] for side in play.sides.all()]
    with override("de"):
        logged_plays.record(play, teams, logged_plays.Outcome(["1.5+1", "2"], [False, False]), None)
    assert column(play, "score_text") == ["1.5+1", "2"]


def test_a_row_that_is_worked_out_as_zero_is_kept(table):
    play = table.start("Rummy", ["Dev"])
    rows = [{"key": "a", "label": "A"}, {"key": "b", "label": "Round trip", "formula": "0 × a"}]
    play.pad.take_sheet(Sheet(format=2, key="own", name="Rummy", rows=rows))
    table.type(play, 0, "3", "row.a")
    assert [line["label"] for line in column(table.finish(play), "breakdown")[0]] == [
        "A",
        "Round trip",
    ]


def test_a_refusal_and_an_unreadable_sum_reach_their_sender_translated(table, pseudo_language):
    play = table.start()
    speak(table.client, pseudo_language)
    assert table.type(play, 0, "1", "row.XX")["message"] == "⁅This pad has no such row.⁆"
    assert table.type(play, 0, "OA9", "input.hand")["message"].startswith("⁅“OA9” is not a card")
    table.type(play, 0, "1,500", "row.OA")
    problem = "⁅1.500 could be 1500 or 1,500. Type one of those.⁆"
    assert table.post("pad_finish", play).json()["message"] == f"⁅Dev, ⁅Oak⁆: {problem}⁆"


def test_a_sums_problem_is_not_kept_for_the_next_reader(pseudo_language):
    with override(pseudo_language), pytest.raises(SumError, match="⁅4,5,1 is"):
        evaluate("4.5.1")
    with pytest.raises(SumError, match=r"^4\.5\.1 is"):
        evaluate("4.5.1")


def test_each_poll_is_answered_in_its_own_language(table, pseudo_language):
    play = table.start()
    table.owner.language = pseudo_language
    table.owner.save()
    guest = guest_at(play, side_key(play, 1), "en")
    for side in (0, 1):
        table.type(play, side, "OA1", "input.hand")
    for _checked_then_quick in range(3):
        answers = [
            client.get(reverse("pad_state", args=[play.uid]), {"since": 0})
            for client in (table.client, guest)
        ]
        assert [answer["Content-Language"] for answer in answers] == [pseudo_language, "en"]
        assert [answer.json()["calculation"]["problem"] for answer in answers] == [
            "⁅⁅Oak⁆ 1 is entered twice. Remove one of them from the cards.⁆",
            "Oak 1 is entered twice. Remove one of them from the cards.",
        ]


@pytest.mark.parametrize(("coop", "name"), [(False, "Guest 2"), (True, "Guest 1")])
def test_an_unnamed_guest_keeps_their_column_and_signs_in_english(
    table, pseudo_language, coop, name
):
    sides = ["?+?"] if coop else ["?", "?"]
    play = table.start("Rummy", sides, coop=coop)
    side = side_key(play, len(sides) - 1)
    guest = guest_at(play, side, pseudo_language)
    edit = {"operation": "x", "key": f"{side}:total", "text": "5", "base": 0}
    guest.post(reverse("pad_edit", args=[play.uid]), edit)
    assert play.pad.cells.get(key=edit["key"]).author_name == name
    setup = setup_for(guest, play)
    assert (setup["ownSide"], setup["visitorName"]) == (side, name)
    assert setup["authorNames"].items() >= {name: f"⁅{name}⁆", "A guest": "⁅A guest⁆"}.items()
    assert setup_for(speak(guest, "en"), play)["ownSide"] == side

    later = table.start("Azul", sides, coop=coop)
    answer = speak(guest, pseudo_language).get(reverse("next_game", args=[play.uid])).json()
    assert answer["url"] == reverse("pad", args=[later.uid])


def test_a_guest_keeps_their_column_when_its_name_changes(table):
    play = table.start()
    guest = guest_at(play, side_key(play, 1), "en")
    table.group.players.filter(name="Mara").update(name="Marah")
    assert setup_for(guest, play)["ownSide"] == side_key(play, 1)


def test_a_session_that_holds_only_a_name_keeps_its_column(table, pseudo_language):
    play = table.start("Rummy", ["?", "?"])
    guest = speak(Client(), pseudo_language)
    session = guest.session
    session["guest_passes"] = {Link.for_guests(play.night).token: "Guest 2"}
    session.save()
    assert setup_for(guest, play)["ownSide"] == side_key(play, 1)


def test_the_referee_explains_and_warns_in_the_readers_language(table, pseudo_language):
    play = enter_the_example(table)
    table.type(play, 0, "WI3 WI5", "input.hand")
    table.type(play, 0, "3", "row.OA")
    table.type(play, 1, "2", "tiebreak.species")
    table.finish(play)
    speak(table.client, pseudo_language)
    page = table.client.get(reverse("how_it_scored", args=[play.uid])).text
    account = page[page.index('<form class="warnings"') : page.index("</main>")]
    assert unmarked(f"{account}<p>{drawn_on(page)}</p>", peoples_words()) == []
    assert "⁅Dev: 3 was typed for ⁅Oak⁆" in account


def test_arboretums_figures_are_not_kept_for_the_next_reader(table, pseudo_language):
    game = fresh(table.finish(enter_the_example(table))).game
    for language in ("en", pseudo_language, "en"):
        speak(table.client, language)
        assert ("⁅Maple⁆" in table.read(game)) == (language != "en")

import pytest
from django.contrib.sessions.models import Session
from PIL import Image
from playwright.sync_api import expect

from journal.models import Photo, Play, Player
from scorepad.away import arrival, kit
from scorepad.scoring.older_pads import cells_to_add
from tests.helpers.browser.away import AwayPhone
from tests.helpers.browser.leaving import out_of_reach
from tests.helpers.browser.looks import WIDE_FONT, axe_faults, what_sticks_out
from tests.helpers.tables import PASSWORD, column, names, picture

# The page has time to change between the taps, while its clock says that they came close together.
_TAP_TWICE = """async ([clientX, clientY]) => {
    const tap = () => document.elementFromPoint(clientX, clientY).dispatchEvent(
        new MouseEvent("click", { bubbles: true, cancelable: true, detail: 1, clientX, clientY }));
    const [began, now] = [Date.now(), Date.now];
    tap();
    await new Promise((later) => setTimeout(later, 400));
    Date.now = () => began + 200;
    tap();
    Date.now = now;
}"""


@pytest.fixture
def phone(new_phone, table, monkeypatch):
    return out_of_reach(new_phone(), table, monkeypatch)


def arrived():
    return list(Play.objects.filter(night__date__gt="2025-01-05").order_by("pk"))


def test_every_kind_of_play_comes_home_as_the_phone_showed_it(phone):
    page = phone.page
    phone.choose("azul", "Kit", "Ann")
    phone.sees("The record is 61, by Dev. It was last won by Dev, on 5 Jan 2025.")
    phone.look()
    page.get_by_text("More", exact=True).tap()
    page.get_by_label("Teams").check()
    page.get_by_text("Roles").tap()
    page.get_by_label("Role of Dev").fill("Tiler")
    phone.tap("Start")
    phone.has_status("Saved")
    page.get_by_label("Rounds").first.check()
    phone.press("1>2>5>1")
    phone.has_totals("6", "3")
    phone.tap("Finish")
    phone.sees("Dev & Kit win")
    phone.look()
    page.get_by_role("button", name="Rematch").dblclick()
    phone.press("1>2")
    phone.tap("Finish")
    phone.tap("Done", "link")

    phone.choose("Our own <b>game</b>")
    page.get_by_label("Co-op").check()
    page.get_by_label("No points").check()
    phone.tap("Start")
    phone.tap("We won")
    phone.sees("Won together")
    phone.tap("Done", "link")
    phone.tap("Log a play", "link")
    phone.sees("What did you play?")
    phone.choose("Skyjo", button="Log")
    page.get_by_label("Score of Dev").fill("1,000")
    phone.tap("Save")
    phone.sees("could be 1000 or 1.000")
    page.get_by_label("Score of Dev").fill("-12")
    phone.tap("Save")
    phone.sees("Type penalty points without a minus")
    page.get_by_label("Score of Dev").fill("12")
    page.get_by_label("Score of Mara").fill("9")
    page.get_by_label("Day").fill("2025-06-01")
    phone.tap("Save")
    phone.sees("Mara wins")
    assert phone.fits()

    phone.open("/nights/")
    phone.sees("4 plays from this phone are in the journal now.")
    teams, rematch, coop, logged = arrived()
    assert (names(teams), column(teams, "score")) == (["Dev & Kit", "Mara & Ann"], [6, 3])
    assert [str(role) for role in teams.seats()[0].roles.all()] == ["Tiler"]
    assert (column(rematch, "won"), teams.night.is_tonight) == ([False, True], True)
    assert (str(coop.game), coop.is_coop, column(coop, "won")) == (
        "Our own <b>game</b>",
        True,
        [True],
    )
    assert (str(logged.night.date), logged.started_at) == ("2025-06-01", None)


def test_a_moved_column_keeps_its_score(phone):
    phone.score("Plain", "1>2")
    phone.tap("Edit scores", "link")
    for name in ("More", "Move the columns", "Later", "Close"):
        phone.tap(name)
    phone.has_totals("2", "1")
    phone.tap("Done")
    phone.sees("Mara wins")


def test_what_has_not_been_sent_can_be_corrected_or_deleted(phone):
    phone.score("Plain", "1>2")
    phone.tap("Edit scores", "link")
    phone.page.locator("[data-cell]").first.tap()
    phone.press("0")
    phone.tap("Done")
    phone.sees("Dev wins")
    phone.tap("Game, players, place or date", "link")
    phone.look()
    phone.page.get_by_text("Dev", exact=True).locator("xpath=ancestor::label").tap()
    phone.tap("Save")
    phone.sees("That would lose the scores typed for Dev.")
    phone.page.get_by_label("Add a name").fill("Kit")
    phone.page.get_by_label("Game").fill("azul")
    phone.tap("Save")
    phone.sees("Kit wins")
    assert phone.stored()[0]["game"]["id"] == Play.objects.get().game.uid
    phone.tap("Delete this play")
    phone.tap("Delete")
    phone.sees("No play waits on this phone.")


def test_a_waiting_play_says_who_won(phone):
    phone.score("Azul", "1>2")
    phone.tap("Done", "link")
    phone.sees("Mara wins · Dev 1, Mara 2")


def tap_twice(phone, target):
    phone.look()
    target.scroll_into_view_if_needed()
    box = target.bounding_box()
    phone.page.evaluate(_TAP_TWICE, [box["x"] + box["width"] / 2, box["y"] + box["height"] / 2])


def test_a_double_tap_removes_one_photo_and_answers_one_question(phone, table):
    table.play("Azul", {"Dev": 1, "Mara": 2})
    phone.score("Azul", "1>2")
    photos = [picture(Image.new("RGB", (60, 40), hue)).read() for hue in ("red", "teal", "gold")]
    files = [{"name": "table.jpg", "mimeType": "image/jpeg", "buffer": each} for each in photos]
    phone.page.locator("[type=file]").set_input_files(files)
    removers = phone.page.get_by_label("Remove this photo")
    expect(removers).to_have_count(3)
    tap_twice(phone, removers.first)
    expect(removers).to_have_count(2)
    phone.tap("Rematch")
    phone.press("9>8")
    phone.tap("Finish")
    phone.sees("Dev wins")

    phone.open("/nights/")
    phone.sees("This phone has Dev 1, Mara 2")
    tap_twice(phone, phone.page.get_by_role("button", name="The same play"))
    phone.sees("2 plays from this phone are in the journal now.")
    kept = [column(play, "score") for play in arrived() if not play.deleted_at]
    assert (kept, Photo.objects.count()) == ([[1, 2], [9, 8]], 2)


def test_plays_of_another_journal_are_counted_too(phone, table):
    phone.score("Azul", "1>2")
    phone.page.evaluate(
        """async () => {
        const { change, every } = await import("/static/js/away/storage.js");
        const [kit] = await every("kits");
        await change("kits", "work", () => ({ ...kit, id: "work", chosenAt: "9999" }));
        }"""
    )
    phone.tap("Done", "link")
    phone.sees("1 play of another journal waits on this phone.")
    expect(phone.page.locator("main")).not_to_contain_text("No play waits")


def test_a_lost_reply_and_two_tabs_bring_it_once(phone):
    phone.score("Azul", "1>2")
    result = phone.page.url
    phone.drop_next_reply("**/plays/")
    phone.open("/nights/")
    phone.sees("Azul still waits on this phone.")
    phone.page.goto(result)
    phone.sees("it cannot be changed here")
    other = AwayPhone(phone.page.context.new_page(), phone.port)
    # Either tab may reload once the play has arrived, so a third one looks at what is stored.
    still = AwayPhone(phone.page.context.new_page(), phone.port)
    still.open("/health/")
    other.page.evaluate("(url) => { location = url; }", f"{phone.origin}/games/")
    phone.open("/players/")
    for _ in range(100):
        if not still.stored():
            break
        still.page.wait_for_timeout(100)
    assert (still.stored(), len(still.stored("arrivals")), len(arrived())) == ([], 1, 1)


def test_doubts_are_asked_and_a_different_result_is_told(phone, table, monkeypatch):
    phone.score("Azul", "1>2>3", "Kit")
    table.play("Azul", {"Dev": 1, "Mara": 2, "Kit": 4})
    write = arrival.write_play

    def score_otherwise(uid, away, names):
        away.cells[next(key for key, text in away.cells.items() if text == "1")] = "9"
        write(uid, away, names)

    monkeypatch.setattr(arrival, "write_play", score_otherwise)
    phone.open("/games/")
    phone.tap("The same person")
    phone.sees("Dev 1, Mara 2, Kit 4 (won by Kit). This phone has Dev 1, Mara 2, Kit 3")
    phone.tap("Keep both")
    phone.sees("The server scored Azul as Dev 9, Mara 2, Kit 3 (won by Dev).")
    phone.open("/players/")
    phone.tap("Dismiss")
    expect(phone.page.locator("#homecoming")).to_be_empty()
    assert (len(arrived()), Player.objects.filter(name="Kit").count()) == (2, 1)


def test_plays_outlast_a_lapsed_sign_in_and_an_upgrade(phone, table, monkeypatch):
    phone.score("Azul", "1>2")
    Session.objects.all().delete()
    monkeypatch.setattr(kit, "release_id", lambda: "newer")
    phone.come_home()
    phone.open("/")
    phone.sees("1 play waits on this phone. Sign in to send it.")
    assert not phone.stored()[0]["is_sent"]
    phone.page.locator("[name=username]").fill("Dev")
    phone.page.locator("[name=password]").fill(PASSWORD)
    phone.tap("Sign in")
    phone.sees("1 play from this phone is in the journal now.")
    assert column(*arrived(), "score") == [1, 2]


def test_a_full_storage_is_said_before_anything_is_typed(phone):
    # A browser with no room aborts the transaction.
    phone.page.add_init_script(
        "IDBObjectStore.prototype.put = function () { this.transaction.abort(); }"
    )
    phone.open("/#away")
    phone.sees("storage is full or blocked")
    phone.open("/away/")
    phone.sees("storage is full or blocked")
    expect(phone.page.get_by_label("Another game")).to_be_hidden()


def test_each_view_fits_a_small_phone_with_a_wide_font_and_passes_axe(phone):
    def check(words):
        phone.sees(words)
        assert what_sticks_out(phone.page, WIDE_FONT) == ""
        assert axe_faults(phone.page) == {}

    phone.page.emulate_media(reduced_motion="reduce")
    phone.page.set_viewport_size({"width": 360, "height": 640})
    phone.choose("Azul", "Kit Featherstonehaugh-Cholmondeley of Northumberland")
    check("The record is")
    phone.tap("Start")
    phone.press("1>2>3")
    check("Saved")
    phone.tap("Finish")
    check("Rematch")
    phone.tap("Done", "link")
    check("1 play waits")


def test_finish_asks_with_no_server_and_an_older_play_keeps_its_total(phone):
    phone.choose("Skyjo")
    phone.tap("Start")
    phone.page.get_by_label("Rounds").first.check()
    phone.press("4>5>6")
    phone.tap("Finish")
    phone.sees("There is nothing for Mara in round 2.")
    phone.tap("Finish anyway")
    phone.sees("Mara wins")
    (play,) = phone.stored()
    side = play["sides"][0]["key"]
    older = play | {"format": 1, "cells": play["cells"] | {f"{side}:add.a": "7.5"}}
    upgrade = (
        "async (play) => (await import('/static/js/away/older-plays.js')).upgraded(play).cells"
    )
    assert phone.page.evaluate(upgrade, older) == older["cells"] | cells_to_add(older["cells"])
    assert cells_to_add(older["cells"]) == {f"{side}:add.az": "-7.5"}

import datetime

from playwright.sync_api import expect

from journal.models import Play
from tests.helpers.log_forms import facts_in_words, logging
from tests.helpers.transfer.logs import results


def test_yesterdays_winner_takes_four_taps(table, phone):
    for game in ("Hive", "Go", "Azul"):
        table.play(game, {"Dev": 1, "Mara": 2}, on="2026-01-05")
    phone.open("/")
    phone.tap("Log one from yesterday", "link")
    phone.tap("Hive", "radio")
    phone.tap("Mara won", "checkbox")
    phone.tap("Save")
    phone.sees("Mara wins")
    yesterday = table.group.night_date() - datetime.timedelta(days=1)
    assert results(table.group)[-1] == f"{yesterday} Hive: Dev, Mara won"


def test_a_suggested_place_shows_without_scrolling_and_a_guest_takes_one_tap(table, phone):
    form = logging(table, day="2026-01-05").facts(place="Inn")
    form.press(add="guest")
    form.save()
    phone.open("/log/")
    place = phone.page.get_by_role("button", name="Place Inn")
    expect(place).to_be_in_viewport()
    phone.tap("+ Guest")
    expect(phone.page.locator("[name$=-playing]:checked")).to_have_count(4)
    place.tap()
    phone.page.locator("[name=facts-place]").fill("")
    expect(place).to_be_hidden()


def test_the_screen_follows_the_game_and_keeps_what_was_typed(table, phone):
    form = logging(table, "Sky").set(sides="coop").row("Dev", roles="Pilot")
    form.facts(scenario="Oslo").save()
    logging(table, "Azul").save()
    phone.open("/log/")
    page = phone.page
    expect(page.get_by_label("Role of Dev")).to_be_hidden()
    page.locator("summary", has_text="More").tap()
    page.locator("summary", has_text="Length").tap()
    page.keyboard.type("1:10\n")
    phone.tap("Sky", "radio")
    page.get_by_label("Role of Mara").fill("Pilot")
    expect(page.get_by_label("Mara won")).to_be_hidden()
    page.locator("summary", has_text="Scenario").tap()
    page.locator("[name=facts-scenario]").fill("Fog;")
    phone.tap("Oslo")
    page.get_by_label("Won", exact=True).tap()
    page.locator("summary", has_text="More").tap()
    page.locator("summary", has_text="Repeats").tap()
    page.get_by_role("button", name="3").tap()
    phone.tap("Save and log another")
    phone.sees("Logged 3 plays of Sky.")
    assert facts_in_words(Play.objects.latest("pk")) == "Fog | Oslo | 70 min | Mara: Pilot"


def test_dealing_and_pausing(table, phone):
    table.play("Go", {"Dev": 1, "Mara": 2})
    phone.open("/play/?game=Go")
    phone.tap("Pick who goes first")
    expect(phone.page.locator(".turn:visible [selected]")).to_have_text(["1st"])
    phone.tap("Start")
    phone.has_status("Saved")
    phone.tap("More")
    phone.page.get_by_text("Pause the clock").tap()
    expect(phone.page.get_by_text("The clock is paused.")).to_be_visible()
    phone.page.get_by_text("Carry on").tap()
    expect(phone.page.get_by_text("The clock is paused.")).to_be_hidden()
    phone.has_status("Saved")
    play = Play.objects.latest("pk")
    assert len(play.first_players()) == 1
    assert list(play.pad.edits.order_by("pk").values_list("text", flat=True)) == ["1", ""]


def test_another_game_drops_a_campaigns_roles_and_keeps_a_place_typed_meanwhile(table, phone):
    logging(table, "Skyjo").set(win_rule="lowest").save()
    campaign = logging(table).row("Dev", roles="Red").facts(campaign="League").save().campaign
    phone.open(f"/log/?campaign={campaign.uid}")
    page, held = phone.page, []
    page.route("**/log/**", lambda route: held.append(route), times=1)
    phone.tap("Skyjo", "radio")
    page.locator("summary", has_text="Place").tap()
    page.keyboard.type("Inn")
    held[0].continue_()
    page.locator("summary", has_text="More Lowest wins").tap()
    page.locator("summary", has_text="Length").tap()
    page.keyboard.type("1.5")
    phone.tap("Save")
    expect(page.get_by_text("Write the length in minutes")).to_be_in_viewport()
    page.get_by_label("Length").fill("")
    phone.tap("Save")
    phone.sees("No winner recorded")
    assert facts_in_words(Play.objects.latest("pk")) == "Inn"


def test_arboretum_asks_little_besides_its_people(table, phone):
    controls = phone.page.locator(
        "main :is(a, button, input, select, summary):not(.seat *):visible"
    )
    phone.open("/play/?game=Arboretum")
    expect(phone.page.get_by_label("Add a name")).to_be_visible()
    assert controls.count() <= 9
    for day, place in enumerate(["Inn", "Club", "Home", "Work"], start=1):
        logging(table, "Arboretum", day=f"2026-01-0{day}").facts(place=place).save()
    phone.open("/play/?game=Arboretum")
    assert controls.count() <= 9
    phone.tap("Home")
    phone.page.locator("summary", has_text="More").tap()
    phone.tap("Co-op", "radio")
    phone.tap("Start")
    phone.has_status("Saved")
    play = Play.objects.latest("pk")
    assert (play.place.name, play.is_coop) == ("Home", True)


def test_a_suggested_place_follows_the_day(table, phone):
    yesterday = table.group.night_date() - datetime.timedelta(days=1)
    logging(table, day=yesterday).facts(place="Inn").save()
    logging(table).facts(place="Home").save()
    phone.open("/log/")
    expect(phone.page.locator(".place .value")).to_have_text("Home")
    phone.tap("Yesterday", "radio")
    expect(phone.page.locator(".place .value")).to_have_text("Inn")


def test_a_narrow_phone_cuts_nothing_and_keeps_a_trophy_by_its_name(table, phone):
    name = "Maximiliane Wolkenstein-Rodenegg"
    logging(table, people=(name, "Dev")).row("Dev", roles="Cats").save()
    page = phone.page
    page.set_viewport_size({"width": 360, "height": 664})
    phone.open("/log/")
    page.get_by_label(f"Score of {name}").fill("12+14+3+22+8+11+4")
    page.get_by_label(f"Role of {name}").fill("The Woodland Alliance")
    seat = page.locator(".seat", has_text=name)
    for part in seat.locator("> :visible").all():
        assert part.evaluate("(part) => part.scrollWidth <= part.clientWidth")
    person, trophy = (chip.bounding_box() for chip in seat.locator(".chip").all())
    assert person["y"] <= trophy["y"] < person["y"] + person["height"]

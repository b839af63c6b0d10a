"""The real server gets SIGKILL, again and again, while a phone sends its plays."""

import signal

from PIL import Image
from playwright.sync_api import expect

from tests.helpers.browser.away import AwayPhone
from tests.helpers.releases import dying_release
from tests.helpers.servers import Server, Visitor, archived_plays, migrated
from tests.helpers.tables import picture


def photo(colour):
    return picture(Image.new("RGB", (60, 40), colour)).read()


def score_with_photos(phone, game, keys, photos, *newcomers):
    phone.score(game, keys, *newcomers)
    files = [{"name": "table.jpg", "mimeType": "image/jpeg", "buffer": each} for each in photos]
    phone.page.locator("[type=file]").set_input_files(files)
    expect(phone.page.locator("canvas")).to_have_count(len(photos))
    phone.tap("Done", "link")


def test_each_play_and_photo_arrives_once(new_context, tmp_path):
    data = migrated(tmp_path)
    red, green, blue, grey = map(photo, ("red", "green", "blue", "grey"))

    def send_until_killed(server):
        """Gives the games whose plays are still on the phone."""
        phone.open("/players/")
        assert server.process.wait(30) == -signal.SIGKILL
        phone.sees("Third still waits on this phone.")
        return sorted(play["game"]["name"] for play in phone.stored())

    def dying_at(model, number, is_committed):
        command = dying_release(model, number, is_committed)
        return Server(data, "serve", port=phone.port, command=command)

    # It dies with the first play half written.
    with Server(data, "serve", command=dying_release("Pad", 1, is_committed=False)) as server:
        phone = AwayPhone(new_context().new_page(), server.port)
        phone.take_cookies(Visitor.first_at(server).cookies)
        phone.set_up()
        phone.leave_home()
        phone.open("/away/")
        score_with_photos(phone, "First", "1>2", [red], "Kit")
        score_with_photos(phone, "Second", "4>3", [green, blue])
        score_with_photos(phone, "Third", "5>6", [grey])
        assert send_until_killed(server) == ["First", "Second", "Third"]

    # It has stored the second play, and dies before it answers.
    with dying_at("Play", 2, is_committed=True) as server:
        assert send_until_killed(server) == ["Second", "Third"]

    # It has answered for that play, and dies before it has stored a photo of it.
    with dying_at("Photo", 1, is_committed=False) as server:
        assert send_until_killed(server) == ["Second", "Third"]

    # It has stored one of the two photos, and dies before it answers.
    with dying_at("Photo", 1, is_committed=True) as server:
        assert send_until_killed(server) == ["Second", "Third"]

    with Server(data, "serve", port=phone.port):
        phone.open("/players/")
        phone.sees("2 plays from this phone are in the journal now.")
        assert (phone.stored(), phone.stored("photos"), phone.errors) == ([], [], [])
    assert [
        (play["game"], [float(side["score"]) for side in play["sides"]], play["photos"])
        for play in archived_plays(data)
    ] == [
        ("First", [1, 2], [red]),
        ("Second", [4, 3], [green, blue]),
        ("Third", [5, 6], [grey]),
    ]

"""The real server pushes each change, to those who may see it."""

import signal
from contextlib import ExitStack, closing

import pytest

from tests.helpers.databases import IS_POSTGRESQL, outage
from tests.helpers.servers import RemotePad, Server, Stream, Visitor, migrated


@pytest.fixture
def pad(server):
    return RemotePad.start(Visitor.first_at(server), "Azul", ["Dev", "Mara"])


def guest_at(pad):
    guest = Visitor(pad.visitor.port)
    url = pad.visitor.post(f"{pad.path}invite/").json()["url"]
    return guest.enter(url[url.index("/join/") :], side=pad.sides[1])


def test_a_stream_has_everything_and_then_each_change(pad):
    first, second = (f"{side}:total" for side in pad.sides)
    pad.write(first, "4")
    with closing(Stream(pad.visitor, pad.path)) as stream:
        assert stream.next()["cells"][first]["text"] == "4"
        pad.write(second, "7")
        assert list(stream.next()["cells"]) == [second]
        pad.visitor.post(f"{pad.play_path}delete/")
        assert stream.next()["isDeleted"]


def test_a_stranger_gets_no_stream_and_revoking_ends_a_guests(pad):
    with closing(Stream(Visitor(pad.visitor.port), pad.path)) as stream:
        assert (stream.response.status, stream.next()) == (204, None)
    night = pad.visitor.find(pad.path, r"/nights/\w{12,}/")
    with closing(Stream(guest_at(pad), pad.path)) as stream:
        assert stream.next()
        pad.visitor.post(f"{night}share/", revoke="guest")
        pad.write(f"{pad.sides[0]}:total", "4")
        assert stream.next() is None


def test_each_stream_is_in_its_readers_language(server):
    pad = RemotePad.start(Visitor.first_at(server), "Arboretum", ["Dev", "Mara"])
    guest = guest_at(pad)
    pad.write(f"{pad.sides[0]}:input.hand", "OA1 OA2 OA3")
    twice = {"en": "is entered twice", "de": "ist doppelt", "fr": "est saisie deux fois"}

    def hears(stream, words):
        while words not in stream.next()["calculation"]["problem"]:
            pass  # A state that never comes ends in a timeout.

    readers = [(pad.visitor, "en"), (guest, "en"), (guest, "fr")]
    with ExitStack() as stack:
        streams = [stack.enter_context(closing(Stream(v, pad.path, code))) for v, code in readers]
        assert all(stream.next() for stream in streams)
        for choice, value in (("", 1), ("de", 2), ("de", 3)):
            pad.visitor.post("/account/language/", language=choice)
            pad.write(f"{pad.sides[1]}:input.hand", f"OA{value}")
            for stream, code in zip(streams, (choice or "en", "en", "fr"), strict=True):
                hears(stream, f"{value} {twice[code]}")


def test_signing_out_ends_a_stream(pad):
    with closing(Stream(pad.visitor, pad.path)) as stream:
        assert stream.next()
        pad.visitor.post("/signout/")
        assert stream.next() is None


def test_a_guest_hears_that_the_next_game_has_started(pad):
    night, guest = pad.visitor.find(pad.path, r"/nights/\w{12,}/"), guest_at(pad)
    with (
        closing(Stream(guest, night)) as page,
        closing(Stream(guest, f"{pad.play_path}next/")) as lead,
    ):
        before, result_alone = page.next(), lead.next()
        following = RemotePad.start(pad.visitor, "Go", ["Dev", "Mara"])
        assert page.next() != before
        assert [*result_alone] == ["result"]
        table_view = f"{following.play_path}table/"
        assert lead.next() == {**result_alone, "url": following.path, "table": table_view}


def test_ctrl_c_stops_the_server_with_streams_open(server, pad):
    with closing(Stream(pad.visitor, pad.path)) as stream:
        assert stream.next()
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(20) == 0
        assert server.process.stdout.read().strip() == ""


def test_an_upload_past_the_limit_is_refused_before_it_is_sent(pad):
    with closing(pad.visitor.connect()) as connection:
        connection.request("POST", "/transfer/", headers={"Content-Length": str(2**30 + 1)})
        assert connection.getresponse().status == 413


@pytest.mark.skipif(not IS_POSTGRESQL, reason="Only PostgreSQL can tell another process.")
def test_a_stream_hears_of_an_edit_at_another_process_on_postgresql(tmp_path, pad):
    with Server(tmp_path, "serve") as other:
        there = Visitor(other.port, pad.visitor.cookies)
        with closing(Stream(there, pad.path)) as stream:
            assert stream.next()
            stream.connection.sock.settimeout(10)  # Sooner than its own check would notice.
            pad.write(f"{pad.sides[0]}:total", "4")
            assert stream.next()["revision"] == 1
            pad.visitor.post("/signout/")
            assert stream.next() is None


@pytest.mark.skipif(not IS_POSTGRESQL, reason="SQLite has no server to lose.")
def test_an_outage_of_postgresql_is_one_line_and_the_table_carries_on(tmp_path, capfd):
    with Server(migrated(tmp_path), "serve") as server:
        pad = RemotePad.start(Visitor.first_at(server), "Azul", ["Dev", "Mara"])
        cell = f"{pad.sides[0]}:total"
        pad.write(cell, "4")
        with closing(Stream(pad.visitor, pad.path)) as stream, outage(str(tmp_path)):
            assert stream.next()
            for _ in range(10):
                assert pad.send(cell, "5").status == 503
                assert pad.visitor.get("/").status == 503
        with closing(Stream(pad.visitor, pad.path)) as stream:
            assert stream.next()["cells"][cell]["text"] == "4"
            pad.write(cell, "6")
            assert stream.next()["cells"][cell]["text"] == "6"
        assert "Azul" in pad.visitor.read("/")
    log = capfd.readouterr().err
    assert len(log.splitlines()) == 1, log
    assert "The database cannot be used" in log

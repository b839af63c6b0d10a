"""What Windows and macOS do differently with sockets, as far as Linux can stand in for them."""

import asyncio
import io
import socket
from unittest import mock

from scorepad.management.commands import launch, serve
from scorepad.server.uvicorn_app import WebServer


def test_windows_gets_the_event_loop_that_outlives_a_failed_accept():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        config = WebServer(listener).uvicorn.config
    with mock.patch("sys.platform", "win32"):
        assert config.get_loop_factory() is asyncio.SelectorEventLoop


def test_the_launcher_passes_over_a_port_that_another_program_has_on_localhost(db, monkeypatch):
    # On macOS, listening on every address succeeds beside that program.
    monkeypatch.setattr(serve.Command, "_listen", lambda self, host, port: port)
    monkeypatch.setattr(
        serve.Command, "handle", lambda self, host, port: chosen.append(self._listen(host, port))
    )
    monkeypatch.setattr(launch, "count_in_use", lambda *arguments: 0)
    monkeypatch.setattr(launch.running.this_server, "launch_flags", None)
    chosen, output = [], io.StringIO()
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        launch.Command(output).handle(host="0.0.0.0", port=port)
    launch.Command(output).handle(host="0.0.0.0", port=port)
    assert chosen[0] > port == chosen[1]
    assert f"Another program has port {port}." in output.getvalue()

import shutil
import socket
import subprocess
from contextlib import contextmanager

import pytest

from tests.helpers.paths import ROOT
from tests.helpers.servers import COMMAND, PASSWORD, Visitor, migrated, process_options


@contextmanager
def launched(data, port):
    """Its browser prints the address that it is to open."""
    options = process_options(data, {})
    options["env"] |= {"BROWSER": "echo Opened %s", "DISPLAY": ":none"}
    command = [COMMAND, "launch", "--host", "127.0.0.1", "--port", str(port)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, **options) as process:
        try:
            yield process
        finally:
            process.terminate()
            process.wait(20)
    assert process.returncode in (0, -15)


def opened(process):
    url = next(line for line in process.stdout if line.startswith("Opened")).split()[1]
    port, _, path = url.removeprefix("http://127.0.0.1:").partition("/")
    return int(port), f"/{path}"


def test_it_finds_a_port_opens_the_browser_and_rescues_a_password(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as other:
        taken = other.getsockname()[1]
        with launched(tmp_path, taken) as first:
            port, path = opened(first)
            assert port != taken
            Visitor(port).enter(path, name="Zoë", password=PASSWORD)
            with launched(tmp_path, taken) as second:
                assert opened(second) == (port, "/")
                assert second.wait(20) == 0
            print("nobody\n\nzoë", file=first.stdin, flush=True)
            assert "The accounts here are: Zoë." in next(x for x in first.stdout if "accounts" in x)
            assert "Hello, Zoë" in Visitor(port).read(opened(first)[1])


def test_two_double_clicks_at_once_start_one_server(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with launched(migrated(tmp_path), port) as first, launched(tmp_path, port) as second:
        assert opened(first) == opened(second)


@pytest.mark.parametrize("launcher", ["Start-Linux.sh", "Start-macOS.command"])
def test_with_no_python_a_launcher_says_where_to_get_one(tmp_path, launcher):
    project, tools = tmp_path / "My games (1)", tmp_path / "bin"
    shutil.copytree(ROOT / "scripts", project / "scripts")
    for name in (launcher, "pyproject.toml", "constraints.txt"):
        shutil.copy(ROOT / name, project)
    tools.mkdir()
    for name in ("sh", "dirname", "readlink", "cat", "cksum"):
        (tools / name).symlink_to(shutil.which(name))
    done = subprocess.run(
        [project / launcher], env={"PATH": str(tools)}, input="\n", capture_output=True, text=True
    )
    assert done.returncode == 1
    assert "https://www.python.org/downloads/" in done.stderr
    assert "Press Enter" in done.stdout

"""Runs the real `tallynight` command, on loopback."""

import os
import re
import subprocess
import sys
from pathlib import Path

# scripts/test-install points this at a wheel, or at an install from git.
COMMAND = os.environ.get("TALLYNIGHT_TEST_COMMAND") or Path(sys.executable).with_name("tallynight")


def _options(data):
    environment = {**os.environ, "TALLYNIGHT_DATA": str(data), "BROWSER": "true"}
    return {"env": environment, "cwd": Path(data).anchor, "text": True, "stdout": subprocess.PIPE}


def run(data, *arguments):
    return subprocess.run(
        [COMMAND, *arguments], stderr=subprocess.PIPE, timeout=60, **_options(data)
    )


class Server:
    def __init__(self, data, *arguments, port=0):
        command = [COMMAND, *arguments, "--host", "127.0.0.1", "--port", str(port)]
        self._process = subprocess.Popen(command, **_options(data))
        self.banner = ""
        for line in self._process.stdout:
            self.banner += line
            if "Ctrl+C" in line:
                break
        link = re.search(r"http://127.0.0.1:(\d+)(\S*)", self.banner)
        assert link, "The server did not start."
        self.port, self.link_path = int(link[1]), link[2]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._process.terminate()
        self._process.communicate(timeout=20)

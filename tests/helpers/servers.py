"""Runs the real `tallynight` command, on loopback, and visits it without a browser."""

import atexit
import http.client
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from contextlib import closing
from dataclasses import dataclass
from functools import cache, partial
from http.cookies import SimpleCookie
from pathlib import Path
from resource import RLIMIT_FSIZE, setrlimit
from urllib.parse import quote
from uuid import uuid4
from zipfile import ZipFile

from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from tests.helpers.databases import copy_database, database_url_for
from tests.helpers.markup import words

# scripts/test-install points this at a wheel, or at an install from git.
COMMAND = os.environ.get("TALLYNIGHT_TEST_COMMAND") or Path(sys.executable).with_name("tallynight")
PASSWORD = "oak and willow"


@cache
def home_for(data_folder):
    """Backups go to the home folder by default, so each server gets one that is thrown away."""
    return _throwaway_folder()


def migrated(data_folder):
    """Gives the folder a migrated database and static files, which saves seconds at its start."""
    data_folder.mkdir(exist_ok=True)
    copy_database(_migrated_folder(), data_folder)
    shutil.copytree(_collected_files(), data_folder / "static", dirs_exist_ok=True)
    return data_folder


@cache
def _migrated_folder():
    folder = _throwaway_folder()
    succeed(folder, "migrate")
    return folder


@cache
def _collected_files():
    folder = _throwaway_folder()
    copy_database(_migrated_folder(), folder)
    Server(folder, "serve").stop()
    return folder / "static"


def _throwaway_folder():
    folder = tempfile.mkdtemp(prefix="tallynight-tests-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return Path(folder)


def process_options(data, environment):
    ours = ("TALLYNIGHT_", "DJANGO_", "XDG_CONFIG_HOME")
    inherited = {name: text for name, text in os.environ.items() if not name.startswith(ours)}
    # Only tests/network/ may send multicast, inside the namespaces that it makes.
    environment = {"database_url": database_url_for(str(data)), "announce": "0", **environment}
    own = {f"TALLYNIGHT_{name.upper()}": text for name, text in environment.items()}
    everything = {**inherited, **own, "TALLYNIGHT_DATA": str(data), "BROWSER": "true"}
    everything["HOME"] = str(home_for(str(data)))
    return {"env": everything, "cwd": Path(data).anchor, "text": True, "stdout": subprocess.PIPE}


def run(data, *arguments, command=(COMMAND,), **environment):
    return subprocess.run(
        [*command, *arguments],
        stderr=subprocess.PIPE,
        timeout=120,
        **process_options(data, environment),
    )


def succeed(data, *arguments, **environment):
    done = run(data, *arguments, **environment)
    assert done.returncode == 0, done.stderr
    return done.stdout


def refusal(data, *arguments, **environment):
    done = run(data, *arguments, **environment)
    assert done.returncode
    assert "Traceback" not in done.stderr
    return done.stderr


def archived_plays(data):
    """The journal's plays, deleted ones too, with their games' names and their photos' bytes."""
    path = _throwaway_folder() / "journal.zip"
    succeed(data, "export_plays", "--format", "archive", "--output", path)
    with ZipFile(path) as archive:
        journal = json.loads(archive.read("journal.json"))
        games = {game["id"]: game["name"] for game in journal["games"]}
        for play in journal["plays"]:
            own = [photo for photo in journal["photos"] if photo.get("play") == play["id"]]
            play["photos"] = [archive.read(photo["file"]) for photo in own]
            play["game"] = games[play["game"]]
    return journal["plays"]


def start(data, *arguments, largest_file=None, command=(COMMAND,), **environment):
    """With `largest_file`, its disk is full for any file past that many bytes."""
    limit = largest_file and partial(setrlimit, RLIMIT_FSIZE, (largest_file, largest_file))
    return subprocess.Popen(
        [*command, *arguments], preexec_fn=limit, **process_options(data, environment)
    )


class Server:
    def __init__(self, data, *arguments, port=0, **environment):
        address = ["--host", "127.0.0.1", "--port", str(port)]
        self.process = start(data, *arguments, *address, **environment)
        self.banner = ""
        for line in self.process.stdout:
            self.banner += line
            if "Ctrl+C" in line:
                break
        assert "Ctrl+C" in self.banner, "The server did not start."
        self.port = int(re.search(r"http://127.0.0.1:(\d+)", self.banner)[1])
        self.link_path = re.search(r"https?://[\w.:]+(\S*)", self.banner)[1]

    def megabytes(self):
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.search(r"VmRSS:\s+(\d+)", status)[1]) / 1000

    def stop(self):
        self.process.terminate()
        self.process.communicate(timeout=20)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()


@dataclass
class Answer:
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def text(self):
        return self.body.decode()

    def json(self):
        return json.loads(self.body)


class Visitor:
    """Keeps cookies, and follows no redirect."""

    def __init__(self, port, cookies=()):
        self.port, self.cookies = port, dict(cookies)

    @classmethod
    def first_at(cls, server):
        return cls(server.port).enter(server.link_path, name="Dev", password=PASSWORD)

    @classmethod
    def signed_in(cls, server):
        return cls(server.port).enter("/signin/", username="Dev", password=PASSWORD)

    def enter(self, path, **fields):
        self.get(path)
        assert self.post(path, **fields).status == 302
        return self

    def connect(self):
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)

    def get(self, path, headers=()):
        return self._send("GET", path, None, dict(headers))

    def post(self, path, /, headers=(), **fields):
        usual = {"Content-Type": MULTIPART_CONTENT, "X-CSRFToken": self.cookies["csrftoken"]}
        return self._send("POST", path, encode_multipart(BOUNDARY, fields), usual | dict(headers))

    def read(self, path):
        answer = self.get(path)
        assert answer.status == 200
        return words(answer)

    def find(self, path, pattern):
        return re.search(pattern, self.get(path).text)[0]

    def _send(self, method, path, body, headers):
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        with closing(self.connect()) as connection:
            connection.request(method, path, body, {"Cookie": cookies, **headers})
            response = connection.getresponse()
            answer = Answer(response.status, response.headers, response.read())
        for header in response.headers.get_all("Set-Cookie", []):
            self.cookies |= {name: part.coded_value for name, part in SimpleCookie(header).items()}
        return answer


class RemotePad:
    """Edits a pad as its page's scripts do."""

    def __init__(self, visitor, path):
        self.visitor, self.path, self.versions = visitor, path, {}
        setup = json.loads(visitor.find(path, r'(?<=type="application/json">).*(?=</script>)'))
        self.sides = [side["key"] for side in setup["sides"]]

    @classmethod
    def start(cls, visitor, game, names):
        rows = {"form-TOTAL_FORMS": len(names), "form-INITIAL_FORMS": 0}
        for index, name in enumerate(names):
            row = {"playing": "on", "team": 1, "kind": "player", "name": name}
            rows |= {f"form-{index}-{field}": text for field, text in row.items()}
        answer = visitor.post(
            f"/play/?game={quote(game)}", win_rule="highest", sides="alone", **rows
        )
        return cls(visitor, answer.headers["Location"])

    def send(self, key, text):
        edit = {"key": key, "text": text, "base": self.versions.get(key, 0)}
        return self.visitor.post(f"{self.path}edits/", operation=uuid4().hex, **edit)

    @property
    def play_path(self):
        return self.path.removesuffix("pad/")

    def write(self, key, text):
        answer = self.send(key, text)
        assert answer.status == 200, answer.text
        assert answer.json()["outcome"] == "applied"
        self.versions[key] = answer.json()["version"]

    def texts(self):
        cells = self.visitor.get(f"{self.path}state/").json()["cells"]
        self.versions = {key: cell["version"] for key, cell in cells.items()}
        return {key: cell["text"] for key, cell in cells.items()}


class Stream:
    def __init__(self, visitor, path, language="en"):
        self.connection = visitor.connect()
        cookies = "; ".join(f"{name}={value}" for name, value in visitor.cookies.items())
        headers = {"Cookie": cookies, "Accept-Language": language}
        self.connection.request("GET", f"{path}stream/", headers=headers)
        self.response = self.connection.getresponse()

    def next(self):
        """None once it has ended."""
        while line := self.response.readline():
            if line.startswith(b"data: {"):
                return json.loads(line[6:])
        return None

    def close(self):
        self.connection.close()

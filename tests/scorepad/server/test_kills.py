"""The server is killed without warning, while it takes edits, photos and imports."""

import csv
import http.client
import io
import re
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count
from random import Random

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from tests.helpers.random_runs import cases
from tests.helpers.servers import RemotePad, Server, Visitor, migrated
from tests.helpers.tables import picture

KILLS = cases(20)
PLAYS_A_LOG = 200
CUT_OFF = (OSError, http.client.HTTPException)


class Evening:
    """Each of its three jobs goes on until the server dies, and notes what was acknowledged."""

    def __init__(self, visitor):
        self.pad = RemotePad.start(visitor, "Azul", ["Dev", "Mara"])
        self.cell = f"{self.pad.sides[0]}:total"
        self.pad.write(self.cell, "0")
        # As a correction, each edit changes the journal too, in the same transaction.
        visitor.post(f"{self.pad.path}finish/")
        visitor.post(f"{self.pad.path}reopen/")
        self.score, self.photos, self.logs, self.numbers = 0, [], [], count(1)

    def type(self, visitor):
        self.pad.write(self.cell, str(self.score + 1))
        self.score += 1

    def upload(self, visitor):
        photo = picture(Image.effect_noise((700, 500), next(self.numbers)))
        answer = visitor.post(f"{self.pad.play_path}photos/", photo=photo)
        assert answer.status == 201
        self.photos.append(answer.json()["url"])

    def bring_a_log(self, visitor):
        game = f"Log {next(self.numbers)}"
        lines = "".join(f"2020-01-{n % 28 + 1:02},{game},{n},7\n" for n in range(PLAYS_A_LOG))
        file = SimpleUploadedFile("log.csv", f"Date,Game,Dev,Kit\n{lines}".encode())
        preview = visitor.post("/transfer/", files=file).headers["Location"]
        assert visitor.post(preview, go="").status == 302
        self.logs.append(game)

    def check(self, visitor):
        self.pad.visitor = visitor
        stored = int(self.pad.texts()[self.cell])
        assert stored in (self.score, self.score + 1)  # The last answer may not have come.
        self.score = stored

        rows = list(
            csv.DictReader(io.StringIO(visitor.get("/export/csv/").body.decode("utf-8-sig")))
        )
        assert next(r["score"] for r in rows if r["game"] == "Azul") == str(stored)
        imported = Counter(row["game"] for row in rows if row["game"] != "Azul")
        assert imported.keys() >= set(self.logs)
        assert set(imported.values()) <= {2 * PLAYS_A_LOG}
        assert set(re.findall(r"Log \d+", visitor.read("/games/"))) == imported.keys()

        self.shown = set(re.findall(r"/photos/\w+/", visitor.get(self.pad.play_path).text))
        assert self.shown >= set(self.photos)


def until_killed(job, visitor):
    with suppress(*CUT_OFF):
        while True:
            job(visitor)


def test_nothing_acknowledged_is_lost_and_nothing_is_half_applied(tmp_path):
    with Server(migrated(tmp_path), "serve") as server:
        cookies = (owner := Visitor.first_at(server)).cookies
        evening = Evening(owner)
    random = Random(8)
    for _ in range(KILLS):
        with Server(tmp_path, "serve") as server, ThreadPoolExecutor(3) as jobs:
            visitor = Visitor(server.port, cookies)
            evening.check(visitor)
            work = (evening.type, evening.upload, evening.bring_a_log)
            running = [jobs.submit(until_killed, job, visitor) for job in work]
            # First let one of the three get something done, however slow this machine is.
            progress = random.choice(
                [lambda: evening.score, evening.photos.__len__, evening.logs.__len__]
            )
            before = progress()
            while progress() == before and not any(job.done() for job in running):
                time.sleep(0.01)
            time.sleep(random.uniform(0, 0.5))
            server.process.kill()
            for job in running:
                job.result()
    with Server(tmp_path, "serve") as server:
        evening.check(visitor := Visitor(server.port, cookies))
        for photo in evening.shown:
            for size in ("original", "large", "small"):
                Image.open(io.BytesIO(visitor.get(f"{photo}{size}/").body)).load()
    assert all([evening.score, evening.photos, evening.logs])

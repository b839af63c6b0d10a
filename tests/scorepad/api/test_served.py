"""The API of a real server: the manual's examples, crowds, large bodies and generated requests."""

import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx
import pytest
from PIL import Image

from tests.helpers.api import side
from tests.helpers.paths import ROOT
from tests.helpers.servers import COMMAND, Server, Visitor, migrated, process_options, succeed
from tests.helpers.tables import picture

EXAMPLE = re.compile(r"```sh\n(.*?)```(?:\s*```json\n(.*?)```)?", re.DOTALL)


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    return migrated(tmp_path_factory.mktemp("api"))


@pytest.fixture(scope="module")
def origin(data):
    with Server(data, "serve") as server:
        Visitor.first_at(server)
        yield f"http://127.0.0.1:{server.port}"


@pytest.fixture(scope="module")
def client(data, origin):
    token = succeed(data, "api_token", "Dev", "--write").splitlines()[-1]
    headers = {"Authorization": f"Bearer {token}"}
    with httpx.Client(base_url=origin, headers=headers, trust_env=False, timeout=60) as client:
        yield client


def trimmed(answer, shown):
    """The answer, with only the fields that the manual shows."""
    if isinstance(shown, dict):
        return {key: trimmed(answer[key], shown[key]) for key in shown}
    if isinstance(shown, list):
        return [trimmed(*pair) for pair in zip(answer, shown, strict=True)]
    return answer


# It comes first, since its figures are those of an empty journal.
def test_the_manuals_examples_give_the_answers_that_it_shows(data, origin, tmp_path):
    (tmp_path / "table.jpg").write_bytes(picture().read())
    options = process_options(data, {}) | {"cwd": tmp_path}
    options["env"] |= {"SERVER": origin, "no_proxy": "*"}
    options["env"]["PATH"] = f"{Path(COMMAND).parent}{os.pathsep}{os.environ['PATH']}"

    def run(command):
        return subprocess.run(["sh", "-ec", command], check=True, timeout=60, **options).stdout

    (making, _), *examples = EXAMPLE.findall((ROOT / "docs/api.md").read_text("utf-8"))
    options["env"]["TOKEN"] = run(making).splitlines()[-1]
    assert examples
    for command, shown in examples:
        answer = run(command)
        if shown:
            assert trimmed(json.loads(answer), json.loads(shown)) == json.loads(shown), command
        else:
            assert answer == "", command


def test_a_play_that_is_sent_many_times_at_once_is_stored_once(client):
    play = {"id": "crowd", "game": "Crowd", "sides": [side("Newcomer", 1)]}
    with ThreadPoolExecutor(6) as threads:
        answers = list(threads.map(lambda _: client.post("/api/plays/", json=play), range(6)))
    assert sorted(answer.status_code for answer in answers) == [200] * 5 + [201]
    assert client.get("/api/plays/?game=Crowd").json()["count"] == 1


def test_a_large_body_needs_a_token_and_only_a_photo_may_be_one(client):
    client.post("/api/plays/", json={"id": "large", "game": "Go", "sides": [side("Dev")]})
    noise = picture(Image.effect_noise((900, 900), 90), "noise.png", "PNG").read()
    assert len(noise) > 512 * 1024
    path, files = "/api/plays/large/photos/", {"photo": ("noise.png", noise)}
    refused = client.post(path, files=files, headers={"Authorization": "Bearer none"})
    assert (refused.status_code, refused.headers["WWW-Authenticate"]) == (401, "Bearer")
    assert refused.json()["errors"][0]["field"] == "Authorization"
    assert client.post(path, files=files).status_code == 201
    assert client.post("/api/plays/", content=noise).status_code == 413


def test_generated_requests_get_the_answers_that_the_description_promises(client, origin, tmp_path):
    command = [
        *(Path(sys.executable).with_name("schemathesis"), "run", f"{origin}/api/openapi.json"),
        *("--header", f"Authorization: {client.headers['Authorization']}"),
        *("--phases", "fuzzing", "--max-examples", "8", "--seed", "1"),
        # A request that fits the description may still name nobody, or a day in the future.
        *("--exclude-checks", "positive_data_acceptance"),
    ]
    environment = os.environ | {"no_proxy": "*"}
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout

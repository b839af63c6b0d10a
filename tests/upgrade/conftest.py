"""Release 0.2, from the repository's history."""

import subprocess
import sys

import pytest

from tests.helpers.paths import ROOT
from tests.helpers.releases import command_in

RELEASE = "861b101"


@pytest.fixture(scope="session")
def old_command(tmp_path_factory):
    folder = tmp_path_factory.mktemp("0.2")
    archive = subprocess.check_output(["git", "-C", ROOT, "archive", RELEASE])
    subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
    install = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--target", folder]
    pinned = [
        "--constraint",
        folder / "constraints.txt",
        "charset-normalizer",
        "clevercsv",
        "chardet",
    ]
    subprocess.run([*install, *pinned], check=True)
    return command_in(folder)

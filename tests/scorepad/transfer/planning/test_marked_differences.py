"""The two cards of a corrected play mark what differs."""

import re

import pytest
from django.core.files.base import ContentFile
from lxml import html

from scorepad.models import Import
from tests.helpers.transfer.logs import bring

LOG = """Date,Game,Player 1,Score 1,Player 2,Score 2,Notes
2026-02-06,Go,Ann,11,Bo,12,
2026-02-10,Go,Ann,51,Bo,42,
2026-02-13,Azul,Ann,30,Bo,20,Close
"""


@pytest.mark.parametrize(
    ("old", "new", "marked"),
    [
        ("Ann,30,Bo,20", "Bo,25,Ann,30", ["20", "25"]),
        ("Bo,20", "Bo,40", ["30", "20", "30", "40"]),
        ("Bo,20", "Cy,20", ["Bo", "Cy"]),
        ("Azul", "Hive", ["Azul", "Hive"]),
        ("02-13", "02-14", ["13", "14"]),
        ("Close", "Tense", ["Close", "Tense"]),
    ],
    ids=["a score", "the winner", "a person", "the game", "the date", "the notes"],
)
def test_only_what_differs_is_marked(table, old, new, marked):
    bring(table.group, LOG)
    source = Import.upload(table.group, [ContentFile(LOG.replace(old, new).encode(), "log.csv")])
    page = html.fromstring(table.client.get(source.get_absolute_url()).text)
    marks = [mark.text_content() for mark in page.iter("mark")]
    assert len(marks) == len(marked), marks
    for text, word in zip(marks, marked, strict=True):
        assert word in re.findall(r"\w+", text)

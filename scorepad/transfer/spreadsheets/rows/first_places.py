"""Whether a spreadsheet counts its places from 1 or, as some programs do, from 0."""

import re
from collections.abc import Sequence

from journal.language.sentences import Sentence
from scorepad.transfer.formats.reading import CHOICES, Question
from scorepad.transfer.spreadsheets.columns.layouts import Layout
from scorepad.transfer.spreadsheets.grids.header_rows import Row

_QUESTION = Question(
    "first_place", Sentence("Which place is the winner’s?"), CHOICES["first_place"]
)


def first_place(layout: Layout, plays: Sequence[Sequence[Row]], cells_are: str) -> str | Question:
    """Only a run of 0, 1 and 2 proves it, since 0 can also mean a loss or an unknown place."""
    are_under_names = cells_are == "places"
    columns = layout.positions.get("result" if are_under_names else "rank", ())
    texts = (" ".join(row[c][:200] for _, row in play for c in columns) for play in plays[:2000])
    places = [sorted(re.findall(r"(\d+)(?:\.\d+)?", text)) for text in texts]
    without_zero = sum("0" not in each for each in places if each)
    if are_under_names:  # There, a 0 mostly says that someone did not play.
        with_one_zero = sum(each.count("0") == 1 for each in places)
        return _QUESTION if with_one_zero * 2 > len(places) and not without_zero else "1"
    if not without_zero and any(each[:3] == ["0", "1", "2"] for each in places):
        return "0"
    mixed = sum("0" in each and each[-1] != "0" for each in places)
    return _QUESTION if mixed > without_zero else "1"


def counted_from_one(place: str, first: int) -> str:
    number = first == 0 and re.fullmatch(r"([0-9]{1,2})(\.0+)?", place)
    return str(int(number[1]) + 1) if number else place

"""Types the worked example of Arboretum into a pad, and reads what a page draws of it."""

import json
import re

from scorepad.rules.arboretum.cards import write_grid
from scorepad.rules.arboretum.files import worked_example


def enter(table, play, grids=(0, 1, 2), hands=(0, 1, 2)):
    holdings = worked_example().holdings
    for side in grids:
        answer = table.type(play, side, write_grid(holdings[side].grid), "input.grid")
    for side in hands:
        answer = table.type(play, side, " ".join(map(str, holdings[side].hand)), "input.hand")
    return answer["state"]["calculation"]


def drawn_on(page):
    """The words that the page hands to the script which draws each species."""
    sections = json.loads(re.search("<scored-paths><script[^>]*>(.*?)</script>", page)[1])
    words = []
    for section in sections:
        words += [section["name"], section["reason"]]
        for path in section["paths"]:
            words += [path["title"], path["items"], str(path["points"]), path["description"]]
    return " ".join(words)

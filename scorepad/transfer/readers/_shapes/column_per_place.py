"""`Date, Game, 1st, 2nd, 3rd`, or `Winner, Loser`, with names under them."""

from collections.abc import Iterator, Sequence

from scorepad.transfer.readers._lines import Habits, Line, each, names_in

ROLE = "finisher"


def lines(habits: Habits, row: Sequence[str]) -> Iterator[Line]:
    layout = habits.layout
    places = layout.positions[ROLE]
    scores = each(layout, row, "score", len(places))
    for rank, at in enumerate(places, 1):
        nth = sorted(places).index(at)
        for name in names_in(row[at]):
            role = layout.cell(row, "role", nth)
            yield {"player": name, "rank": str(rank), "score": scores[nth], "role": role}

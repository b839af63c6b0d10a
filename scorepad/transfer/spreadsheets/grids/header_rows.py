"""Finds the header of a spreadsheet, and puts every row under it."""

from collections import defaultdict
from collections.abc import Sequence

from journal.language.sentences import Sentence
from scorepad.transfer.builders.dates import is_a_date
from scorepad.transfer.builders.values import read_number
from scorepad.transfer.formats.reading import TransferError
from scorepad.transfer.spreadsheets.cells.headers import role_named

Row = tuple[int, list[str]]  # Its number, as a spreadsheet shows it, and its cells.

_MOST_ROWS = 1_000_000
_MOST_COLUMNS = 500
_MOST_CELLS = 15_000_000
_HEADER_WITHIN = 30


def under_one_header(rows: list[Row]) -> tuple[list[Row], list[str], list[Row]]:
    """Returns the rows above the header, the header or else blanks, and the rows under it."""
    index = max(
        range(len(rows[:_HEADER_WITHIN])), key=lambda index: _likeness_to_a_header(rows[index][1])
    )
    if _is_a_play(rows[index][1]):
        first = next(index for index, (_, cells) in enumerate(rows) if _is_a_play(cells))
        return rows[:first], [""] * max(len(cells) for _, cells in rows), rows[first:]
    for upper in reversed(range(max(index - 1, 0), min(index + 1, len(rows) - 1))):
        if _is_a_lower_header(rows[upper][1], rows[upper + 1][1]):
            return rows[:upper], _joined(rows[upper][1], rows[upper + 1][1]), rows[upper + 2 :]
    return _gathered(rows[index][1], rows)


def _likeness_to_a_header(cells: Sequence[str]) -> tuple[int, int]:
    """Rates a row by the roles that it names and the words that it has. A title has few."""
    texts = {*cells} - {""}
    words = sum(any(map(str.isalpha, text[:50])) for text in texts)
    roles = {role_named(text) for text in texts} - {""}
    is_likely = words > 1 and ("date" in roles or len(roles) > 1) and not _is_a_play(cells)
    rating = words + len(roles) if len(texts) > 1 else 0
    return (rating + 1000 if is_likely else rating), words


def _is_a_play(cells: Sequence[str]) -> bool:
    roles = {role_named(cell) for cell in cells} - {""}
    has_values = any(is_a_date(cell) for cell in cells[:5]) or (
        not roles and any(read_number(cell) is not None for cell in cells)
    )
    return len(cells) > 1 and "date" not in roles and has_values


def _is_a_lower_header(upper: list[str], lower: list[str]) -> bool:
    """The upper row names a block of columns once, and the lower repeats its words in each."""
    roles = [role for cell in lower if (role := role_named(cell))]
    names = [cell for cell in lower if cell and not role_named(cell)]
    repeats_roles = len(roles) > len({*roles}) and len(roles) > len(names)
    repeats_names = len(names) > len({*names}) and {"score", "rank"} & {*map(role_named, upper)}
    spans = sum(
        index < len(upper) and upper[index] not in ("", lower[index]) for index in range(len(lower))
    )
    has_own_date = "date" in roles and "date" not in map(role_named, upper)
    return (
        bool(repeats_roles or (repeats_names and "date" not in map(role_named, upper)))
        and len({*upper} - {""}) > 1
        and spans > 0
        and not _is_a_play(lower)
        and not (has_own_date and "player" in roles)
    )


def _joined(upper: list[str], lower: list[str]) -> list[str]:
    """Blocks with a column of names are seats. Otherwise one of the rows names the people."""
    are_seats = "player" in map(role_named, lower)
    upper = _at_the_starts_of_blocks(upper, lower)
    header = []
    block = ""
    for index in range(max(len(upper), len(lower))):
        above, below = ("".join(row[index : index + 1]) for row in (upper, lower))
        block = above or block
        if below in ("", above):
            header.append(above)
        elif role_named(block) in ("score", "rank") and role_named(below) in ("date", "game"):
            header.append(below)
        else:
            header.append(f"{below} ({block})" if are_seats else f"{block} {below}".strip())
    return header


def _at_the_starts_of_blocks(upper: list[str], lower: list[str]) -> list[str]:
    """Moves titles that were typed in the middle or at the end of their blocks."""
    blocks: list[dict[str, int]] = [{}]
    for index, cell in enumerate(lower):
        repeats = cell and lower.count(cell) > 1
        if not repeats or cell in blocks[-1]:
            blocks.append({})
        if repeats:
            blocks[-1][cell] = index
    moved = upper + [""] * (len(lower) - len(upper))
    for columns in ([*block.values()] for block in blocks if block):
        titled = [column for column in columns if moved[column]]
        if len(titled) != 1:
            return upper
        moved[titled[0]], moved[columns[0]] = "", moved[titled[0]]
    return moved


def _gathered(likeliest: list[str], rows: list[Row]) -> tuple[list[Row], list[str], list[Row]]:
    """A log can start again further down, with another order or a new player."""
    date_headings = {text.casefold() for text in likeliest if role_named(text) == "date"}
    headings = {text.casefold() for text in likeliest} - {""}

    def is_a_header(cells: list[str]) -> bool:
        shared = headings.intersection(map(str.casefold, cells))
        return cells == likeliest or (len(shared) > 1 and not shared.isdisjoint(date_headings))

    header: list[str] = []
    above: list[Row] = []
    body: list[Row] = []
    places: list[int] = []
    is_in_order = True
    for row in rows:
        if is_a_header(row[1]):
            places = _places_in(header, row[1])
            is_in_order = places == [*range(len(places))]
        elif places:
            body.append(row if is_in_order else (row[0], _moved(row[1], places, len(header))))
        else:
            above.append(row)
        check_size(rows=len(body), columns=len(header), cells=len(body) * len(header))
    return above, header, body


def check_size(*, rows: int = 0, columns: int = 0, cells: int = 0) -> None:
    if columns > _MOST_COLUMNS:
        raise TransferError(Sentence("it has more than %(most)s columns.", most=_MOST_COLUMNS))
    if rows > _MOST_ROWS:
        raise TransferError(Sentence("it has more than %(most)s rows.", most=_MOST_ROWS))
    if cells > _MOST_CELLS:
        words = Sentence(
            "It has more than %(most)s cells, counting the empty ones in its rows.",
            most=_MOST_CELLS,
        )
        raise TransferError(words)


def _places_in(header: list[str], names: list[str]) -> list[int]:
    """Returns where each of `names` stands in `header`, and adds any that it lacks."""
    free = defaultdict(list)
    for index, name in enumerate(header):
        free[name.casefold()].append(index)
    places = []
    for name in names:
        if same_name := free[name.casefold()]:
            places.append(same_name.pop(0))
        else:
            places.append(len(header))
            header.append(name)
    return places


def _moved(cells: list[str], places: list[int], width: int) -> list[str]:
    by_place = dict(zip(places, cells, strict=False))
    return [by_place.get(index, "") for index in range(width)] + cells[len(places) :]

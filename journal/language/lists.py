"""Several names in one field or cell. A name that holds the separator is put in quotes.

`static/js/away/names/lists.js` is its twin.
"""

import csv
import io
from collections.abc import Iterable, Sequence


def join_list(names: Iterable[str], separator: str = ",") -> str:
    return f"{separator} ".join(_quoted(name, separator) for name in names)


def split_list(text: str, separator: str = ",") -> list[str]:
    return [*filter(None, split_cells(text, separator))]


def split_cells(text: str, separator: str) -> list[str]:
    """Like `split_list`, but blanks keep their places."""
    row = next(csv.reader([" ".join(text.split())], delimiter=separator, skipinitialspace=True), [])
    return [cell.strip() for cell in row]


def join_scenarios(names: Sequence[str]) -> str:
    """Their names often hold commas or quotes, so a lone one is written as it is if it can be."""
    return names[0] if len(names) == 1 and ";" not in names[0] else join_list(names, ";")


def split_scenarios(text: str) -> list[str]:
    return split_list(text, ";") if ";" in text else [*filter(None, [" ".join(text.split())])]


def _quoted(name: str, separator: str) -> str:
    line = io.StringIO()
    csv.writer(line, delimiter=separator, lineterminator="").writerow([name])
    return line.getvalue()

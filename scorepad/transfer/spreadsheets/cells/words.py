"""The words of people's logs, in every language that has a file in `languages`."""

import tomllib
from collections import defaultdict
from functools import lru_cache
from pathlib import Path

from journal.language.folding import plain_letters

ROLE_OF: dict[str, str] = {}  # The role that each folded header names.
MEANING: dict[str, set[str]] = defaultdict(set)  # The folded words for each meaning.


@lru_cache(maxsize=4096)
def folded(text: str) -> str:
    """Returns the form in which words are compared, such as "nao" for " Não! "."""
    return " ".join(plain_letters(text[:100]).split()).replace(",", ".").rstrip("!.")


def means(text: str, meaning: str) -> bool:
    return folded(text) in MEANING[meaning]


def _load() -> None:
    for path in sorted(Path(__file__).with_name("languages").glob("*.toml")):
        language = tomllib.loads(path.read_text("utf-8"))
        for role, words in language["headers"].items():
            ROLE_OF.update(dict.fromkeys(map(folded, words.split(",")), role))
        for meaning, words in language["cells"].items():
            MEANING[meaning].update(map(folded, words.split(",")))


_load()

"""A name is the same name, and is found by the same letters, at home and away."""

import json
import sys
import unicodedata
from random import Random

import pytest

from journal.language import lists
from journal.language.folding import match_key, plain_letter_table
from journal.search.names import matching
from tests.helpers.paths import TWIN_CASES

CASES = json.loads((TWIN_CASES / "names.json").read_text("utf-8"))
_EACH = """async ([module, name, sent]) => {
    const work = (await import(`/static/js/away/names/${module}.js`))[name];
    return JSON.stringify(JSON.parse(sent).map((each) => work(...each)));
}"""
_MATCHING = """async ([names, queries, letters]) => {
    const { matching } = await import("/static/js/away/names/matching.js");
    const rows = names.map((name) => ({ name }));
    return queries.map((query) => matching(rows, query, letters).map(({ name }) => name));
}"""


@pytest.fixture
def page(phone):
    phone.open("/sheets/")
    return phone.page


def away(page, module, name, arguments):
    return json.loads(page.evaluate(_EACH, [module, name, json.dumps(arguments)]))


def grouped(texts, keys):
    groups = {}
    for text, key in zip(texts, keys, strict=True):
        groups.setdefault(key, []).append(text)
    return [*groups.values()]


def test_the_same_names_have_one_key(page):
    names = [name for same in CASES["same"] for name in same]
    assert grouped(names, map(match_key, names)) == CASES["same"]
    assert grouped(names, away(page, "folding", "matchKey", [[n] for n in names])) == CASES["same"]
    every = map(chr, range(sys.maxunicode))
    letters = [each for each in every if unicodedata.category(each) in ("Lu", "Ll", "Lt")]
    keys = away(page, "folding", "matchKey", [[letter] for letter in letters])
    assert grouped(letters, keys) == grouped(letters, map(match_key, letters))


def test_the_same_letters_find_the_same_names(page):
    names, random = CASES["names"], Random(30)
    assert {query: matching(names, query) for query in CASES["found"]} == CASES["found"]
    queries = [*CASES["found"]]
    for name in random.choices(names, k=1500):
        letters = [*name[random.choice([0, 0, 1]) : random.randint(2, 9)]]
        at = random.randrange(len(letters))
        letters[at : at + random.randint(0, 2)] = random.choice(
            ["", "e", "ö ", letters[at + 1 : at - 1 : -1]]
        )
        queries.append("".join(letters))
    found = page.evaluate(_MATCHING, [names, queries, plain_letter_table(names)])
    assert dict(zip(queries, found, strict=True)) == {q: matching(names, q) for q in queries}


def test_lists_of_names_are_split_and_joined_alike(page):
    random = Random(30)
    texts = ["".join(random.choices('ab ,;"', k=random.randint(0, 9))) for _ in range(1500)]
    for name, split, joined, join in [
        ("splitList", lists.split_list, "joinList", lists.join_list),
        ("splitScenarios", lists.split_scenarios, "joinScenarios", lists.join_scenarios),
    ]:
        parts = [split(text) for text in texts]
        assert away(page, "lists", name, [[text] for text in texts]) == parts
        assert away(page, "lists", joined, [[each] for each in parts]) == [*map(join, parts)]

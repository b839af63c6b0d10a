"""Whatever the manual shows exists. Each list is read from its pages, so none can go stale."""

import re

import pytest
from django.core.management import get_commands, load_command_class
from django.urls import URLResolver, get_resolver

from scorepad.api.gate import URLCONF
from scorepad.rules.sheets import built_in_sheets
from scorepad.server.request_threads import RequestThreads
from scorepad.server.streams import Streams
from scorepad.transfer.exporting import games_csv, plays_csv
from tests.helpers.paths import ROOT

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
BLOCK = re.compile(r"```(\w*)\n(.*?)```", re.DOTALL)
SOURCE_FOLDERS = "journal|scorepad|static|templates|locale|tests|scripts|deploy|docs|\\.ci"


def prose(page):
    return BLOCK.sub("", page.read_text("utf-8"))


def code(page):
    """Returns each span in backticks, and each line of a shell example."""
    blocks = BLOCK.findall(page.read_text("utf-8"))
    shell = "\n".join(text for language, text in blocks if language == "sh")
    return re.findall(r"`([^`]+)`", prose(page)) + re.sub(r" +#.*", "", shell).splitlines()


def shown(pattern, pages=PAGES):
    return {found for page in pages for text in code(page) for found in re.findall(pattern, text)}


def commands(pages):
    """Returns each command with its arguments. With no command, `tallynight` serves."""
    runs = shown(r"^(?:[A-Z_]+=\S+ )*(?:tallynight|scripts/start)(?: ([a-z_]+)| |$)(.*)", pages)
    return {(name or "serve", arguments) for name, arguments in runs}


def flags(text):
    return set(re.findall(r"--[a-z-]+", text))


def flags_of(name):
    command = load_command_class(get_commands()[name], name)
    return flags(command.create_parser("tallynight", name).format_usage())


def routes(resolver, prefix="/"):
    for entry in resolver.url_patterns:
        if isinstance(entry, URLResolver):
            yield from routes(entry, prefix + str(entry.pattern))
        else:
            yield prefix + str(entry.pattern)


def shape(address):
    """Puts a star for each part that varies, so that no mistyped word can pass for an id."""
    return [
        "*" if re.fullmatch(r"[A-Z]+|<.+>|{.+}", part) or part in built_in_sheets() else part
        for part in address.split("/")
    ]


def anchors(page):
    headings = re.findall(r"^#+ (.+)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_its_commands_exist_and_take_its_flags():
    assert commands(PAGES)
    for name, arguments in commands(PAGES):
        assert name in get_commands()
        assert flags(arguments) <= flags_of(name), name


def test_a_flag_by_itself_belongs_to_a_command_on_its_page():
    assert shown(r"^--[a-z-]+")
    for page in PAGES:
        known = {flag for name, _ in commands([page]) for flag in flags_of(name)}
        assert shown(r"^--[a-z-]+", [page]) - known == set(), page.name


def test_its_settings_are_those_that_the_server_reads():
    source = "".join(path.read_text("utf-8") for path in ROOT.glob("scorepad/config/*.py"))
    assert shown(r"TALLYNIGHT_\w+") == set(re.findall(r'environ.get\("(TALLYNIGHT_\w+)"', source))


def test_its_addresses_exist():
    streams = [route.path for route in Streams(RequestThreads()).routes()]
    known = [
        shape(route)
        for route in (*routes(get_resolver()), *routes(get_resolver(URLCONF)), *streams)
    ]
    addresses = shown(r"^(?:[A-Z]+ )?(/[\w/-]+/)(?:\?|$)")
    assert addresses
    assert [address for address in addresses if shape(address) not in known] == []


@pytest.mark.parametrize(("kind", "export"), [("plays", plays_csv), ("games", games_csv)])
def test_its_columns_are_those_of_the_csv(kind, export):
    section = prose(ROOT / "docs/exporting.md").split(f"## The CSV of {kind}")[1].split("##")[0]
    first_cells = " ".join(re.findall(r"^\|([^|]+)", section, re.MULTILINE))
    assert set(re.findall(r"`(\w+)`", first_cells)) == set(export.COLUMNS)


def test_its_source_paths_exist():
    paths = shown(rf"(?:^| )((?:{SOURCE_FOLDERS})/[\w./-]*)")
    assert paths
    real = [path for path in paths if not re.search(r"\b(KEY|CODE)\b", path)]
    assert [path for path in real if not (ROOT / path).exists()] == []


def test_its_links_lead_to_pages_and_headings():
    links = [
        (page, link)
        for page in (*PAGES, ROOT / "CHANGELOG.md")
        for link in re.findall(r"\]\((?!https?:)([^)]+)\)", prose(page))
    ]
    assert links
    for page, link in links:
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), f"{page.name}: {link}"
        assert not anchor or anchor in anchors(target), f"{page.name}: {link}"

"""Every page of a big demo journal, timed over loopback beside the baseline page."""

import html
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from statistics import median
from time import perf_counter

from django.conf import settings

from tests.bench import baseline
from tests.helpers.servers import RemotePad, Server, Visitor

ROUNDS = 9


@contextmanager
def baseline_visitor():
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", baseline.__name__, folder]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                port, session = server.stdout.readline().split()
                yield Visitor(int(port), {"sessionid": session})
            finally:
                server.terminate()


def milliseconds(action, *arguments):
    began = perf_counter()
    action(*arguments)
    return (perf_counter() - began) * 1000


def fetch(visitor, path):
    assert visitor.get(path).status == 200, path


def every_page(visitor):
    """The busiest game and player, and for the rest whatever a link leads to first."""

    def link(page, pattern):
        return html.unescape(visitor.find(page, f'(?<=href="){pattern}(?=")'))

    game = link("/games/?q=arboretum", r"/games/\w{12,}/")
    player = link("/players/", r"/players/\w{12,}/")
    night = link(link(game, r"/plays/\w+/"), r"/nights/\w{12,}/")
    play, pad = link(game, r"/plays/\w+/"), link("/", r"/plays/\w+/pad/")
    year = link("/stats/", r"/stats/\d+/")
    how = link(game, r"/plays/\w+/how[\w-]*/")
    plan = link("/", r"/nights/\w+/plan/")
    return {
        "Home": "/",
        "Who is playing": "/play/?game=Arboretum",
        "Log a play": "/log/",
        "Pad": pad,
        "Card picker": pad.replace("/pad/", "/cards/"),
        "Result": play,
        "Result, an old one": link(f"{game}?end={int(year[7:11]) - 1}-06-01", r"/plays/\w+/"),
        "How it scored": how,
        "Edit a play": f"{play}edit/",
        "Nights": "/nights/",
        "Nights, the next page": "/nights/" + link("/nights/", r"\?before=\w+"),
        "Nights, one player’s": link(player, r"/nights/\?player=\w+"),
        "Nights, a search": "/nights/?q=mara+recount",
        "Nights, a search that finds nothing": "/nights/?q=zebra",
        "Night": night,
        "Edit a night": f"{night}edit/",
        "Share a night": f"{night}share/",
        "Photo": visitor.find(game, r"/photos/\w+/"),
        "Games": "/games/",
        "Game": game,
        "Game, one year": game + link(game, r"[\w/]*\?start=\d+-01-01[^\"]*").removeprefix(game),
        "Edit a game": f"{game}edit/",
        "Games, filtered": "/games/?show=owned&players=4&sort=rating",
        "Find a game": "/play/find/?q=wingsapn",
        "A game’s copies and ratings": f"{game}shelf/",
        "The shelf’s figures": "/games/figures/",
        "What shall we play?": "/games/choose/",
        "Plan a night": "/nights/plan/",
        "Planned night": plan,
        "A plan’s link": link(plan, r"/plan/\w+/"),
        "Challenges and seasons": "/challenges/",
        "Challenge": link("/challenges/", r"/challenges/\w{12,}/"),
        "Season": link("/challenges/", r"/seasons/\w{12,}/"),
        "Players": "/players/",
        "Player": player,
        "Edit a player": f"{player}edit/",
        "Plays": "/plays/",
        "Plays, by score": "/plays/?sort=score",
        "Plays, filtered": "/plays/?player=Mara&players=3",
        "Offers while typing": "/history/offers/?players=3&q=ma",
        "Offers of an empty field": "/history/offers/",
        "Stats": "/stats/",
        "Place": link("/places/", r"/places/\w+/"),
        "Year in review": year,
        "The home page’s memory": "/memory/",
        "Photos": "/photos/",
        "Deleted": "/deleted/",
        "A phone’s kit for playing away": "/away/kit/",
        "Sheets": "/sheets/",
        "Sheet guide": "/sheets/arboretum/",
        "Sheet to print": "/sheets/arboretum/print/",
        "Sheet editor": "/sheets/new/?copy=yahtzee",
        "Import and export": "/transfer/",
        "Account": "/account/",
        "Journal settings": link("/account/", r"/groups/\w{12,}/"),
    }


def save_a_play(visitor, people):
    pad = RemotePad.start(visitor, "Arboretum", people)
    took = [
        milliseconds(pad.write, f"{side}:total", f"{9 + n} + 4") for n, side in enumerate(pad.sides)
    ]
    assert visitor.post(f"{pad.path}finish/").status == 200
    return took


def time_pages(visitor, yardstick):
    """Medians by page, seen before and then straight after a play. The baseline is interleaved."""
    pages, bases, cells = every_page(visitor), [], []
    people = ["Robin", "Dev", "Mara"]
    times = {name: ([], []) for name in pages}
    for _ in range(ROUNDS):
        for name, path in pages.items():
            cells += save_a_play(visitor, people)
            times[name][1].append(milliseconds(fetch, visitor, path))
            times[name][0].append(milliseconds(fetch, visitor, path))
            bases.append(milliseconds(fetch, yardstick, baseline.PATH))
    medians = {name: tuple(map(median, both)) for name, both in times.items()}
    return medians, median(bases), median(cells)


def times_after(change, visitor, pages, before=None):
    """The pages with figures, each fetched straight after the change: medians of three.

    Each was seen just before the change, and `before` is what must be done ahead of that.
    """
    times = {name: [] for name in ("Result", "Games", "Game", "Player", "Stats", "Year in review")}
    for number, name in enumerate([*times] * 3):
        if before:
            before(number)
        fetch(visitor, pages[name])
        change(number)
        times[name].append(milliseconds(fetch, visitor, pages[name]))
    return {name: median(took) for name, took in times.items()}


def time_changes(visitor):
    pages = every_page(visitor)
    old = RemotePad(
        visitor, visitor.post(f"{pages['Result, an old one']}pad/reopen/").headers["Location"]
    )

    def rename(number):
        assert visitor.post(pages["Edit a player"], name=f"Ro {number}", colour="red").status == 302

    def correct(number):
        old.write(f"{old.sides[0]}:total", str(number))

    def misspell(number):
        save_a_play(visitor, [f"Misspelt {number}", "Dev"])

    def merge(number):
        stray = visitor.find(f"/players/?q=misspelt+{number}", r"/players/\w{12,}/")
        assert visitor.post(f"{stray}merge/", other=pages["Player"].split("/")[2]).status == 302

    return {
        "a rename": times_after(rename, visitor, pages),
        "correcting an old play": times_after(correct, visitor, pages),
        "a merge": times_after(merge, visitor, pages, before=misspell),
    }


def measure():
    settings.configure()  # Encoding a form needs some.
    with baseline_visitor() as yardstick:
        for plays in (10_000, 100_000):
            began = perf_counter()
            with Server(tempfile.gettempdir(), "demo", "--plays", str(plays)) as server:
                yield f"Start a demo of {plays:,} plays", f"{perf_counter() - began:.1f} s"
                visitor = Visitor(server.port).enter(server.link_path)
                first = milliseconds(fetch, visitor, "/stats/")
                yield "Stats, at once after starting", f"{first / 1000:.1f} s"
                medians, base, cell = time_pages(visitor, yardstick)
                yield "Memory after every page", f"{server.megabytes():.0f} MB"
                changes = time_changes(visitor)
            for change, times in changes.items():
                each = (f"{name} {took / base:.1f} ×" for name, took in times.items())
                yield f"After {change}", "; ".join(each)
            yield "Baseline", f"{base:.1f} ms"
            yield "Save a cell", f"{cell / base:.2f} ×"
            yield (
                "The median page",
                f"{median(usual for usual, _ in medians.values()) / base:.2f} ×",
            )
            for name, (usual, after_a_play) in medians.items():
                yield name, f"{usual / base:.1f} × | {after_a_play / base:.1f} ×"

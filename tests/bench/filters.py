"""How long the History takes over filters that were never asked before, at 15,000 plays."""

import tempfile
from pathlib import Path
from statistics import median

from django.conf import settings

from tests.bench import baseline
from tests.bench.lifelike import REGULARS, VISITORS, lifelike_plays
from tests.bench.pages import baseline_visitor, fetch, milliseconds
from tests.helpers.servers import Server, Visitor, succeed

PAGES = {
    "Stats": "/stats/?",
    "Plays": "/plays/?",
    "Nights": "/nights/?",
    "Offers while typing": "/history/offers/?q=ga&",
}
# These leave about one play in 500, a fifth of the plays, and nearly all of them.
FILTERS = {
    "with a visitor": ("player", VISITORS[:9]),
    "with a regular": ("player", REGULARS),
    "without a visitor": ("without", VISITORS[:9]),
}


def measure():
    settings.configure()  # Encoding a form needs some.
    with (
        baseline_visitor() as yardstick,
        tempfile.TemporaryDirectory() as data,
        Server(data, "serve") as server,
    ):
        owner, log = Visitor.first_at(server), Path(data, "log.json")
        log.write_text(lifelike_plays(15_000))
        succeed(data, "import_plays", log)
        for page, path in PAGES.items():
            fetch(owner, path)
            for kind, (name, people) in FILTERS.items():
                times, bases = [], []
                for number in people:
                    times.append(milliseconds(fetch, owner, f"{path}{name}=Player+{number}"))
                    bases.append(milliseconds(fetch, yardstick, baseline.PATH))
                took = median(times)
                yield f"{page}, {kind}", f"{took / median(bases):.1f} × ({took:.0f} ms)"

"""The tables of a game's page that can grow long."""

from dataclasses import replace

from django.utils.translation import gettext_lazy as _

from journal.language.locales import sort_key
from journal.models import Game
from journal.plays.sheet_labels import row_label
from journal.search import recent_names
from journal.stats.games.details import Part
from journal.stats.games.summary import GameSummary
from journal.stats.tallies.distributions import RowAverage
from journal.views.tables import Order, Table


def players_table(summary: GameSummary) -> Table:
    return Table(
        template="journal/games/_wins.html",
        rows=summary.table,
        name_of=lambda row: row.standing.player.name,
        orders={
            "wins": Order(_("Most wins")),
            "plays": Order(_("Most plays"), lambda row: -row.standing.plays),
        },
        few=7,
    )


def campaigns_table(game: Game) -> Table:
    return Table(
        template="journal/games/_campaigns.html",
        rows=recent_names.campaigns(game),
        orders={"latest": Order(_("Latest first"))},
        few=2,
    )


def sheet_rows(game: Game, summary: GameSummary) -> list[RowAverage]:
    """The average of each row of the game's sheet, in the reader's words and order."""
    rows = (replace(row, label=row_label(game, row.key, row.label)) for row in summary.rows)
    return sorted(rows, key=lambda row: (row.position.round, sort_key(row.position.label)))


def part_tables(part: Part) -> dict[str, Table]:
    """The tables for one kind of contest: against people, solo or co-op."""
    usual = {"usual": Order(_("As on its page"))}
    by_plays = {"plays": Order(_("Most plays"), lambda row: -row.plays)}
    return {
        "roles": Table(
            template="journal/games/_roles.html",
            rows=part.roles,
            name_of=lambda row: row.label.name,
            orders=usual | by_plays,
            context={"part": part},
        ),
        "scenarios": Table(
            template="journal/games/_scenarios.html",
            rows=part.scenarios,
            name_of=lambda row: row.label.name,
            orders={"latest": Order(_("Latest first"))} | by_plays,
            few=5,
            context={"part": part},
        ),
        "expansions": Table(
            template="journal/games/_expansions.html",
            rows=part.expansions,
            name_of=lambda row: row.game,
            orders=usual,
            few=3,
            context={"part": part},
        ),
    }

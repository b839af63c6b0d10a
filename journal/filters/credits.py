"""Reads a designer or a year of publication. Its values are the ids of the games that have it."""

import re
from collections import defaultdict
from collections.abc import Iterable

from django.utils.translation import gettext as _

from journal.filters.conditions import LONGEST_VALUE, Condition, FilterError
from journal.language.folding import match_key
from journal.language.isolation import isolated
from journal.language.lists import split_list
from journal.models import Group


class Credits:
    def read(self, group: Group, name: str, text: str) -> Condition:
        """One that no game has finds nothing, so a kept filter outlasts an edit of its games."""
        if name == "published" and not re.fullmatch(r"-?[1-9][0-9]{0,3}", text):
            raise FilterError(_("Write the year in digits, such as 2018."))
        return self.every(group).get((name, match_key(text))) or _condition(name, text, ())

    def every(self, group: Group) -> dict[tuple[str, str], Condition]:
        """A condition for each designer and year of the journal, by its name and its text's key."""
        games = group.games.filter(deleted_at=None).exclude(year=None, designers="").order_by("pk")
        spellings: dict[tuple[str, str], str] = {}
        ids = defaultdict(list)
        for pk, year, designers in games.values_list("pk", "year", "designers"):
            pairs = [("designer", each) for each in split_list(designers)]
            for name, text in [*pairs, ("published", str(year or ""))]:
                if 0 < len(text) <= LONGEST_VALUE:
                    key = name, match_key(text)
                    spellings.setdefault(key, text)
                    ids[key].append(pk)
        return {key: _condition(key[0], text, ids[key]) for key, text in spellings.items()}


def _condition(name: str, text: str, game_ids: Iterable[int]) -> Condition:
    if name == "designer":
        words = _("Designed by %(name)s") % {"name": isolated(text)}
    else:
        words = _("Published in %(year)s") % {"year": text}
    return Condition(name, text, words, frozenset(game_ids))

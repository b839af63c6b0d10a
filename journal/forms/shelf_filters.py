"""Which games the Games page shows, and in which order. It lives in the address."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, NamedTuple

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from journal.forms.fields.finders import FinderField
from journal.language.folding import match_key
from journal.language.locales import sort_key
from journal.language.wording import worded_length
from journal.models import Group
from journal.models.tags import has_tag
from journal.search.credits import is_credited
from journal.search.game_names import called, other_names
from journal.search.names import matching
from journal.shelf.boxes import HAD, OWNED, WISHED, Box, boxes_of, without_nested_expansions

_SHOWN = {
    "": _("All"),
    OWNED: _("Owned"),
    "played": pgettext_lazy("games", "Played"),
    "unplayed": _("Unplayed"),
    WISHED: _("Wished"),
    HAD: _("Once had"),
    "expansions": _("Expansions"),
}


class _Order(NamedTuple):
    label: Any
    key: Callable[[Box], Any]


_ORDERS = {
    "last_played": _Order(
        _("Last played"),
        lambda box: -box.use.last_played.toordinal() if box.use.last_played else 0,
    ),
    "name": _Order(_("A to Z"), lambda box: 0),  # The boxes come in this order.
    "plays": _Order(_("Most plays"), lambda box: -box.use.times_on_the_table),
    "rating": _Order(_("Best rated"), lambda box: -(box.rating or 0)),
}
_SORTING = pgettext_lazy("sorting", "Order")
_LENGTHS = (15, 30, 45, 60, 90, 120, 180)


class ShelfForm(forms.Form):
    """Narrows the list of games. A field with an error limits nothing, and its error is shown."""

    q = forms.CharField(label=_("Name"), required=False, max_length=200)
    show = forms.ChoiceField(label=_("Show"), required=False, choices=_SHOWN)
    sort = forms.ChoiceField(
        label=_SORTING,
        required=False,
        choices={name: order.label for name, order in _ORDERS.items()},
        widget=forms.Select({"aria-label": _SORTING}),
    )
    players = forms.IntegerField(
        label=_("Players"),
        required=False,
        min_value=1,
        max_value=999,
        widget=forms.NumberInput({"placeholder": _("Any number")}),
    )
    minutes = forms.IntegerField(label=_("Length, at most"), required=False, min_value=1)
    tag = forms.CharField(label=_("Tag"), required=False, max_length=200)

    def __init__(self, data: QueryDict, group: Group) -> None:
        super().__init__(data)
        self.everything = boxes_of(group)
        self.fields["owner"] = FinderField(
            group.players.all(), _("Anyone’s"), label=_("Shelf"), required=False
        )
        lengths = sorted({*_LENGTHS, self._chosen("minutes") or _LENGTHS[0]})
        self.fields["minutes"].widget = forms.Select(
            choices=[("", _("Any length")), *((each, worded_length(each)) for each in lengths)]
        )
        tags = {match_key(tag): tag for box in self.everything for tag in box.game.tags}
        if chosen := self._chosen("tag"):
            tags[match_key(chosen)] = chosen
        self.has_tags = bool(tags)
        self.fields["tag"].widget = forms.Select(
            choices=[
                ("", _("Any tag")),
                *((tag, tag) for tag in sorted(tags.values(), key=sort_key)),
            ]
        )

    @cached_property
    def views(self) -> list[tuple[str, Any]]:
        """The choices of `show` that are worth offering. A journal with no copies gets none."""
        statuses = {copy.status for box in self.everything for copy in box.copies}
        useful = {"", "played", *statuses, self._chosen("show")}
        if OWNED in statuses:
            useful.add("unplayed")
        if useful == {"", "played"}:
            return []
        return [(value, label) for value, label in _SHOWN.items() if value in useful]

    @property
    def has_figures(self) -> bool:
        return any(box.copies or box.ratings for box in self.everything)

    @property
    def is_narrowed(self) -> bool:
        return any(self.data.get(name) for name in ("owner", "players", "minutes", "tag"))

    @property
    def new_name(self) -> str:
        """What was typed in the search, to offer as a new game, unless a game has that name."""
        name = " ".join(self._chosen("q").split())
        return "" if name and called(name, (box.game for box in self.everything)) else name

    def boxes(self) -> list[Box]:
        found = [box for box in self.everything if self._is_shown(box) and self._suits(box)]
        found.sort(key=_ORDERS[self._chosen("sort") or "last_played"].key)
        if not (query := self._chosen("q")):
            return without_nested_expansions(found)
        named = matching(found, query, lambda box: box.name, lambda box: other_names(box.game))
        credited = (box for box in found if is_credited(box.game, query))
        return [*{box.game.pk: box for box in (*named, *credited)}.values()]

    def _chosen(self, field: str) -> Any:
        self.is_valid()
        return self.cleaned_data.get(field) or ""

    def _is_shown(self, box: Box) -> bool:
        show = self._chosen("show")
        owner = self._chosen("owner")
        if show in (OWNED, WISHED, HAD):
            return owner in box.holders(show) if owner else bool(box.holders(show))
        if owner and owner not in box.owners:
            return False
        if show == "played":
            return bool(box.use.last_played)
        if show == "unplayed":
            return box.is_unplayed
        if show == "expansions":
            return box.is_an_expansion and bool(box.owners)
        return True

    def _suits(self, box: Box) -> bool:
        count = self._chosen("players")
        minutes = self._chosen("minutes")
        tag = self._chosen("tag")
        return (
            (not count or box.game.suits(count))
            and (not minutes or 0 < (box.minutes or 0) <= minutes)
            and (not tag or has_tag(box.game.tags, tag))
        )

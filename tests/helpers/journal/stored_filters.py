"""Short ways to store a filter, and to read it back."""

from django.http import QueryDict

from journal.filters import stored
from journal.filters.filter import Filter
from journal.models import KeptView


def choosing(owner, query):
    """Gives a kept view, a challenge or a season the filter of this address, and returns it."""
    stored.store(owner, Filter.read(owner.group, QueryDict(query)).conditions)
    return owner


def keep(group, query, name="Thursdays"):
    return choosing(KeptView.objects.create(group=group, name=name), query)


def conditions_in(owner):
    return [str(condition) for condition in owner.conditions.all()]


def games_in(owner):
    """The game of each play that the stored filter chooses, oldest first."""
    return [play.game.name for play in stored.filter_of(owner).plays]

"""Finds the plays that were online: those at an online place, and those tagged as digital."""

from django.utils.translation import gettext as _

from journal.filters.conditions import Condition, not_a_value
from journal.filters.rules import TagHolders
from journal.models import Group
from journal.models.tags import ONLINE_TAG, has_tag, ids_by_tags


def online_holders(group: Group) -> TagHolders:
    """Being online works as a tag does, which a play has itself or from its place."""
    tagged = ids_by_tags(group.plays.exclude(tags=[]))
    plays = frozenset(pk for tags, pks in tagged if has_tag(tags, ONLINE_TAG) for pk in pks)
    places = frozenset(group.places.filter(is_online=True).values_list("pk", flat=True))
    return TagHolders(plays=plays, games=frozenset(), places=places, people=frozenset())


class Online:
    def read(self, group: Group, name: str, text: str) -> Condition:
        for condition in _conditions(online_holders(group)):
            if condition.text == text.lower():
                return condition
        raise not_a_value(name, text, ("yes", "no"))

    def offered(self, group: Group) -> list[Condition]:
        """A journal with nothing online is offered neither."""
        holders = online_holders(group)
        return _conditions(holders) if holders.plays or holders.places else []


def _conditions(holders: TagHolders) -> list[Condition]:
    the_rest = holders._replace(finds_the_rest=True)
    return [
        Condition("online", "no", _("Not online"), frozenset([the_rest])),
        Condition("online", "yes", _("Played online"), frozenset([holders])),
    ]

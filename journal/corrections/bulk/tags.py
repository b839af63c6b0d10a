"""Adding a tag to many plays, and removing one."""

from collections.abc import Callable, Iterator

from django.utils.translation import gettext as _

from journal.corrections.bulk import steps
from journal.corrections.bulk.action import Action, Obstacle
from journal.filters.conditions import tag_from_address, tag_in_address
from journal.filters.names import TAGS
from journal.language.folding import match_key
from journal.language.isolation import isolated
from journal.language.sentences import Sentence, worded
from journal.models import Change, Group
from journal.models.plays import PlayQuerySet
from journal.models.tags import MOST_TAGS, has_tag, ids_by_tags, without_tag


class _ChangeTag(Action):
    def __init__(self, group: Group, typed: str) -> None:
        """A tag that the journal has already keeps its spelling."""
        known = TAGS.every(group).get(match_key(tag_in_address(typed)))
        self._tag = tag_from_address(known.text) if known else typed


class AddTag(_ChangeTag):
    def obstacles(self, plays: PlayQuerySet) -> Iterator[Obstacle]:
        have_it = _whose_tags(plays, lambda tags: has_tag(tags, self._tag))
        yield Obstacle(have_it, _("There is nothing to change."))
        words = _("A play takes %(count)s tags at most.") % {"count": MOST_TAGS}
        yield Obstacle(_whose_tags(plays, lambda tags: len(tags) >= MOST_TAGS), words)

    def foretell(self, plays: PlayQuerySet, count: int) -> Iterator[str]:
        yield worded(
            Sentence(
                "%(count)s play will get the tag “%(name)s”.",
                "%(count)s plays will get the tag “%(name)s”.",
                count=count,
                name=self._tag,
            )
        )

    def report(self, count: int) -> Sentence:
        return Sentence(
            "Gave %(count)s play the tag “%(name)s”.",
            "Gave %(count)s plays the tag “%(name)s”.",
            count=count,
            name=self._tag,
        )

    def write(self, change: Change, plays: PlayQuerySet) -> None:
        steps.retag(change, plays, lambda tags: [*tags, self._tag])


class RemoveTag(_ChangeTag):
    def obstacles(self, plays: PlayQuerySet) -> Iterator[Obstacle]:
        words = _(
            "The tag “%(name)s” is not on the play itself. "
            "To take it off a game, a person or a place, edit that."
        )
        lack_it = _whose_tags(plays, lambda tags: not has_tag(tags, self._tag))
        yield Obstacle(lack_it, words % {"name": isolated(self._tag)})

    def foretell(self, plays: PlayQuerySet, count: int) -> Iterator[str]:
        yield worded(
            Sentence(
                "%(count)s play will lose the tag “%(name)s”.",
                "%(count)s plays will lose the tag “%(name)s”.",
                count=count,
                name=self._tag,
            )
        )

    def report(self, count: int) -> Sentence:
        return Sentence(
            "Took the tag “%(name)s” off %(count)s play.",
            "Took the tag “%(name)s” off %(count)s plays.",
            count=count,
            name=self._tag,
        )

    def write(self, change: Change, plays: PlayQuerySet) -> None:
        steps.retag(change, plays, lambda tags: without_tag(tags, self._tag))


def _whose_tags(plays: PlayQuerySet, test: Callable[[list[str]], bool]) -> set[int]:
    return {pk for tags, ids in ids_by_tags(plays) if test(tags) for pk in ids}

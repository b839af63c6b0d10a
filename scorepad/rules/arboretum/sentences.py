"""All that the referee says. Pages hand these to its twin in `static/js/referee/`."""

from scorepad.rules.words import gettext as _
from scorepad.rules.words import gettext_noop, ngettext

SENTENCES = {
    "rights-wanted": gettext_noop("Enter every hand, or tick who has the right."),
    "card-twice": gettext_noop("%(card)s is entered twice. Remove one of them from the cards."),
    "card-twice-for": gettext_noop("%(card)s is entered twice, for %(names)s."),
    "right-unknown": gettext_noop("Who has the right is not known yet."),
    "right-ticked": gettext_noop("The right was ticked for %(names)s."),
    "right-for-all": gettext_noop("Nobody holds it, so everyone has the right."),
    "right-tied-ahead": gettext_noop(
        "%(best)s tie in hand, ahead of %(others)s, so each has the right."
    ),
    "right-tied": gettext_noop("%(best)s tie in hand, so each has the right."),
    "right-ahead": gettext_noop("The right goes to %(best)s, ahead of %(others)s."),
    "right-alone": gettext_noop("The right goes to %(best)s, its only holder."),
    "eight-cancelled": gettext_noop(
        "The 8 held by %(name)s counts 0 against the 1 held by %(rival)s."
    ),
    "no-grid": gettext_noop("No grid was entered for %(names)s."),
    "no-path": gettext_noop("With no path for %(names)s, nobody scores."),
    "path-forgone": gettext_noop("%(name)s: no right to score it"),
    "path-provisional": gettext_noop("%(name)s: provisional"),
    "path-onward": gettext_noop("%(cards)s, then %(card)s"),
    "for-one-species": gettext_noop("+%(points)s for all one species"),
    "for-a-one": gettext_noop("+1 for starting on a 1"),
    "for-an-eight": gettext_noop("+2 for ending on an 8"),
    "grid-empty": gettext_noop("%(name)s: the grid has no cards."),
    "grid-split": gettext_noop(
        "%(name)s: the grid is split; not all of its cards join edge to edge."
    ),
    "grids-uneven": gettext_noop(
        "The grids are uneven (%(sizes)s). They should differ by one card at most."
    ),
    "odd-table": gettext_noop("Arboretum is for 2–4 players, and this table has %(number)s."),
    "too-many-species": gettext_noop(
        "There are %(found)s species, but %(players)s players use %(allowed)s. "
        "The rarest: %(cards)s."
    ),
    "typed-total": gettext_noop(
        "%(name)s: %(typed)s was typed for the total, and counts instead of the cards’ %(cards)s."
    ),
    "typed-species": gettext_noop(
        "%(name)s: %(typed)s was typed for %(species)s, and counts instead of the cards’ %(cards)s."
    ),
}


def counted_sentences(count: int) -> dict[str, str]:
    """Returns those that hold a number, in the reader's language and in that number's form."""
    return {
        "pure-path": ngettext("%(count)s card", "%(count)s cards", count),
        "mixed-path": ngettext("%(count)s card, mixed", "%(count)s cards, mixed", count),
        "odd-hand": ngettext(
            "%(name)s: the hand has %(count)s card, not %(usual)s.",
            "%(name)s: the hand has %(count)s cards, not %(usual)s.",
            count,
        ),
        "typed-count": ngettext(
            "%(name)s: %(typed)s species was typed, and counts instead of the cards’ %(cards)s.",
            "%(name)s: %(typed)s species were typed, and count instead of the cards’ %(cards)s.",
            count,
        ),
        "card-cost": ngettext(
            "%(name)s’s %(card)s cost %(rival)s %(count)s point, and the game.",
            "%(name)s’s %(card)s cost %(rival)s %(count)s points, and the game.",
            count,
        ),
        "card-earned": ngettext(
            "%(name)s’s %(card)s was worth %(count)s point. Without it, %(rival)s would have won.",
            "%(name)s’s %(card)s was worth %(count)s points. Without it, %(rival)s would have won.",
            count,
        ),
        "card-did-both": ngettext(
            "%(name)s’s %(card)s was worth %(own)s, and cost %(rival)s %(count)s point "
            "and the game.",
            "%(name)s’s %(card)s was worth %(own)s, and cost %(rival)s %(count)s points "
            "and the game.",
            count,
        ),
    }


def say(sentence: str, /, **values: object) -> str:
    return _(SENTENCES[sentence]) % values


def say_count(sentence: str, count: int, /, **values: object) -> str:
    return counted_sentences(count)[sentence] % {"count": count, **values}

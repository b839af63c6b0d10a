"""The names that a filter can have, each with the reader of its values."""

from django.utils.dates import MONTHS, WEEKDAYS
from django.utils.translation import gettext_lazy, pgettext_lazy

from journal.filters.conditions import BLANK, ExcludedPlays, Pairs, Reader, Records, SheetRows, Tags
from journal.filters.credits import Credits
from journal.filters.online import Online
from journal.filters.plain_values import Choices, Dates, HeadCounts, Stretches, Turns, Words
from journal.models import Campaign, Game, Place, Player, Role, Scenario, WinRule
from journal.stats.history.results import Contest


def _people(words: object, **keywords: object) -> Records:
    unknown = gettext_lazy("There is no player “%(name)s” in this journal.")
    return Records(Player, unknown, words, keywords)


def _two_people(words: object) -> Pairs:
    how = gettext_lazy("Give two people with a slash between them, such as Dev/Mara.")
    return Pairs(words, (_PERSON, _PERSON), ("player", "other_player"), how)


_PERSON = _people("%(name)s")
_NO_SUCH_ROLE = gettext_lazy("There is no role “%(name)s” in this journal.")
_NO_SUCH_GAME = gettext_lazy("There is no game “%(name)s” in this journal.")
_WITH = gettext_lazy("With %(name)s")
RECORDS = {
    "game": Records(Game, _NO_SUCH_GAME),
    "expansion": Records(Game, _NO_SUCH_GAME, _WITH, {BLANK: gettext_lazy("No expansion")}),
    "place": Records(
        Place,
        gettext_lazy("There is no place “%(name)s” in this journal."),
        keywords={BLANK: gettext_lazy("No place")},
    ),
    "role": Records(Role, _NO_SUCH_ROLE, keywords={BLANK: gettext_lazy("No role")}),
    "scenario": Records(
        Scenario,
        gettext_lazy("There is no scenario “%(name)s” in this journal."),
        keywords={BLANK: gettext_lazy("No scenario")},
    ),
    "campaign": Records(
        Campaign,
        gettext_lazy("There is no campaign “%(name)s” in this journal."),
        keywords={BLANK: gettext_lazy("No campaign")},
    ),
    "player": _people(_WITH),
    "without": _people(gettext_lazy("Without %(name)s")),
    "winner": _people(gettext_lazy("Won by %(name)s")),
    "new_to": _people(gettext_lazy("New to %(name)s"), us=gettext_lazy("First plays")),
    "owner": _people(gettext_lazy("Owned by %(name)s"), anyone=gettext_lazy("Owned games")),
    "contestant": _people(gettext_lazy("%(name)s against others")),
    "cards": _people(gettext_lazy("With the cards of %(name)s")),
    "without_expansion": Records(Game, _NO_SUCH_GAME, gettext_lazy("Without %(name)s")),
    "without_game": Records(Game, _NO_SUCH_GAME, gettext_lazy("Without %(name)s")),
}
TAGS = Tags()
CREDITS = Credits()
ONLINE = Online()
ROLE_OF = Pairs(
    gettext_lazy("%(other)s as %(one)s"),
    (Records(Role, _NO_SUCH_ROLE), _PERSON),
    ("role", "player"),
    gettext_lazy("Give a role and a person with a slash between them, such as Cats/Dev."),
)
READERS: dict[str, Reader] = {
    **RECORDS,
    "tag": TAGS,
    "designer": CREDITS,
    "published": CREDITS,
    "online": ONLINE,
    "start": Dates(),
    "end": Dates(),
    "between": Stretches(),
    "row": SheetRows(),
    "without_play": ExcludedPlays(),
    "turn": Turns(),
    "role_of": ROLE_OF,
    "players": HeadCounts(),
    "q": Words(),
    "only": Choices({"yes": (True, gettext_lazy("And nobody else"))}),
    "has": Choices({"photos": (True, gettext_lazy("With photos"))}),
    "month": Choices({str(month): (month, name) for month, name in MONTHS.items()}),
    "weekday": Choices({str(day + 1): (day + 1, name) for day, name in WEEKDAYS.items()}),
    "mode": Choices(
        {
            "competitive": (Contest.VERSUS, pgettext_lazy("kind of play", "Competitive")),
            "coop": (Contest.COOP, pgettext_lazy("kind of play", "Co-op")),
            "solo": (Contest.SOLO, pgettext_lazy("kind of play", "Solo")),
        }
    ),
    "counted_as": Choices(
        {
            "versus": (Contest.VERSUS, gettext_lazy("Against each other")),
            "coop": (Contest.COOP, pgettext_lazy("kind of play", "Co-op")),
            "solo": (Contest.SOLO, gettext_lazy("Solo, or against bots")),
        }
    ),
    "result": Choices(
        {
            "any": ("any", gettext_lazy("With a result")),
            "won": ("won", gettext_lazy("With a winner")),
            "shared": ("shared", gettext_lazy("With a shared win")),
        }
    ),
    "timed": Choices({"yes": (True, gettext_lazy("With a length"))}),
    "scored": Choices(
        {
            "highest": (WinRule.HIGHEST, gettext_lazy("Scored, highest wins")),
            "lowest": (WinRule.LOWEST, gettext_lazy("Scored, lowest wins")),
        }
    ),
    "ahead": _two_people(gettext_lazy("%(one)s ahead of %(other)s")),
    "level": _two_people(gettext_lazy("%(one)s level with %(other)s")),
    "partners": _two_people(gettext_lazy("%(one)s and %(other)s on one side")),
    "stats": Choices(
        {
            "in": (True, gettext_lazy("In the stats")),
            "out": (False, gettext_lazy("Not in the stats")),
        }
    ),
}

"""What an import will do, or did. It is stored with the import, so add fields but rename none."""

from dataclasses import dataclass, field
from typing import Any

from journal.language.locales import listed
from journal.language.sentences import Sentence, as_data, from_data, worded
from scorepad.models.old_reports import sentence_behind

_LISTS = ("gone", "left_out", "remarks")


@dataclass(kw_only=True)
class Report:
    plays: int = 0
    nights: int = 0
    players: int = 0
    games: int = 0
    photos: int = 0
    sheets: int = 0
    copies: int = 0
    ratings: int = 0
    challenges: int = 0
    seasons: int = 0
    views: int = 0
    updated: int = 0  # Games, people, places, copies and ratings that were here, and are changed.
    corrected_challenges: int = 0
    already_here: int = 0
    corrected: int = 0
    filled: int = 0  # Plays that were here, and gained facts.
    gone: list[tuple[str, str]] = field(default_factory=list)  # Each lost row's game and date.
    left_out: list[tuple[str, str]] = field(default_factory=list)  # Which play, and why.
    remarks: list[str] = field(default_factory=list)
    owner_ids: list[str] = field(default_factory=list)  # Whose files they are, by their ids there.

    def additions(self) -> list[Sentence]:
        """Returns a phrase such as "3 plays" for each kind of which there is something new."""
        return [words for count, words in self._counts() if count]

    @property
    def changes_anything(self) -> bool:
        changed = self.corrected + self.filled + self.updated + self.corrected_challenges
        return bool(self.additions() or changed)

    def summary(self) -> str:
        """Lists the additions in the reader's language. Pages word "nothing" for themselves."""
        return listed(map(worded, self.additions())) or "nothing"

    def _counts(self) -> list[tuple[int, Sentence]]:
        return [
            (self.plays, Sentence("%(count)s play", "%(count)s plays", count=self.plays)),
            (self.nights, Sentence("%(count)s night", "%(count)s nights", count=self.nights)),
            (self.players, Sentence("%(count)s player", "%(count)s players", count=self.players)),
            (self.games, Sentence("%(count)s game", "%(count)s games", count=self.games)),
            (self.photos, Sentence("%(count)s photo", "%(count)s photos", count=self.photos)),
            (self.sheets, Sentence("%(count)s sheet", "%(count)s sheets", count=self.sheets)),
            (self.copies, Sentence("%(count)s copy", "%(count)s copies", count=self.copies)),
            (self.ratings, Sentence("%(count)s rating", "%(count)s ratings", count=self.ratings)),
            (
                self.challenges,
                Sentence("%(count)s challenge", "%(count)s challenges", count=self.challenges),
            ),
            (self.seasons, Sentence("%(count)s season", "%(count)s seasons", count=self.seasons)),
            (self.views, Sentence("%(count)s kept view", "%(count)s kept views", count=self.views)),
        ]


def as_stored(report: Report) -> dict[str, Any]:
    return {name: as_data(value) for name, value in vars(report).items()}


def counts_in(stored: dict[str, Any]) -> Report:
    """Returns a stored report without its lists, which can be long."""
    return Report(**{name: value for name, value in stored.items() if name not in _LISTS})


def from_stored(stored: dict[str, Any]) -> Report:
    report = counts_in(stored)
    report.gone = [(game, date) for game, date in stored.get("gone", ())]
    report.left_out = [
        (_sentence(what), _sentence(why)) for what, why in stored.get("left_out", ())
    ]
    report.remarks = [*map(_sentence, stored.get("remarks", ()))]
    return report


def _sentence(data: Any) -> Any:
    """Older reports hold English text where newer ones hold a sentence's data."""
    return sentence_behind(data) if isinstance(data, str) else from_data(data)

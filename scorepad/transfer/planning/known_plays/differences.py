"""A play of a file that seems to be one in the journal, and what to do about it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from scorepad.transfer.formats.records import PlayRecord

Kind = Literal["correction", "duplicate", "lookalike"]
KINDS: tuple[Kind, ...] = ("lookalike", "correction", "duplicate")


@dataclass
class Difference:
    """A play of the file, and the one in the journal that it seems to be."""

    kind: Kind
    record: PlayRecord
    twin: PlayRecord  # The play that `record` seems to be.
    revision: int = 0  # The twin's latest revision, or 0 if nobody has worked on it here.
    is_twin_here: bool = True  # Otherwise the twin is in another file of the same import.
    is_edited_row: bool = False  # It is a lookalike that may be a correction of its twin.
    choice: str = "keep"
    offers: Sequence[str] = ()  # The choices that the preview offers.

    @property
    def key(self) -> str:
        """Names it in the form. It has the revision, so an answer lapses if the twin changes."""
        key = f"{self.twin.id}:{self.revision}"
        return f"{key}:{self.record.id}" if self.kind == "lookalike" else key

    @property
    def is_second_log(self) -> bool:
        """Whether the file's play is taken for a second log of its twin, which stays."""
        return self.kind != "correction" and self.choice == "keep"

    def choose(self, choices: Mapping[str, str], may_add: bool) -> None:
        """Sets `choice` to "keep" the twin, "take" the file's version, or "add" it as a new play.

        `choices` has answers by one difference's key, and general ones by kind. A general "take"
        spares a play that someone has changed here, and "overwrite" does not.
        """
        general = choices.get(self.kind, "")
        if general == "overwrite" or (
            self.is_edited_row and choices.get("correction") == "overwrite"
        ):
            general = "take"
        elif general == "take" and self.revision:
            general = "keep"
        may_take = self.kind != "duplicate" and self.is_twin_here
        offers = ["take", "keep"] if may_take else ["keep"]
        self.offers = [*offers, "add"] if may_add else offers
        wanted = choices.get(self.key, general)
        usual = "add" if self.kind == "lookalike" else "keep"
        self.choice = wanted if wanted in self.offers else usual
